#include "cli/io/output.h"

#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "cli/io/input.h"
#include "formats/base64.h"

namespace latcrypt::cli {
namespace {

constexpr std::string_view temporary_prefix = ".latcrypt-";
constexpr std::string_view temporary_suffix = ".tmp";
constexpr std::size_t temporary_digits = 16;
constexpr mode_t private_mode = 0600;

std::string temporary_name() {
  static std::atomic<std::uint64_t> counter = [] {
    std::uint64_t start = 0;
    randombytes_buf(&start, sizeof(start));
    return start;
  }();
  const auto bytes = std::bit_cast<std::array<std::uint8_t, temporary_digits / 2>>(counter++);
  return std::string(temporary_prefix).append(formats::to_hex(bytes)).append(temporary_suffix);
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

Failure already_exists(std::string_view path) {
  return {path, "the file exists already", "choose another name, or replace it with --force"};
}

}  // namespace

bool Inputs::contains(FileId id) const {
  std::call_once(listed_once_, [this] {
    if (list_) {
      listed_ = list_();
      std::ranges::sort(listed_);
    }
  });
  return std::ranges::find(known_, id) != known_.end() || std::ranges::binary_search(listed_, id);
}

OutputFile::OutputFile(const std::string& path, const OutputRules& rules)
    : path_(path), target_(path), rules_(rules), may_replace_(rules.force) {
  if (path.empty()) {
    throw Failure("", "found an empty name for the output, wanted a file");
  }
  standard_output_ = !rules.derived_name && names_standard_output(path);
  const auto info = path == "-" ? examine(STDOUT_FILENO) : examine(path);
  if (info) {
    check_existing(*info);
  }
  if (info && (standard_output_ || info->type != FileType::regular)) {
    open_in_place(*info);
    return;
  }
  if (info && !rules.derived_name) {
    target_ = real_path(path).value_or(path);
  }
  open_temporary();
}

OutputFile::~OutputFile() {
  if (!temporary_.empty() && !renamed_) {
    unlink(temporary_.c_str());
  }
}

void OutputFile::check_existing(const FileInfo& info) {
  const bool holds_data = info.type == FileType::regular || info.type == FileType::disk;
  if (info.type == FileType::folder || (info.type != FileType::regular && rules_.derived_name)) {
    throw Failure(path_, formats::found_wanted(describe(info.type), "a file to write"));
  }
  if (!holds_data) {
    return;
  }
  existing_ = info.id;
  if (rules_.inputs != nullptr && rules_.inputs->contains(info.id)) {
    throw output_is_input(path_);
  }
  if (!may_replace_ && !standard_output_ && rules_.replaceable != nullptr) {
    File old = open_input(path_);
    may_replace_ = rules_.replaceable(old);
  }
  if (!may_replace_ && !standard_output_) {
    throw already_exists(path_);
  }
}

void OutputFile::open_in_place(const FileInfo& info) {
  if (standard_output_) {
    file_ = File(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "standard output");
  } else {
    file_ = File(open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY), path_);
  }
  if (rules_.secret && info.type == FileType::regular &&
      fchmod(file_.descriptor(), private_mode) != 0) {
    throw Failure::from_errno(file_.name(), "make the file private", errno);
  }
}

void OutputFile::open_temporary() {
  temporary_ = join_path(folder_of(target_), temporary_name());
  cleanup_.emplace([this] { unlink(temporary_.c_str()); });
  const Uninterrupted uninterrupted;
  file_ = File(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                    rules_.secret ? private_mode : 0666),
               path_, "create");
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

void OutputFile::close() {
  writing_back_ = {};
  if (rules_.synced) {
    file_.sync();
  }
  file_.close();
}

void OutputFile::rename_into_place() {
  if (temporary_.empty()) {
    return;
  }
  const auto move = may_replace_ ? std::rename : rename_without_replacing;
  if (move(temporary_.c_str(), target_.c_str()) != 0) {
    throw errno == EEXIST ? already_exists(path_) : Failure::from_errno(path_, "create", errno);
  }
  renamed_ = true;
}

// Makes the new name last too. A folder that we may write to but not read cannot be synced.
void OutputFile::sync_folder() const {
  if (rules_.synced && renamed_) {
    const int folder = open(folder_of(target_).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
      File(folder, path_).sync();
    }
  }
}

void OutputFile::commit() {
  close();
  {
    const Uninterrupted uninterrupted;
    rename_into_place();
  }
  sync_folder();
}

void OutputFile::commit_both(OutputFile& first, OutputFile& second) {
  if (first.existing_ && first.target_ == second.target_) {
    throw Failure(second.path_, "found one file under both output names, wanted two files");
  }
  first.close();
  second.close();
  {
    const Uninterrupted uninterrupted;
    // What `first` replaces is moved aside, to be put back if either rename fails.
    const std::string aside = join_path(folder_of(first.target_), temporary_name());
    const bool replaces = first.existing_ && !first.temporary_.empty();
    if (replaces && std::rename(first.target_.c_str(), aside.c_str()) != 0) {
      throw Failure::from_errno(first.path_, "replace", errno);
    }
    try {
      first.rename_into_place();
      second.rename_into_place();
    } catch (const Failure&) {
      if (replaces) {
        std::rename(aside.c_str(), first.target_.c_str());
      } else if (first.renamed_) {
        unlink(first.target_.c_str());
      }
      throw;
    }
    if (replaces) {
      unlink(aside.c_str());
    }
  }
  second.sync_folder();
}

void create_folder(const std::string& path) {
  if (std::error_code error; !std::filesystem::create_directories(path, error) && error) {
    throw Failure::from_errno(path, "create the folder", error.value());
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

bool is_temporary_name(std::string_view name) {
  return name.size() == temporary_prefix.size() + temporary_digits + temporary_suffix.size() &&
         name.starts_with(temporary_prefix) && name.ends_with(temporary_suffix) &&
         formats::from_hex(name.substr(temporary_prefix.size(), temporary_digits)).has_value();
}

Failure output_is_input(std::string_view path) {
  return {path, "the output is also an input or a key",
          "write to another file; not even --force overwrites what the command reads"};
}

}  // namespace latcrypt::cli
