#include "workflows/manifest/exclusions.h"

#include <fnmatch.h>

#include <clocale>

#include "formats/manifest/common.h"
#include "latcrypt/manifest.h"
#include "workflows/io/file.h"

namespace latcrypt::workflows {
namespace {

// Byte by byte, whatever the program's locale.
bool glob_matches(const std::string& glob, const char* text) {
  static const locale_t bytes = newlocale(LC_ALL_MASK, "C", nullptr);
  const locale_t before = uselocale(bytes);
  const bool found = fnmatch(glob.c_str(), text, FNM_PATHNAME) == 0;
  uselocale(before);
  return found;
}

}  // namespace

Exclusions::Exclusions(std::span<const std::string> patterns) {
  for (const std::string& given : patterns) {
    std::string_view glob = given;
    glob.remove_suffix(glob.ends_with('/') ? 1 : 0);
    const bool whole_path = glob.find('/') != std::string_view::npos;
    glob.remove_prefix(glob.starts_with("./") ? 2 : (glob.starts_with('/') ? 1 : 0));
    if (!formats::is_manifest_path(glob) || glob.find("**/") != std::string_view::npos) {
      throw Failure({.cause = cause::pattern_malformed, .found = given});
    }
    patterns_.push_back({given, std::string(glob), whole_path, given.ends_with('/')});
  }
}

bool Exclusions::match(const std::string& path, bool is_folder) {
  bool found = false;
  for (Pattern& pattern : patterns_) {
    if ((is_folder || !pattern.folders_only) &&
        glob_matches(pattern.glob, path.c_str() + (pattern.whole_path ? 0 : path.rfind('/') + 1))) {
      found = pattern.used = true;
    }
  }
  return found;
}

bool Exclusions::cover(std::string_view path) {
  for (std::size_t start = 0; !patterns_.empty() && start < path.size();) {
    const std::size_t end = std::min(path.find('/', start), path.size());
    if (match(std::string(path.substr(0, end)), end != path.size())) {
      return true;
    }
    start = end + 1;
  }
  return false;
}

std::vector<std::string> Exclusions::unused() const {
  std::vector<std::string> list;
  for (const Pattern& pattern : patterns_) {
    if (!pattern.used) {
      list.push_back(pattern.given);
    }
  }
  return list;
}

}  // namespace latcrypt::workflows
