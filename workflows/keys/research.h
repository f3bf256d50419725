// The parameter sets that are not for real use.
#pragma once

#include <optional>
#include <string>

#include "latcrypt/latcrypt.h"

namespace latcrypt::workflows {

// Why no key of this set may be made without --allow-research, or nothing if one may.
std::optional<std::string> research_objection(const Algorithm& algorithm);

// Once for each such set, from any thread.
void warn_if_research(const Algorithm& algorithm);

}  // namespace latcrypt::workflows
