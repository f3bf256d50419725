#include "workflows/walk/root.h"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <filesystem>

#include "latcrypt/manifest.h"
#include "workflows/io/failure.h"

namespace latcrypt::workflows {
namespace {

std::atomic<std::uint64_t> roots_made = 0;

constexpr int file_flags = O_RDONLY | O_NONBLOCK | O_NOCTTY;

File only_regular(File file, Outcome otherwise) {
  if (file.info().type != FileType::regular) {
    throw Failure(
        {cause::wrong_type, file.name(), name_of(file.info().type), name_of(FileType::regular)},
        otherwise);
  }
  return file;
}

std::string default_root(const std::string& manifest) {
  const auto info = examine(manifest);
  const bool stream = manifest == "-" || manifest.starts_with("/dev/std") ||
                      manifest.starts_with("/dev/fd/") || (info && info->type != FileType::regular);
  return stream ? "." : folder_of(manifest);
}

}  // namespace

// Like real_path, but the end of the path may be missing. Lists name one folder many times over.
const std::string& Root::resolve(const std::string& path) const {
  thread_local std::uint64_t last_root = 0;
  thread_local std::string last_path;
  thread_local std::string resolved;
  if (path != last_path || serial_ != last_root) {
    std::error_code error;
    resolved = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    if (error) {
      last_path.clear();
      throw system_failure(path, "open", error.value());
    }
    last_path = path;
    last_root = serial_;
  }
  return resolved;
}

Root::Root(const std::string& manifest, const std::optional<std::string>& folder,
           const std::string& standard_stream)
    : serial_(++roots_made),
      name_(folder.value_or(default_root(manifest))),
      folder_(::open(name_.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC), name_),
      absolute_(join_path(resolve(name_), "")) {
  leave_out(manifest == "-" ? standard_stream : manifest);
}

// Under its own name and, if that is a link, under its target's.
void Root::leave_out(const std::string& file) {
  for (const auto& path : {find(file), relative(real_path(file).value_or(""))}) {
    if (path) {
      manifest_paths_.push_back(*path);
    }
  }
}

std::optional<std::string> Root::relative(const std::string& absolute) const {
  const std::string path = join_path(absolute, "");
  if (!path.starts_with(absolute_)) {
    return std::nullopt;
  }
  const std::string rest = path.substr(absolute_.size());
  return rest.substr(0, rest.empty() ? 0 : rest.size() - 1);
}

std::optional<std::string> Root::find(const std::string& name) const {
  const std::string_view last = base_name(name);
  if (last.empty() || last == "." || last == "..") {
    return relative(resolve(name));
  }
  // A link inside the root stands for itself.
  return relative(join_path(resolve(folder_of(name)), last));
}

// From the first folder on its way that is under the root, the name stays as it is spelled.
std::optional<std::string> Root::find_through_links(const std::string& name) const {
  for (std::size_t start = name.starts_with('/') ? 1 : 0; start < name.size();
       start = name.find('/', start) + 1) {
    const std::filesystem::path rest = std::filesystem::path(name.substr(start)) / "";
    const auto folder = rest.is_relative() && std::ranges::count(rest, "..") == 0
                            ? relative(resolve(name.substr(0, start) + "."))
                            : std::nullopt;
    if (folder) {
      const std::string path = (*folder / rest).lexically_normal();
      return path == "." || path == "./" ? "" : parent_of(path);
    }
    if (name.find('/', start) == std::string::npos) {
      break;
    }
  }
  return std::nullopt;
}

std::string Root::locate(const std::string& name) const {
  auto path = follows_links() ? find_through_links(name) : std::nullopt;
  if (!path) {
    path = find(name);
  }
  if (!path) {
    path = relative(resolve(name));  // a link from outside, to the root or into it
  }
  if (!path) {
    throw Failure({.cause = cause::outside_root, .file = name, .wanted = name_});
  }
  return *path;
}

bool Root::is_manifest(std::string_view path) const {
  return std::ranges::find(manifest_paths_, path) != manifest_paths_.end();
}

// For kernels before 5.6, sandboxes that forbid openat2, and paths longer than PATH_MAX.
int Root::open_by_steps(const std::string& path, int flags) const {
  int current = dup(folder_.descriptor());
  for (std::size_t start = 0; current >= 0 && start < path.size();) {
    const std::string part = path.substr(start, path.find('/', start) - start);
    start += part.size() + 1;
    const int step = start < path.size() ? O_PATH | O_DIRECTORY | O_CLOEXEC : flags;
    const int next = openat(current, part.c_str(), step | (follows_links() ? 0 : O_NOFOLLOW));
    const int code = errno;
    close(current);
    errno = code;
    current = next;
  }
  return current;
}

File Root::open(const std::string& path, int flags, Outcome if_absent) const {
  static std::atomic<bool> has_openat2 = true;
  const std::string& name = path.empty() ? "." : path;
  int descriptor = -1;
  flags |= O_CLOEXEC;
  if (follows_links()) {
    descriptor = openat(folder_.descriptor(), name.c_str(), flags);
  } else if (has_openat2) {
    const open_how how{static_cast<std::uint64_t>(flags), 0, RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS};
    descriptor = static_cast<int>(
        syscall(SYS_openat2, folder_.descriptor(), name.c_str(), &how, sizeof(how)));
    if (descriptor < 0 && (errno == ENOSYS || errno == EPERM)) {
      has_openat2 = false;
    }
  }
  if (descriptor < 0 && (!has_openat2 || errno == ENAMETOOLONG)) {
    descriptor = open_by_steps(name, flags);
  }
  if (descriptor < 0 && errno == ELOOP) {
    throw Failure({cause::link_on_path, name}, if_absent);
  }
  if (descriptor < 0 && (errno == ENOENT || errno == ENOTDIR || errno == ENXIO)) {
    throw Failure({cause::file_missing, name}, if_absent);
  }
  return {descriptor, name};
}

File Root::open_file(const std::string& path, Outcome if_absent) const {
  const auto place =
      follow_ != Follow::inside ? path : follow_inside("", path, [](const auto&) { return true; });
  if (!place) {
    throw Failure({cause::link_leaves_root, path}, if_absent);
  }
  return only_regular(open(*place, file_flags, if_absent), if_absent);
}

// Resolving a whole path beneath the root takes a lock that every thread of the system shares.
// Whatever goes wrong here is tried again that way, which knows what to call it.
File Root::Cursor::open_file(const std::string& path, Outcome if_absent) {
  const std::size_t name = path.rfind('/') + 1;
  if (folder_path_ != std::string_view(path).substr(0, name)) {
    folder_path_ = path.substr(0, name);
    folder_ = File();
    try {
      folder_ = root_.open(parent_of(path), O_PATH | O_DIRECTORY, if_absent);
    } catch (const Failure&) {
      return root_.open_file(path, if_absent);
    }
  }
  const int flags = file_flags | O_CLOEXEC | (root_.follows_links() ? 0 : O_NOFOLLOW);
  const int descriptor = openat(folder_.descriptor(), path.c_str() + name, flags);
  return descriptor < 0 ? root_.open_file(path, if_absent)
                        : only_regular({descriptor, path}, if_absent);
}

File Root::open_folder(const std::string& path, Outcome if_absent) const {
  return open(path, O_RDONLY | O_DIRECTORY, if_absent);
}

std::optional<std::string> Root::follow_inside(std::string folder, std::string path,
                                               const MayPass& may_pass) const {
  constexpr int most_links = 40;  // as in the kernel; past that, it leads nowhere
  int links = 0;
  for (std::size_t start = 0; start < path.size();) {
    const std::string part = path.substr(start, path.find('/', start) - start);
    start += part.size() + 1;
    if (path.starts_with('/') || (part == ".." && (folder.empty() || !may_pass(folder)))) {
      return std::nullopt;
    }
    if (part.empty() || part == "." || part == "..") {
      folder = part == ".." ? parent_of(folder) : folder;
      continue;
    }
    std::string next = join_path(folder, part);
    if (const auto info = peek(next); !info || info->type != FileType::link) {
      folder = next;
    } else if (++links > most_links) {
      return next;
    } else if (may_pass(next)) {
      path = read_link(next, Outcome::error).append(path, start - 1);
      start = 0;
    } else {
      return std::nullopt;
    }
  }
  return folder;
}

std::string Root::read_link(const std::string& path, Outcome if_absent) const {
  File link = open(path, O_PATH | O_NOFOLLOW, if_absent);
  if (link.info().type != FileType::link) {
    throw Failure({cause::wrong_type, path, name_of(link.info().type), name_of(FileType::link)},
                  if_absent);
  }
  std::string target(PATH_MAX, '\0');
  const ssize_t size = readlinkat(link.descriptor(), "", target.data(), target.size());
  if (size < 0) {
    throw system_failure(path, "read the link", errno);
  }
  return target.substr(0, static_cast<std::size_t>(size));
}

std::optional<FileInfo> Root::peek(const std::string& path) const {
  struct stat status {};
  const auto look = [&](int flags) {
    return fstatat(folder_.descriptor(), path.c_str(), &status, flags | AT_EMPTY_PATH);
  };
  const int result = follows_links() && look(0) == 0 ? 0 : look(AT_SYMLINK_NOFOLLOW);
  return result == 0 ? std::optional(FileInfo(status)) : std::nullopt;
}

}  // namespace latcrypt::workflows
