#include "workflows/manifest/tree_reader.h"

#include <algorithm>

#include "latcrypt/manifest.h"
#include "workflows/io/draft.h"
#include "workflows/io/folders.h"

namespace latcrypt::workflows {

bool TreeReader::read(const std::string& folder, std::vector<FileId>& ancestors, const Take& take) {
  File file = root_.open_folder(folder, Outcome::error);
  if (root_.follows_links() && std::ranges::count(ancestors, file.info().id) != 0) {
    throw Failure({cause::link_loop, folder});
  }
  ancestors.push_back(file.info().id);
  bool holds_any = false;
  std::string path = folder;
  read_folder(file, [&](std::string_view name, FileType type) {
    holds_any = true;
    path.resize(folder.size());
    path += name;
    if (is_own_temporary_name(name) || root_.is_manifest(path)) {
      return;
    }
    if (const auto target =
            type == FileType::link && root_.follows_links() ? root_.peek(path) : std::nullopt) {
      type = target->type;
    }
    if (exclusions_.match(path, type == FileType::folder)) {
      ++excluded_;
    } else {
      take(path, type);
    }
  });
  return holds_any;
}

}  // namespace latcrypt::workflows
