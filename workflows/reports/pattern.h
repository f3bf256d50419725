// Puts the facts of a reason into the caller's own words for its cause.
#pragma once

#include <string>
#include <string_view>

#include "latcrypt/verdict.h"

namespace latcrypt::workflows::reports {

// {found}, {wanted}, {detail}, {hint} and {line} stand for those facts, and {error} for the
// system's words. Each is safe to show. {'found'} quotes a fact, and {found byte} counts it.
// {=found} is for one that the job has escaped already.
std::string fill_in(std::string_view pattern, const Reason& reason);

}  // namespace latcrypt::workflows::reports
