// Output files that appear whole or not at all, and never in the place of an input.
#pragma once

#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "workflows/io/draft.h"
#include "workflows/io/failure.h"
#include "workflows/io/input.h"

namespace latcrypt::workflows {

// The items of a job, which are listed only if some output turns out to exist already.
class ItemFiles {
 public:
  explicit ItemFiles(std::function<std::vector<FileId>()> list) : list_(std::move(list)) {}

  // Any thread may ask.
  [[nodiscard]] bool contains(FileId id) const;

 private:
  std::function<std::vector<FileId>()> list_;
  mutable std::once_flag listed_once_;
  mutable std::vector<FileId> listed_;  // sorted
};

struct OutputRules {
  const Inputs* inputs = nullptr;
  const ItemFiles* items = nullptr;
  bool force = false;
  bool secret = false;      // mode 0600
  bool executable = false;  // by its owner
  bool synced = false;      // on the disk before it gets its name
  // We made the name up, as with FILE.sig: a link there is replaced, and not followed.
  // Nobody asked for a device or a pipe under that name, so those are refused.
  bool derived_name = false;
  // Says whether an existing file is one that may be replaced without `force`.
  std::function<bool(File&)> replaceable{};
  Cause if_exists = cause::output_exists;  // for one that may not
};

// A Draft until commit. "-", devices and pipes are written in place. A file that replaces another
// is open to nobody whom the old one kept out.
class OutputFile {
 public:
  // Throws if the rules forbid writing to `path`.
  OutputFile(const std::string& path, OutputRules rules);

  [[nodiscard]] bool is_standard_output() const { return standard_output_; }
  [[nodiscard]] bool is_terminal() const;
  // The regular file that this one replaces or overwrites, if there is one.
  [[nodiscard]] std::optional<FileId> existing() const { return existing_; }

  void write(std::string_view bytes);
  // To set its times and attributes.
  [[nodiscard]] File& file() { return file_; }

  void commit();
  // Its first two steps, for a caller that takes many files through each and then syncs their
  // folders.
  void sync();
  void publish();
  // Both or neither. What `first` replaces is briefly without its name, so put the precious last.
  static void commit_both(OutputFile& first, OutputFile& second);

 private:
  void check_existing(const FileInfo& info);
  void open_in_place();
  void open_draft(const std::optional<FileInfo>& old);
  void write_back();
  void sync_name() const;

  std::string path_;    // as the user knows it
  std::string target_;  // where that leads
  OutputRules rules_;
  bool standard_output_ = false;
  bool may_replace_ = false;
  std::optional<FileId> existing_;
  File file_;
  std::optional<Draft> draft_;  // none when writing in place
  std::uint64_t written_ = 0;
  std::uint64_t written_back_ = 0;
  std::future<void> writing_back_;  // ends before file_ is closed
};

// If `descriptor` is a regular file, closes that to all but its owner.
void make_private(int descriptor, std::string_view name);

// Whether `path` is "-" or another name of the file that standard output goes to.
bool names_standard_output(const std::string& path);

}  // namespace latcrypt::workflows
