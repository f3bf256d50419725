// What the program sets for its whole process, as a library must not.
#pragma once

namespace latcrypt::cli {

// Standard streams, core dumps, the limit on open files, and signals. From then on a closed pipe or
// a limit on file size makes a write fail, and a signal that ends the process leaves no part of an
// output behind. Call it first.
void prepare_process();

}  // namespace latcrypt::cli
