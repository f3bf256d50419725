#include "workflows/io/input.h"

#include <fcntl.h>
#include <unistd.h>

#include <mutex>
#include <set>

#include "workflows/io/failure.h"

namespace latcrypt::workflows {
namespace {

void claim_stream(File& file) {
  static std::mutex mutex;
  static std::set<FileId> claimed;
  const std::lock_guard lock(mutex);
  if (!claimed.insert(file.info().id).second) {
    throw Failure(file.name(), "found one stream named twice, wanted it once",
                  "standard input or a pipe can be read only once; put one of the two in a file");
  }
}

}  // namespace

File open_input(const std::string& path) {
  const bool standard = path == "-";
  File file(standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                     : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY),
            path);
  if (file.info().type == FileType::folder) {
    throw Failure(path, "found a folder, wanted a file", "the batch commands take folders");
  }
  if (standard || file.info().type == FileType::pipe) {
    claim_stream(file);
  }
  return file;
}

File open_regular(const std::string& path) {
  File file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK), path);
  require_regular(file);
  return file;
}

void require_regular(File& file) {
  if (file.info().type != FileType::regular) {
    throw Failure(file.name(), formats::found_wanted(describe(file.info().type), "a file"));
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
    throw Failure(file.name(),
                  "the file passes the limit of " + std::to_string(limit >> 20) + " MiB",
                  "keys and signatures take a few kilobytes; check that this is the right file");
  }
  bytes.resize(filled);
  return bytes;
}

}  // namespace latcrypt::workflows
