// Signing files into one manifest, and verifying them against it.
#pragma once

#include "cli/options/command.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option strict{"", "--strict", "", "fail on files that the manifest lacks"};
}  // namespace option

Outcome sign_manifest(const Arguments& arguments);
Outcome verify_manifest(const Arguments& arguments);

}  // namespace latcrypt::cli
