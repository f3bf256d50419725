// The paths that a job was given.
#pragma once

#include "latcrypt/paths.h"
#include "workflows/io/input.h"
#include "workflows/io/line_reader.h"
#include "workflows/io/spool.h"

namespace latcrypt::workflows {

// The names, then those of the list. It can be read many times, even if the list was a pipe.
class PathList {
 public:
  PathList(const Paths& paths, Inputs& inputs);
  explicit PathList(const std::string& only);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  // How many of them, at the end, are from the list.
  [[nodiscard]] std::uint64_t listed() const { return listed_; }
  [[nodiscard]] const Shard& shard() const { return shard_; }
  [[nodiscard]] LineReader reader() const { return {paths_.reader(), "", '\0'}; }

  // For a job that derives a second name from each file's, unless the one file's is given.
  void check_names(bool second_name_given) const;

 private:
  void add(std::string_view path);

  Spool paths_;
  Shard shard_;
  std::uint64_t size_ = 0;
  std::uint64_t listed_ = 0;
  bool has_standard_input_ = false;
};

}  // namespace latcrypt::workflows
