#include "workflows/io/input.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "workflows/io/failure.h"

namespace latcrypt::workflows {

File Inputs::open(const std::string& path) {
  const bool standard = path == "-";
  File file(standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                     : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY),
            path);
  if (file.info().type == FileType::folder) {
    throw Failure({cause::folder_as_input, path});
  }
  if (standard || file.info().type == FileType::pipe) {
    const std::lock_guard lock(streams_mutex_);
    if (!streams_.insert(file.info().id).second) {
      throw Failure({cause::stream_named_twice, path});
    }
  }
  return file;
}

File Inputs::open_protected(const std::string& path) {
  File file = open(path);
  protect(file.info().id);
  return file;
}

SecretBytes Inputs::read_small_file(const std::string& path, std::size_t limit) {
  if (names_variable(path)) {
    const char* value = std::getenv(path.c_str() + path.find(':') + 1);
    if (value == nullptr || *value == '\0') {
      throw Failure({cause::variable_unset, path});
    }
    return formats::copy_of<SecretBytes>(formats::bytes_of(value));
  }
  File file = open_protected(path);
  return read_all(file, limit);
}

bool Inputs::protects(FileId id) const {
  return std::ranges::find(protected_, id) != protected_.end();
}

File open_regular(const std::string& path) {
  File file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK), path);
  require_regular(file);
  return file;
}

void require_regular(File& file) {
  if (file.info().type != FileType::regular) {
    throw Failure(
        {cause::wrong_type, file.name(), name_of(file.info().type), name_of(FileType::regular)});
  }
}

SecretBytes read_all(File& file, std::size_t limit) {
  SecretBytes bytes;
  std::size_t filled = 0;
  // One byte more than expected, so that a single read finds the end.
  std::size_t room = std::max<std::size_t>(std::min(file.info().size, limit) + 1, 4096);
  while (filled == bytes.size() && filled <= limit) {
    bytes.resize(filled + room);
    filled += file.read(std::span(bytes).subspan(filled));
    room = std::min(filled, limit - filled) + 1;
  }
  if (filled > limit) {
    throw Failure({.cause = cause::file_too_large,
                   .file = file.name(),
                   .wanted = std::to_string(limit >> 20)});
  }
  bytes.resize(filled);
  return bytes;
}

}  // namespace latcrypt::workflows
