// What the program sets for its whole process, as a library must not.
#pragma once

#include "workflows/io/file.h"

namespace latcrypt::cli {

// Standard streams, core dumps, the limit on open files, and signals. From then on a closed pipe or
// a limit on file size makes a write fail, and a signal that ends the process leaves no part of an
// output behind. Call it first.
void prepare_process();

// It becomes readable at SIGTERM, SIGINT or SIGHUP, which then do not end the process. Threads that
// start later leave these signals to it too. One that is ignored stays so.
workflows::File stopping_signals();

}  // namespace latcrypt::cli
