// The centred binomial distribution (FIPS 203, Algorithm 8).
#pragma once

#include <cstdint>

#include "core/primitives/packing.h"

namespace latcrypt {

// Each coefficient is the sum of Eta bits, less the sum of the next Eta.
template <int Eta, class Team, int N>
LC_HD void sample_binomial(Team team, Share<Team, N>& poly, const std::uint8_t* bytes) {
  unpack<2 * Eta>(team, poly, bytes);
  team.template each<N>([&](At i) {
    std::int32_t sums = 0;  // both at once, each in Eta bits
    LC_UNROLL
    for (int bit = 0; bit < Eta; ++bit) {
      sums += poly[i] >> bit & (1 << Eta | 1);
    }
    poly[i] = (sums & ((1 << Eta) - 1)) - (sums >> Eta);
  });
}

}  // namespace latcrypt
