#include "workflows/io/folders.h"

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

}  // namespace

File open_folder(const std::string& path) { return {open(path.c_str(), folder_flags), path}; }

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
