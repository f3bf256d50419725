// Opening and reading the files that the user names.
#pragma once

#include <limits>
#include <string>

#include "workflows/io/file.h"
#include "formats/bytes.h"

namespace latcrypt::workflows {

// Anything but a folder; "-" is standard input. A pipe may be opened only once in a run, because a
// second reader would take it for empty.
File open_input(const std::string& path);

// Opens a regular file, or a link to one, and never waits for a pipe.
File open_regular(const std::string& path);

// Throws unless `file` is a regular one.
void require_regular(File& file);

// The rest of the file. Past `limit` bytes, it stops reading and throws.
SecretBytes read_all(File& file, std::size_t limit = std::numeric_limits<std::size_t>::max());

}  // namespace latcrypt::workflows
