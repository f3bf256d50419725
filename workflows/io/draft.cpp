#include "workflows/io/draft.h"

#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <utility>

#include "formats/encoding/base64.h"
#include "workflows/io/failure.h"

namespace latcrypt::workflows {
namespace {

constexpr std::string_view temporary_prefix = ".latcrypt-";
constexpr std::string_view temporary_suffix = ".tmp";
using Number = std::array<std::uint8_t, sizeof(std::uint64_t)>;

// A process counts its temporary names from a random start.
std::atomic<std::uint64_t> names_chosen = 0;
std::uint64_t first_number() {
  static const std::uint64_t first = [] {
    std::uint64_t number = 0;
    randombytes_buf(&number, sizeof(number));
    return number;
  }();
  return first;
}

std::optional<std::uint64_t> number_in(std::string_view name) {
  constexpr std::size_t digits = 2 * sizeof(Number);
  if (name.size() != temporary_prefix.size() + digits + temporary_suffix.size() ||
      !name.starts_with(temporary_prefix) || !name.ends_with(temporary_suffix)) {
    return std::nullopt;
  }
  const auto bytes = formats::from_hex(name.substr(temporary_prefix.size(), digits));
  if (!bytes || bytes->size() != sizeof(Number)) {
    return std::nullopt;
  }
  Number number{};
  std::ranges::copy(*bytes, number.begin());
  return std::bit_cast<std::uint64_t>(number);
}

// Without privilege, /proc is the only way to name a file that has no name.
bool has_proc() {
  static const bool mounted = examine("/proc/self/fd/2", Links::keep).has_value();
  return mounted;
}

// Fails with EEXIST if `to` has appeared since we looked.
int rename_without_replacing(const char* from, const char* to) {
  const int result = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
  if (result == 0 || (errno != EINVAL && errno != ENOSYS)) {
    return result;
  }
  // NFS and others lack the flag, and FAT lacks hard links as well.
  if (link(from, to) == 0) {
    return unlink(from);
  }
  return errno == EEXIST ? -1 : std::rename(from, to);
}

}  // namespace

Draft::Draft(File& file, std::string_view name, std::string target, mode_t mode)
    : file_(file), target_(std::move(target)) {
  constexpr int flags = O_WRONLY | O_CLOEXEC;
  const int unnamed = has_proc() ? open(folder_of(target_).c_str(), flags | O_TMPFILE, mode) : -1;
  if (unnamed >= 0) {
    file_ = File(unnamed, name);
    return;
  }
  const Uninterrupted uninterrupted;
  choose_temporary_name();
  file_ = File(open(temporary_.c_str(), flags | O_CREAT | O_EXCL, mode), name, "create");
}

Draft::~Draft() {
  if (!temporary_.empty() && !published_) {
    unlink(temporary_.c_str());
  }
}

void Draft::choose_temporary_name() {
  temporary_ = temporary_beside(target_);
  cleanup_.emplace([this] { unlink(temporary_.c_str()); });
}

int Draft::link_as(const std::string& path) const {
  const std::string self = "/proc/self/fd/" + std::to_string(file_.descriptor());
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW);
}

bool Draft::publish(bool replace) {
  const bool unnamed = temporary_.empty();
  if (!unnamed) {
    file_.close();  // where a network file system reports a failed write
  }
  const Uninterrupted uninterrupted;
  const auto move = replace ? std::rename : rename_without_replacing;
  published_ = (unnamed ? link_as(target_) : move(temporary_.c_str(), target_.c_str())) == 0;
  // A link never replaces anything, so the whole file has a temporary name for an instant.
  if (!published_ && unnamed && replace && errno == EEXIST) {
    choose_temporary_name();
    published_ = link_as(temporary_) == 0 && move(temporary_.c_str(), target_.c_str()) == 0;
  }
  if (!published_ && errno != EEXIST) {
    throw system_failure(file_.name(), "create", errno);
  }
  if (unnamed) {
    file_.close();
  }
  return published_;
}

std::string temporary_beside(std::string_view path) {
  const auto number = std::bit_cast<Number>(first_number() + names_chosen++);
  return join_path(folder_of(path), temporary_prefix)
      .append(formats::to_hex(number))
      .append(temporary_suffix);
}

bool is_temporary_name(std::string_view name) { return number_in(name).has_value(); }

bool is_own_temporary_name(std::string_view name) {
  const auto number = number_in(name);
  return number && *number - first_number() < names_chosen;
}

}  // namespace latcrypt::workflows
