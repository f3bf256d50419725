#include "workflows/io/file.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <ctime>
#include <thread>
#include <utility>

#include "workflows/io/failure.h"

namespace latcrypt::workflows {
namespace {

FileType type_of(mode_t mode) {
  switch (mode & S_IFMT) {
    case S_IFREG:
      return FileType::regular;
    case S_IFDIR:
      return FileType::folder;
    case S_IFLNK:
      return FileType::link;
    case S_IFIFO:
      return FileType::pipe;
    case S_IFSOCK:
      return FileType::socket;
    case S_IFCHR:
      return FileType::device;
    default:
      return FileType::disk;
  }
}

FileTime time_of(const timespec& time) {
  return {std::chrono::seconds(time.tv_sec), std::chrono::nanoseconds(time.tv_nsec)};
}

// By the clock that stamps files, which moves once in 1 to 10 ms.
std::chrono::duration<double> time_until(const FileTime& moment) {
  timespec clock{};
  clock_gettime(CLOCK_REALTIME_COARSE, &clock);
  const FileTime now = time_of(clock);
  return std::chrono::duration<double>(moment.seconds) - now.seconds +
         (moment.fraction - now.fraction);
}

// Whether a failed call is worth repeating. A descriptor may be inherited in non-blocking mode.
bool wait_to_retry(int descriptor, short event) {
  if (errno != EAGAIN) {
    return errno == EINTR;
  }
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, -1) >= 0 || errno == EINTR;
}

}  // namespace

FileInfo::FileInfo(const struct stat& status)
    : id{status.st_dev, status.st_ino},
      type(type_of(status.st_mode)),
      size(type == FileType::regular ? static_cast<std::uint64_t>(status.st_size) : 0),
      permissions(status.st_mode & ALLPERMS),
      owner(status.st_uid),
      group(status.st_gid),
      modified(time_of(status.st_mtim)),
      changed(time_of(status.st_ctim)) {}

std::string name_of(FileType type) {
  constexpr std::array<std::string_view, 7> names{"file",   "folder", "symbolic link", "pipe",
                                                  "socket", "device", "block device"};
  return std::string(names[static_cast<std::size_t>(type)]);
}

std::optional<FileInfo> examine(const std::string& path, Links links) {
  struct stat status {};
  const int result =
      links == Links::follow ? stat(path.c_str(), &status) : lstat(path.c_str(), &status);
  return result == 0 ? std::optional(FileInfo(status)) : std::nullopt;
}

std::optional<FileInfo> examine(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 ? std::optional(FileInfo(status)) : std::nullopt;
}

bool same_file(const std::string& one, const std::string& other) {
  const auto first = examine(one);
  const auto second = first ? examine(other) : std::nullopt;
  return first && second && first->id == second->id;
}

int write_fully(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (!wait_to_retry(descriptor, POLLOUT)) {
      return errno;
    }
  }
  return 0;
}

File::File(int descriptor, std::string_view name, std::string_view action)
    : descriptor_(descriptor) {
  if (descriptor < 0) {
    throw system_failure(name.empty() ? "\"\"" : name, action, errno);
  }
  name_ = name;
}

File::File(File&& other) noexcept { *this = std::move(other); }

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  std::swap(info_, other.info_);
  std::swap(bytes_read_, other.bytes_read_);
  return *this;
}

File::~File() {
  if (is_open()) {
    ::close(descriptor_);
  }
}

const FileInfo& File::info() {
  if (!info_) {
    info_ = examine(descriptor_);
  }
  if (!info_) {
    throw system_failure(name_, "examine", errno);
  }
  return *info_;
}

void File::outwait_last_change(std::chrono::milliseconds patience) {
  using namespace std::chrono_literals;
  if (info().type != FileType::regular) {
    return;
  }
  // A time without a fraction is from a file system that has none, and FAT's step is 2 s.
  const FileTime changed = info().changed;
  const auto step = changed.fraction == 0ns ? 2s : 0s;
  for (auto left = time_until(changed) + step; left >= 0s && left <= patience;
       left = time_until(changed) + step) {
    std::this_thread::sleep_for(left + 500us);
  }
}

void File::check_unchanged() const {
  if (!info_ || info_->type != FileType::regular) {
    return;
  }
  const auto now = examine(descriptor_);
  if (!now) {
    throw system_failure(name_, "examine", errno);
  }
  if (now->id != info_->id || now->size != info_->size || now->modified != info_->modified ||
      now->changed != info_->changed) {
    throw Failure(
        {now->size < info_->size ? cause::cut_while_read : cause::changed_while_read, name_});
  }
}

void File::expect(const FileInfo& before) {
  info_ = before;
  check_unchanged();
}

void File::read_at(std::uint64_t offset, std::span<std::uint8_t> buffer) const {
  while (!buffer.empty()) {
    const ssize_t size =
        pread(descriptor_, buffer.data(), buffer.size(), static_cast<off_t>(offset));
    if (size == 0) {
      throw Failure({cause::cut_while_read, name_});
    }
    if (size > 0) {
      buffer = buffer.subspan(static_cast<std::size_t>(size));
      offset += static_cast<std::uint64_t>(size);
    } else if (errno != EINTR) {
      throw system_failure(name_, "read", errno);
    }
  }
}

std::size_t File::read_some(std::span<std::uint8_t> buffer) {
  while (true) {
    const ssize_t size = ::read(descriptor_, buffer.data(), buffer.size());
    if (size == 0) {
      check_unchanged();
    }
    if (size >= 0) {
      bytes_read_ += static_cast<std::uint64_t>(size);
      return static_cast<std::size_t>(size);
    }
    if (!wait_to_retry(descriptor_, POLLIN)) {
      throw system_failure(name_, "read", errno);
    }
  }
}

std::size_t File::read(std::span<std::uint8_t> buffer) {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const std::size_t size = read_some(buffer.subspan(filled));
    filled += size;
    if (size == 0) {
      break;
    }
    // A short read that ends at the known size is the end, which saves a call for each file.
    if (info_ && bytes_read_ == info_->size) {
      check_unchanged();
      break;
    }
  }
  return filled;
}

void File::write(std::string_view bytes) {
  if (const int code = write_fully(descriptor_, bytes); code != 0) {
    throw system_failure(name_, "write", code);
  }
}

void File::sync() {
  // EINVAL: a pipe, a device or a file system that has nothing to sync.
  if (fsync(descriptor_) != 0 && errno != EINVAL) {
    throw system_failure(name_, "write", errno);
  }
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) {
    throw system_failure(name_, "write", errno);
  }
}

std::string folder_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return std::string(slash == std::string_view::npos ? "."
                                                     : path.substr(0, slash == 0 ? 1 : slash));
}

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string parent_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return std::string(path.substr(0, slash == std::string_view::npos ? 0 : slash));
}

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + 1 + name.size());
  path.append(folder).append(folder.empty() || folder.ends_with('/') ? "" : "/").append(name);
  return path;
}

std::optional<std::string> real_path(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  if (realpath(path.c_str(), resolved.data()) == nullptr) {
    return std::nullopt;
  }
  return resolved.data();
}

}  // namespace latcrypt::workflows
