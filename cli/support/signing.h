// The context and pre-hash that signer and verifier must agree on.
#pragma once

#include "cli/support/command.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::cli {

inline constexpr std::size_t longest_context = 255;  // FIPS 204, Algorithm 2

namespace option {
inline constexpr Option context{"", "--context", "TEXT", "what the signature is for; 255 bytes"};
inline constexpr Option prehash{"", "--prehash", "sha256|sha512", "use HashML-DSA"};
}  // namespace option

// The context is a view into `arguments`. A mode that the algorithm lacks is a usage error.
Mode chosen_mode(const Arguments& arguments, const Algorithm& algorithm);

}  // namespace latcrypt::cli
