// What the folders under a root hold that a manifest could list.
#pragma once

#include <functional>

#include "workflows/manifest/exclusions.h"
#include "workflows/walk/root.h"

namespace latcrypt::workflows {

class TreeReader {
 public:
  // If the root follows links, only one that leads nowhere is still a link.
  using Take = std::function<void(const std::string& path, FileType type)>;

  TreeReader(const Root& root, Exclusions& exclusions) : root_(root), exclusions_(exclusions) {}

  // In the file system's order. `folder` ends in a slash or is empty, and `ancestors` are
  // the folders above it that the walk has read. It joins them. Says whether it holds anything.
  bool read(const std::string& folder, std::vector<FileId>& ancestors, const Take& take);
  [[nodiscard]] std::uint64_t excluded() const { return excluded_; }

 private:
  const Root& root_;
  Exclusions& exclusions_;
  std::uint64_t excluded_ = 0;
};

}  // namespace latcrypt::workflows
