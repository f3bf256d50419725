// A shard as people write it.
#pragma once

#include <optional>
#include <string_view>

#include "latcrypt/paths.h"

namespace latcrypt::workflows {

// "I/N", with I from 1 to N.
std::optional<Shard> parse_shard(std::string_view text);

}  // namespace latcrypt::workflows
