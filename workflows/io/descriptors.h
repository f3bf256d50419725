// Sharing out the limit on open files among workers.
#pragma once

#include <cstddef>

namespace latcrypt::workflows {

// Raises the limit as far as it may go, and says how many of `wanted` workers fit within it.
unsigned workers_within_file_limit(unsigned wanted);

// How many files each of that many workers may keep open, with room for two more in passing.
std::size_t files_for_each(unsigned workers);

}  // namespace latcrypt::workflows
