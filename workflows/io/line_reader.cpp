#include "workflows/io/line_reader.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "workflows/io/failure.h"
#include "workflows/io/interruption.h"

namespace latcrypt::workflows {
namespace {

constexpr std::size_t first_block_size = 4 << 10;
constexpr std::size_t block_size = 128 << 10;
constexpr std::size_t spool_memory = 4 << 20;

std::size_t copy_some(std::string_view from, std::span<std::uint8_t> to) {
  return from.copy(reinterpret_cast<char*>(to.data()), to.size());
}

class TextSource {
 public:
  TextSource(ByteSource bytes, bool guess_utf16)
      : bytes_(std::move(bytes)), decoder_(read_head(), guess_utf16) {
    decoder_.decode(ByteView(head_).subspan(decoder_.mark_size()), decoded_);
  }

  std::size_t operator()(std::span<std::uint8_t> buffer) {
    while (decoded_.empty()) {
      const std::size_t size = bytes_(buffer);
      if (size == 0 || !decoder_.is_utf16()) {
        return size;
      }
      decoder_.decode(buffer.first(size), decoded_);
    }
    const std::size_t size = copy_some(decoded_, buffer);
    decoded_.erase(0, size);
    return size;
  }

 private:
  ByteView read_head() {
    std::uint8_t byte = 0;
    while (head_.size() < formats::TextDecoder::head_size && bytes_({&byte, 1}) == 1) {
      head_.push_back(byte);
    }
    return head_;
  }

  ByteSource bytes_;
  formats::Bytes head_;
  formats::TextDecoder decoder_;
  SecretText decoded_;
};

}  // namespace

File unnamed_file() {
  const char* variable = std::getenv("TMPDIR");
  const std::string folder = variable != nullptr && *variable != '\0' ? variable : "/tmp";
  std::string path = join_path(folder, "latcrypt-XXXXXX");
  const Uninterrupted uninterrupted;
  File file(mkostemp(path.data(), O_CLOEXEC), folder, "create a temporary file");
  unlink(path.c_str());
  return file;
}

ByteSource bytes_from(File& file) {
  return [&file](std::span<std::uint8_t> buffer) { return file.read_some(buffer); };
}

ByteSource text_from(ByteSource bytes, bool guess_utf16) {
  return TextSource(std::move(bytes), guess_utf16);
}

LineReader::LineReader(ByteSource source, std::string name, char separator)
    : source_(std::move(source)), name_(std::move(name)), separator_(separator) {}

std::optional<std::string_view> LineReader::next() {
  std::size_t searched = 0;
  while (true) {
    const std::string_view held = formats::text_of(buffer_).substr(begin_, end_ - begin_);
    const std::size_t length = std::min(held.find(separator_, searched), held.size());
    if (length > formats::limits::line) {
      throw Failure(name_, "line " + std::to_string(line_number_ + 1) + " passes the limit of " +
                               std::to_string(formats::limits::line >> 20) + " MiB");
    }
    if (length < held.size() || (ended_ && length != 0)) {
      begin_ += std::min(length + 1, held.size());
      ++line_number_;
      return held.substr(0, length);
    }
    if (ended_) {
      return std::nullopt;
    }
    searched = length;
    ended_ = !refill();
  }
}

bool LineReader::refill() {
  if (begin_ != 0) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= begin_;
    begin_ = 0;
  }
  // It starts small, since most lists are short and each fresh page costs a fault.
  const std::size_t room = std::clamp(2 * buffer_.size(), first_block_size, block_size);
  buffer_.resize(std::max(buffer_.size(), end_ + room));
  const std::size_t size = source_(std::span(buffer_).subspan(end_));
  end_ += size;
  return size != 0;
}

void Spool::append(std::string_view bytes) {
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
        throw Failure::from_errno(file_.name(), "read a temporary file", result < 0 ? errno : EIO);
      }
      size = static_cast<std::size_t>(result);
    }
    offset += size;
    return size;
  };
}

}  // namespace latcrypt::workflows
