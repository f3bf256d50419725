// Sharing out the limit on open files among workers.
#pragma once

#include <cstddef>

namespace latcrypt::workflows {

// How many of `wanted` workers fit within the limit.
unsigned workers_within_file_limit(unsigned wanted);

// How many files each of that many workers may keep open, with room for two more in passing.
std::size_t files_for_each(unsigned workers);

}  // namespace latcrypt::workflows
