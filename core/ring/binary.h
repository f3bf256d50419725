// Polynomials modulo 2 and x^Degree - 1, in constant time. Coefficients are 0 or 1, and 0 from
// Degree on.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "core/primitives/packing.h"
#include "core/ring/convolution.h"
#include "core/ring/modulus.h"

namespace latcrypt::ring {

// N coefficients, a bit each.
template <int N>
struct alignas(16) PackedBits {
  std::uint64_t words[N / 64];

  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(words); }
};

// The plain product. A processor that multiplies without carries has a twin.
template <int N>
void multiply_packed(Solo /*team*/, PackedBits<2 * N>& out, const PackedBits<N>& a,
                     const PackedBits<N>& b) {
  constexpr int words = N / 64;
  out = {};
  for (int bit = 63; bit >= 0; --bit) {  // Horner's rule within the words of `a`
    for (int w = 2 * words - 1; w > 0; --w) {
      out.words[w] = out.words[w] << 1 | out.words[w - 1] >> 63;
    }
    out.words[0] <<= 1;
    for (int i = 0; i < words; ++i) {
      const std::int64_t mask = ct::opaque(-static_cast<std::int32_t>(a.words[i] >> bit & 1));
      for (int j = 0; j < words; ++j) {
        out.words[i + j] ^= b.words[j] & static_cast<std::uint64_t>(mask);
      }
    }
  }
}

// out = a * b. It may be one of the inputs.
template <int Degree, class Team, int N>
LC_HD void multiply_mod_2(Team team, Share<Team, N>& out, const Share<Team, N>& a,
                          const Share<Team, N>& b) {
  multiply<1, 1, 1>(team, cyclic(Degree), out, a, b);
  team.template each<N>([&](At i) { out[i] &= 1; });
}

// One thread packs the bits.
template <int Degree, std::derived_from<Solo> Team, int N>
void multiply_mod_2(Team team, Share<Team, N>& out, const Share<Team, N>& a,
                    const Share<Team, N>& b) {
  constexpr int top = Degree / 64;  // the word that x^Degree falls in
  constexpr int shift = Degree % 64;
  static_assert(shift != 0 && Degree < N);
  outlined(team, [&] {
    PackedBits<N> x;
    PackedBits<N> y;
    PackedBits<2 * N> product;
    pack<1>(team, x.bytes(), a);
    pack<1>(team, y.bytes(), b);
    multiply_packed(team, product, x, y);
    for (int w = 0; w <= top; ++w) {
      const std::uint64_t* high = product.words + top + w;
      x.words[w] = product.words[w] ^ high[0] >> shift ^ high[1] << (64 - shift);
    }
    x.words[top] &= (std::uint64_t{1} << shift) - 1;
    unpack<1>(team, out, x.bytes());
  });
}

// The inverse modulo Phi = (x^Degree - 1) / (x - 1), which must be irreducible and not divide
// `poly`. It is the power 2^(Degree - 1) - 2, by Itoh and Tsujii's chain: squaring any number of
// times only moves coefficients.
template <int Degree, std::derived_from<Solo> Team, int N>
void invert_mod_2(Team team, Share<Team, N>& poly) {
  Share<Team, N> moved{};
  const auto raise = [&](std::int32_t power) {  // of 2, taken modulo Degree
    Share<Team, N> to;
    team.template each<N>([&](At i) {
      const std::int32_t place = centered<Degree>(team, i.index * power);
      to[i] = place + (ct::negative(place) & Degree);
    });
    for (int i = 0; i < Degree; ++i) {
      moved.slots[to.slots[i]] = poly.slots[i];
    }
  };
  const Share<Team, N> base = poly;
  std::int32_t power = 2;  // `poly` is base^(power - 1)
  for (int bit = std::bit_width(unsigned{Degree - 2}) - 2; bit >= 0; --bit) {
    raise(power);
    multiply_mod_2<Degree>(team, poly, moved, poly);
    power = reduce<Degree>(power * power);
    if (((Degree - 2) >> bit & 1) != 0) {
      raise(2);
      multiply_mod_2<Degree>(team, poly, moved, base);
      power = reduce<Degree>(2 * power);
    }
  }
  raise(2);
  poly = moved;
}

}  // namespace latcrypt::ring
