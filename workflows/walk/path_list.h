// The paths that the user named, and the share of them that this process takes.
#pragma once

#include "workflows/io/line_reader.h"
#include "workflows/io/output.h"
#include "cli/support/command.h"

namespace latcrypt::workflows {

namespace option {
inline constexpr Option files_from{"", "--files-from", "FILE", "read more paths, one a line"};
inline constexpr Option null{"-0", "--null", "", "paths in that file end in NUL, not newline"};
inline constexpr Option shard{"", "--shard", "I/N", "take every Nth item, starting at the Ith"};
}  // namespace option

// The operands, then the list of --files-from. It can be read many times, even if it was a pipe.
class PathList {
 public:
  PathList(const Arguments& arguments, Inputs& inputs);
  explicit PathList(const std::string& only);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  // How many of them, at the end, are from the list.
  [[nodiscard]] std::uint64_t listed() const { return listed_; }
  [[nodiscard]] LineReader reader() const { return {paths_.reader(), "", '\0'}; }

 private:
  void add(std::string_view path);

  Spool paths_;
  std::uint64_t size_ = 0;
  std::uint64_t listed_ = 0;
};

class Shard {
 public:
  explicit Shard(const Arguments& arguments);

  [[nodiscard]] bool takes(std::uint64_t index) const { return index % count_ == first_; }
  [[nodiscard]] bool is_first() const { return first_ == 0; }
  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  std::uint64_t first_ = 0;
  std::uint64_t count_ = 1;
};

}  // namespace latcrypt::workflows
