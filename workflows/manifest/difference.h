// The kinds of difference between a tree and its manifest.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "latcrypt/verdict.h"

namespace latcrypt::workflows {

// "changed", "missing", "added", "mode" or nothing.
std::string_view difference_of(Cause why);

// In that order, and without the kinds that no item has.
std::vector<std::pair<std::string_view, std::uint64_t>> count_differences(const Tally& tally);

}  // namespace latcrypt::workflows
