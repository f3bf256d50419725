#include "workflows/age/mirror.h"

#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <filesystem>

#include "latcrypt/age.h"
#include "workflows/io/folders.h"

namespace latcrypt::workflows {
namespace {

// As tar does: without a leading slash, or anything up to the last "..".
std::string confined(std::string_view path) {
  std::string kept;
  for (const std::filesystem::path& part : std::filesystem::path(path).relative_path()) {
    if (part == "..") {
      kept.clear();
    } else if (part != "." && !part.empty()) {
      kept = join_path(kept, part.native());
    }
  }
  return kept;
}

}  // namespace

std::string Mirror::path_of(const Item& item) const {
  return join_path(root_, confined(std::string_view(item.path).substr(item.parent_size)));
}

bool Mirror::is_below_root(std::string_view path) const {
  return path.size() > root_.size() + (root_.ends_with('/') ? 0 : 1);
}

bool Mirror::is_reached_through_root(const Item& item) const {
  const auto root = examine(root_);
  for (std::size_t end = item.parent_size; root && end != std::string::npos;) {
    end = item.path.find('/', end + 1);
    if (const auto folder = examine(item.path.substr(0, end)); folder && folder->id == root->id) {
      return true;
    }
  }
  return false;
}

void Mirror::make_folder(const std::string& path) {
  const PathDigest digest(path);
  if (const std::lock_guard lock(mutex_); made_.contains(digest)) {
    return;
  }
  if (is_below_root(path)) {
    make_folder(folder_of(path));
    make_one(path);
  } else {
    create_folder(root_);
  }
  const std::lock_guard lock(mutex_);
  made_.insert(digest);
}

void Mirror::make_one(const std::string& path) const {
  if (mkdir(path.c_str(), mode_) == 0) {
    return;
  }
  const int code = errno;
  const auto info = examine(path);
  if (!info || info->type != FileType::folder) {
    throw system_failure(path, "create the folder", code);
  }
  const auto real = [](const std::string& name) {
    return join_path(real_path(name).value_or(name), "");
  };
  if (!real(path).starts_with(real(root_))) {
    throw Failure({cause::link_leaves_out_dir, path});
  }
}

void Mirror::add_with_parents(std::string path, std::set<std::string>& folders) const {
  while (folders.insert(path).second && is_below_root(path)) {
    path = folder_of(path);
  }
}

void Mirror::note_folder(const Item& folder, const FileInfo& info, bool empty) {
  std::string path = path_of(folder);
  if (is_below_root(path) && !same_file(path, folder.path) && !is_reached_through_root(folder)) {
    folders_.push_back({std::move(path), info.modified, empty});
  }
}

void Mirror::finish(Observer& observer) {
  std::set<std::string> changed;
  for (const Folder& folder : folders_) {
    if (folder.empty) {
      make_folder(folder.path);
      add_with_parents(folder_of(folder.path), changed);
    }
  }
  // Another shard may have made the folder, and the last one to end leaves the right time.
  for (const Folder& folder : folders_) {
    const auto info = examine(folder.path, Links::keep);
    if (info && info->type == FileType::folder && info->modified != folder.modified) {
      make_folder(folder.path);  // for its check of the links above
      File opened = open_folder(folder.path);
      set_modified(opened, folder.modified, observer);
      changed.insert(folder.path);
    }
  }
  sync_folders(changed);
}

void set_modified(File& file, FileTime time, Observer& observer) {
  const std::array<timespec, 2> accessed_and_modified{
      {{0, UTIME_OMIT}, {time.seconds.count(), time.fraction.count()}}};
  if (futimens(file.descriptor(), accessed_and_modified.data()) == 0) {
    return;
  }
  if (errno != EPERM && errno != ENOSYS && errno != EOPNOTSUPP) {
    throw system_failure(file.name(), "set the time", errno);
  }
  observer.notice({cause::times_not_kept});
}

}  // namespace latcrypt::workflows
