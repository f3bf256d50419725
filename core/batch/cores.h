// How many threads this process can keep busy.
#pragma once

#include <string>

#include "latcrypt/cpu.h"

namespace latcrypt::detail {

// The tightest CPU quota of the process's cgroups and their ancestors, in cores, rounded up. It is
// `most` if none is tighter. Tests put their own /proc and /sys under `root`.
unsigned cores_within_quota(unsigned most, const std::string& root = "");

}  // namespace latcrypt::detail
