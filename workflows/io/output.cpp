#include "workflows/io/output.h"

#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "workflows/io/folders.h"

namespace latcrypt::workflows {
namespace {

constexpr mode_t private_mode = 0600;

// Where a chain of links ends, whether or not a file is there.
std::string link_target(const std::string& path) {
  constexpr int most_links = 40;  // as in the kernel
  std::filesystem::path target = path;
  for (int links = 0; links < most_links; ++links) {
    std::error_code no_link;
    const std::filesystem::path next = std::filesystem::read_symlink(target, no_link);
    if (no_link) {
      return target;
    }
    target = target.parent_path() / next;
  }
  throw system_failure(path, "create", ELOOP);
}

// With an access list, the group's bits are only the most that anybody on it may do.
bool has_access_list(const std::string& path) {
  return getxattr(path.c_str(), "system.posix_acl_access", nullptr, 0) > 0;
}

}  // namespace

bool ItemFiles::contains(FileId id) const {
  std::call_once(listed_once_, [this] {
    listed_ = list_();
    std::ranges::sort(listed_);
  });
  return std::ranges::binary_search(listed_, id);
}

OutputFile::OutputFile(const std::string& path, OutputRules rules)
    : path_(path), target_(path), rules_(std::move(rules)), may_replace_(rules_.force) {
  if (path.empty()) {
    throw Failure({cause::output_unnamed});
  }
  standard_output_ = !rules_.derived_name && names_standard_output(path);
  const auto info = path == "-" ? examine(STDOUT_FILENO) : examine(path);
  // Among other things, the system may forbid following a stranger's link in a shared folder.
  if (!info && errno != ENOENT && !rules_.derived_name) {
    throw system_failure(path, "create", errno);
  }
  if (info) {
    check_existing(*info);
  }
  if (!rules_.derived_name) {
    target_ = link_target(path == "-" ? "/dev/stdout" : path);
  }
  if (info && (standard_output_ || info->type != FileType::regular)) {
    open_in_place();
  } else {
    open_draft(info);
  }
}

void OutputFile::check_existing(const FileInfo& info) {
  const bool holds_data = info.type == FileType::regular || info.type == FileType::disk;
  if (info.type == FileType::folder || (info.type != FileType::regular && rules_.derived_name)) {
    throw Failure({cause::output_not_a_file, path_, name_of(info.type)});
  }
  if (!holds_data) {
    return;
  }
  existing_ = info.id;
  if ((rules_.inputs != nullptr && rules_.inputs->protects(info.id)) ||
      (rules_.items != nullptr && rules_.items->contains(info.id))) {
    throw Failure({cause::output_is_input, path_});
  }
  if (!may_replace_ && !standard_output_ && rules_.replaceable) {
    File old(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY), path_);
    may_replace_ = rules_.replaceable(old);
  }
  if (!may_replace_ && !standard_output_) {
    throw Failure({rules_.if_exists, path_});
  }
}

void OutputFile::open_in_place() {
  if (standard_output_) {
    file_ = File(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "standard output");
  } else {
    file_ = File(open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY), path_);
  }
  if (rules_.secret) {
    make_private(file_.descriptor(), file_.name());
  }
}

void OutputFile::open_draft(const std::optional<FileInfo>& old) {
  mode_t mode = (rules_.secret ? private_mode : 0666) | (rules_.executable ? S_IXUSR : 0);
  if (old) {
    mode &= S_IRWXU | (old->permissions & (has_access_list(path_) ? S_IRWXO : S_IRWXG | S_IRWXO));
  }
  draft_.emplace(file_, path_, target_, mode);
  if (!old || rules_.secret) {
    return;
  }
  // Those bits were meant for the old file's owner and group. A file system that refuses all three
  // calls keeps neither for each file.
  const FileInfo& fresh = file_.info();
  const int descriptor = file_.descriptor();
  if ((fresh.owner != old->owner || fresh.group != old->group) &&
      fchown(descriptor, old->owner, old->group) != 0 &&
      fchown(descriptor, fresh.owner, old->group) != 0) {
    const mode_t as_for_others = (fresh.permissions & S_IRWXO) << 3;
    fchmod(descriptor, fresh.permissions & (S_IRWXU | as_for_others | S_IRWXO));
  }
}

bool OutputFile::is_terminal() const { return isatty(file_.descriptor()) != 0; }

void OutputFile::write(std::string_view bytes) {
  file_.write(bytes);
  written_ += bytes.size();
  if (rules_.synced) {
    write_back();
  }
}

// Starts the disk early, so that the final sync has little left to wait for. It is only a hint, but
// one that blocks while the disk is busy.
void OutputFile::write_back() {
  constexpr std::uint64_t step = 16 << 20;
  if (written_ - written_back_ < step ||
      (writing_back_.valid() &&
       writing_back_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout)) {
    return;
  }
  const auto from = static_cast<off_t>(std::exchange(written_back_, written_));
  writing_back_ =
      std::async([descriptor = file_.descriptor(), from, to = static_cast<off_t>(written_)] {
        sync_file_range(descriptor, from, to - from, SYNC_FILE_RANGE_WRITE);
      });
}

void OutputFile::sync() {
  writing_back_ = {};
  if (rules_.synced) {
    file_.sync();
  }
}

void OutputFile::publish() {
  if (!draft_) {
    file_.close();
  } else if (!draft_->publish(may_replace_)) {
    throw Failure({rules_.if_exists, path_});
  }
}

// The name that a shell gave to standard output is new too.
void OutputFile::sync_name() const {
  if (rules_.synced && (draft_ || (existing_ && examine(target_)))) {
    sync_folder(folder_of(target_));
  }
}

void OutputFile::commit() {
  sync();
  publish();
  sync_name();
}

void OutputFile::commit_both(OutputFile& first, OutputFile& second) {
  const bool one_folder = same_file(folder_of(first.target_), folder_of(second.target_));
  if (first.draft_ && one_folder && base_name(first.target_) == base_name(second.target_)) {
    throw Failure({cause::outputs_are_one_file, second.path_});
  }
  first.sync();
  second.sync();
  {
    const Uninterrupted uninterrupted;
    // What `first` replaces is moved aside, to be put back if either fails to get its name.
    const std::string aside = temporary_beside(first.target_);
    const bool replaces = first.existing_ && first.draft_;
    if (replaces && std::rename(first.target_.c_str(), aside.c_str()) != 0) {
      throw system_failure(first.path_, "replace", errno);
    }
    try {
      first.publish();
      second.publish();
    } catch (const Failure&) {
      if (replaces) {
        std::rename(aside.c_str(), first.target_.c_str());
      } else if (first.draft_ && first.draft_->is_published()) {
        unlink(first.target_.c_str());
      }
      throw;
    }
    if (replaces) {
      unlink(aside.c_str());
    }
  }
  if (!one_folder) {
    first.sync_name();
  }
  second.sync_name();
}

void make_private(int descriptor, std::string_view name) {
  const auto info = examine(descriptor);
  if (info && info->type == FileType::regular && info->permissions != private_mode &&
      fchmod(descriptor, private_mode) != 0 && (info->permissions & (S_IRWXG | S_IRWXO)) != 0) {
    const int code = errno;
    throw Failure({.cause = cause::output_not_private, .file = std::string(name), .error = code});
  }
}

bool names_standard_output(const std::string& path) {
  if (path == "-") {
    return true;
  }
  const auto named = examine(path);
  const auto standard = examine(STDOUT_FILENO);
  return named && standard && named->id == standard->id;
}

}  // namespace latcrypt::workflows
