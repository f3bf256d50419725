#include "workflows/manifest/subtrees.h"

#include <algorithm>

namespace latcrypt::workflows {
namespace {

bool is_at_or_above(std::string_view upper, std::string_view path) {
  return is_folder_path(upper) ? path.starts_with(upper) : path == upper;
}

}  // namespace

void Subtrees::add(std::string_view path) {
  auto* copy = static_cast<char*>(memory_.allocate(path.size() + 1, 1));
  paths_.emplace_back(copy, path.copy(copy, path.size()));
}

// In byte order, whatever is under a folder comes right after it.
void Subtrees::settle() {
  std::ranges::sort(paths_);
  std::size_t kept = 0;
  for (const std::string_view path : paths_) {
    if (kept == 0 || !is_at_or_above(paths_[kept - 1], path)) {
      paths_[kept++] = path;
    }
  }
  paths_.resize(kept);
}

bool Subtrees::covers(std::string_view path) const {
  const auto after = std::ranges::upper_bound(paths_, path);
  return after != paths_.begin() && is_at_or_above(after[-1], path);
}

}  // namespace latcrypt::workflows
