// Stream sockets that have a path.
#pragma once

#include "workflows/io/file.h"

namespace latcrypt::workflows {

// `flags` are those of socket(2).
File unix_socket(const std::string& path, int flags = 0);

// To the socket's own path. Both give 0 or a value of errno.
int connect_socket(const File& socket);
int bind_socket(const File& socket);

}  // namespace latcrypt::workflows
