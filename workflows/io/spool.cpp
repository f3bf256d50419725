#include "workflows/io/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "workflows/io/failure.h"
#include "workflows/io/interruption.h"

namespace latcrypt::workflows {

File unnamed_file() {
  const char* variable = std::getenv("TMPDIR");
  const std::string folder = variable != nullptr && *variable != '\0' ? variable : "/tmp";
  std::string path = join_path(folder, "latcrypt-XXXXXX");
  const Uninterrupted uninterrupted;
  File file(mkostemp(path.data(), O_CLOEXEC), folder, "create a temporary file");
  unlink(path.c_str());
  return file;
}

void Spool::append(std::string_view bytes) {
  constexpr std::size_t spool_memory = 4 << 20;
  tail_ += bytes;
  if (tail_.size() >= spool_memory) {
    if (!file_.is_open()) {
      file_ = unnamed_file();
    }
    file_.write(tail_);
    in_file_ += tail_.size();
    tail_.clear();
  }
}

ByteSource Spool::reader() const {
  return [this, offset = std::uint64_t{0}](std::span<std::uint8_t> buffer) mutable {
    std::size_t size = 0;
    if (offset >= in_file_) {
      size = copy_some(std::string_view(tail_).substr(offset - in_file_), buffer);
    } else {
      const ssize_t result =
          pread(file_.descriptor(), buffer.data(), buffer.size(), static_cast<off_t>(offset));
      if (result <= 0) {
        throw system_failure(file_.name(), "read a temporary file", result < 0 ? errno : EIO);
      }
      size = static_cast<std::size_t>(result);
    }
    offset += size;
    return size;
  };
}

}  // namespace latcrypt::workflows
