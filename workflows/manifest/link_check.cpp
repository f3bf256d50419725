#include "workflows/manifest/link_check.h"

#include "latcrypt/manifest.h"

namespace latcrypt::workflows {

void require_covered_link(const Root& root, const std::string& path, const std::string& target,
                          const Covers& covers) {
  const auto is_signed = [&](const std::string& step) {
    const auto info = root.peek(step);
    const bool folder = info && info->type == FileType::folder;
    return root.is_manifest(step) || covers(folder ? join_path(step, "") : step);
  };
  // The link's own entry vouches that the folders above it are no links.
  const auto end = root.follow_inside(parent_of(path), target, [&](const std::string& step) {
    return path.starts_with(step + "/") || is_signed(step);
  });
  if (!end || !is_signed(*end)) {
    throw Failure({cause::link_not_covered, path, target});
  }
}

}  // namespace latcrypt::workflows
