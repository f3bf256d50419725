#include "workflows/io/folders.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <vector>

#include "workflows/io/failure.h"

namespace latcrypt::workflows {
namespace {

constexpr int folder_flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

// Closed if we may not read it.
File open_if_readable(const std::string& path) {
  const int folder = open(path.c_str(), folder_flags);
  return folder < 0 && errno == EACCES ? File() : File(folder, path);
}

FileType type_of_entry(const dirent64& entry, int folder) {
  struct stat status {};
  status.st_mode = DTTOIF(mode_t{entry.d_type});
  // What cannot be examined counts as a file, and fails when it is opened.
  if (entry.d_type == DT_UNKNOWN &&
      fstatat(folder, entry.d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
    return FileType::regular;
  }
  return FileInfo(status).type;
}

}  // namespace

File open_folder(const std::string& path) { return {open(path.c_str(), folder_flags), path}; }

void read_folder(File& folder, const std::function<void(std::string_view, FileType)>& take) {
  alignas(dirent64) std::array<char, 32 << 10> records;
  while (const ssize_t size = getdents64(folder.descriptor(), records.data(), records.size())) {
    if (size < 0) {
      throw system_failure(folder.name(), "read the folder", errno);
    }
    for (const char* next = records.data(); next < records.data() + size;) {
      const auto& entry = *reinterpret_cast<const dirent64*>(next);
      next += entry.d_reclen;
      if (const std::string_view name = entry.d_name; name != "." && name != "..") {
        take(name, type_of_entry(entry, folder.descriptor()));
      }
    }
  }
}

void create_folder(const std::string& path) {
  std::vector<std::string> parents;  // of those that are missing
  for (std::string folder = path; folder != folder_of(folder) && !examine(folder);) {
    folder = parents.emplace_back(folder_of(folder));
  }
  if (std::error_code error; !std::filesystem::create_directories(path, error) && error) {
    throw system_failure(path, "create the folder", error.value());
  }
  for (const std::string& parent : parents) {
    sync_folder(parent);
  }
}

void sync_folder(const std::string& path) {
  if (File folder = open_if_readable(path); folder.is_open()) {
    folder.sync();
  }
}

void sync_folders(const std::set<std::string>& paths) {
  if (paths.size() >= many_syncs) {
    syncfs(open_if_readable(*paths.begin()).descriptor());
  }
  for (const std::string& path : paths) {
    sync_folder(path);
  }
}

}  // namespace latcrypt::workflows
