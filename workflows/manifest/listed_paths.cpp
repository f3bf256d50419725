#include "workflows/manifest/listed_paths.h"

#include <algorithm>

#include "formats/encoding/normal_forms.h"

namespace latcrypt::workflows {

void ListedPaths::prepare() {
  std::call_once(prepared_, [this] {
    paths_.reserve(listing_.counts().items());
    std::string last_folder;
    listing_.for_each([&](const formats::ManifestEntry& entry) {
      paths_.insert(PathDigest(entry.path));
      std::string_view folder = entry.path.substr(0, entry.path.rfind('/') + 1);
      if (folder == last_folder) {
        return;
      }
      last_folder = folder;
      // The folders above one that is known are known too.
      paths_.insert(PathDigest(folder));
      do {
        folder.remove_suffix(folder.empty() ? 0 : 1);
        folder = folder.substr(0, folder.rfind('/') + 1);
      } while (paths_.insert(PathDigest(folder)));
    });
  });
}

bool ListedPaths::may_be_respelled(std::string_view path) {
  return std::ranges::any_of(path, [](unsigned char byte) { return byte >= 0x80; });
}

std::string ListedPaths::respelled(std::string_view path) const {
  if (!may_be_respelled(path) || root_.peek(std::string(path))) {
    return {};
  }
  std::string found;
  for (std::size_t start = 0; start < path.size();) {
    const std::string_view name = path.substr(start, path.find('/', start) - start);
    const std::string_view slash = path.substr(start + name.size(), 1);
    start += name.size() + 1;
    const std::size_t folder_size = found.size();
    const auto is_there = [&](std::string_view spelling) {
      found.resize(folder_size);
      const bool exists = root_.peek(found.append(spelling)).has_value();
      found += slash;
      return exists;
    };
    if (!is_there(name) &&
        (std::ranges::none_of(formats::other_spellings(name), is_there) || contains(found))) {
      return {};
    }
  }
  return found == path ? "" : found;
}

}  // namespace latcrypt::workflows
