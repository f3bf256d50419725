#include "workflows/manifest/difference.h"

#include "latcrypt/manifest.h"

namespace latcrypt::workflows {

std::string_view difference_of(Cause why) {
  if (why == cause::content_changed || why == cause::bad_signature || why == cause::wrong_type ||
      why == cause::other_link_target || why == cause::link_on_path ||
      why == cause::link_leaves_root) {
    return "changed";
  }
  if (why == cause::file_added || why == cause::not_in_manifest) {
    return "added";
  }
  return why == cause::file_missing ? "missing" : (why == cause::mode_changed ? "mode" : "");
}

std::vector<std::pair<std::string_view, std::uint64_t>> count_differences(const Tally& tally) {
  std::vector<std::pair<std::string_view, std::uint64_t>> counts;
  for (const std::string_view kind : {"changed", "missing", "added", "mode"}) {
    std::uint64_t sum = 0;
    for (const auto& [why, count] : tally.invalid_by_cause) {
      sum += difference_of(why) == kind ? count : 0;
    }
    if (sum != 0) {
      counts.emplace_back(kind, sum);
    }
  }
  return counts;
}

}  // namespace latcrypt::workflows
