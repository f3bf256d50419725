// Some files and whole folders under a root.
#pragma once

#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

namespace latcrypt::workflows {

// As in a manifest, a folder's path ends in a slash, and the root's is empty.
inline bool is_folder_path(std::string_view path) { return path.empty() || path.ends_with('/'); }

class Subtrees {
 public:
  void add(std::string_view path);
  // Sorts them, and drops each that another covers. The calls below need that, unless they were
  // added so.
  void settle();

  // Whether it is one of them, or under one.
  [[nodiscard]] bool covers(std::string_view path) const;
  [[nodiscard]] std::span<const std::string_view> paths() const { return paths_; }

 private:
  std::pmr::monotonic_buffer_resource memory_;
  std::vector<std::string_view> paths_;
};

}  // namespace latcrypt::workflows
