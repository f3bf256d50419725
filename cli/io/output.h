// Output files that appear whole or not at all, and never in the place of an input.
#pragma once

#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/failure.h"
#include "cli/io/file.h"
#include "cli/io/signals.h"

namespace latcrypt::cli {

// The files that a run reads.
class Inputs {
 public:
  void add(File& file) { known_.push_back(file.info().id); }
  void add(FileId id) { known_.push_back(id); }
  // A listing of the rest, which is made only if some output turns out to exist already.
  void add_later(std::function<std::vector<FileId>()> list) { list_ = std::move(list); }
  // Any thread may ask, once the adding is over.
  [[nodiscard]] bool contains(FileId id) const;

 private:
  std::vector<FileId> known_;
  std::function<std::vector<FileId>()> list_;
  mutable std::once_flag listed_once_;
  mutable std::vector<FileId> listed_;  // sorted
};

struct OutputRules {
  const Inputs* inputs = nullptr;
  bool force = false;
  bool secret = false;  // mode 0600
  bool synced = false;  // on the disk before it gets its name
  // We made the name up, as with FILE.sig: a link there is replaced, and not followed.
  // Nobody asked for a device or a pipe under that name, so those are refused.
  bool derived_name = false;
  // Says whether an existing file is one that may be replaced without --force.
  bool (*replaceable)(File&) = nullptr;
};

// Written under a temporary name until commit. "-", devices and pipes are written in place.
class OutputFile {
 public:
  // Throws if the rules forbid writing to `path`.
  OutputFile(const std::string& path, const OutputRules& rules);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  [[nodiscard]] bool is_standard_output() const { return standard_output_; }
  [[nodiscard]] bool is_terminal() const;
  // The regular file that this one replaces or overwrites, if there is one.
  [[nodiscard]] std::optional<FileId> existing() const { return existing_; }

  void write(std::string_view bytes);
  void commit();
  // Both or neither. What `first` replaces is briefly without its name, so put the precious last.
  static void commit_both(OutputFile& first, OutputFile& second);

 private:
  void check_existing(const FileInfo& info);
  void open_in_place(const FileInfo& info);
  void open_temporary();
  void write_back();
  void close();
  void rename_into_place();
  void sync_folder() const;

  std::string path_;    // as the user knows it
  std::string target_;  // the name that the temporary file will take
  OutputRules rules_;
  bool standard_output_ = false;
  bool may_replace_ = false;
  std::optional<FileId> existing_;
  std::string temporary_;  // empty when writing in place
  bool renamed_ = false;
  std::optional<OnSignal> cleanup_;
  File file_;
  std::uint64_t written_ = 0;
  std::uint64_t written_back_ = 0;
  std::future<void> writing_back_;  // ends before file_ is closed
};

// With the folders above it, unless it exists.
void create_folder(const std::string& path);

// Whether `path` is "-" or another name of the file that standard output goes to.
bool names_standard_output(const std::string& path);

// Whether a name without its folder is one of our temporary files, of this run or another.
bool is_temporary_name(std::string_view name);

Failure output_is_input(std::string_view path);

}  // namespace latcrypt::cli
