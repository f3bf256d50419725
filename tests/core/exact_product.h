// Products in Z_q[x] modulo a trinomial, by the definition, in 128-bit integers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/ring/convolution.h"

namespace latcrypt::test {

// In [0, q), for coefficients of any sign.
std::vector<std::int32_t> exact_product(ring::Quotient ring, std::uint32_t q,
                                        std::span<const std::int32_t> a,
                                        std::span<const std::int32_t> b);

}  // namespace latcrypt::test
