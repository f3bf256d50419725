// What both kinds of NTRU Prime do with polynomials modulo x^p - x - 1 (round 3, sections 2 and 3).
// Coefficients are centred. A function that returns faults gives this lane's, as any bits.
#pragma once

#include <cstdint>

#include "core/primitives/packing.h"
#include "core/primitives/sort.h"
#include "core/ring/convolution.h"
#include "core/ring/modulus.h"
#include "core/schemes/ntruprime/radix.h"

namespace latcrypt::ntruprime {

constexpr int hash_size = 32;
constexpr int sort_size = 1024;

template <int P, std::int32_t Q, int W>
struct Polys {
  static constexpr int p = P;
  static constexpr std::int32_t q = Q;
  static constexpr int w = W;
  static constexpr std::int32_t half = (Q - 1) / 2;  // a multiple of 3
  static constexpr int capacity = ring::capacity_for(P);
  static constexpr int degree = ring::degree_for(P);
  static constexpr int words_size = 4 * P;
  static constexpr int small_size = (P + 3) / 4;
  static constexpr int small_room = capacity / 4;

  template <class Team>
  using Poly = Share<Team, capacity>;
  using Field = Radix<P, Q, capacity>;
  using Rounded = Radix<P, (Q + 2) / 3, capacity>;

  template <class Team, class F>
  LC_HD static void fill(Team team, Poly<Team>& poly, F f) {
    team.template each<capacity>([&](At i) { poly[i] = f(i) & ct::less(i.index, P); });
  }

  // out = Scale * a * small, modulo Modulus. The coefficients of `small` are at most Bound in size.
  // `faults` is as for ring::multiply.
  template <std::int32_t Modulus, std::int32_t Scale = 1, std::int32_t Bound = 2, class Team>
  LC_HD static void multiply(Team team, Poly<Team>& out, const Poly<Team>& a,
                             const Poly<Team>& small, std::int32_t faults = 0) {
    outlined(team, [&] {
      ring::multiply<Modulus / 2, 2 * Bound>(team, ring::ntru_prime(P), out, a, small, faults);
      team.template each<capacity>(
          [&](At i) { out[i] = ring::centered<Modulus>(team, Scale * out[i]); });
    });
  }

  // 0 if it is short.
  template <class Team>
  LC_HD static std::int32_t excess_weight(Team team, const Poly<Team>& small) {
    return total<capacity>(team, [&](At i) { return small[i] & 1; }) - W;
  }

  // Sorts W signs and P - W zeros by the high bits of random words, which it overwrites.
  template <class Team>
  LC_HD static void make_short(Team team, Poly<Team>& out, Share<Team, sort_size>& words) {
    outlined(team, [&] {
      team.template each<sort_size>([&](At i) {
        const std::int32_t tagged = i.index < W ? words[i] & ~1 : (words[i] & ~2) | 1;
        words[i] = i.index < P ? tagged ^ INT32_MIN : INT32_MAX;  // the order is unsigned
      });
      sort(team, words);
      fill(team, out, [&](At i) { return (words[i] & 3) - 1; });
    });
  }

  // `random` is aligned.
  template <class Team>
  LC_HD static void sample_short(Team team, Poly<Team>& out, const std::uint8_t* random) {
    Share<Team, sort_size> words;
    fill_first<P>(team, words, 0,
                  [&](At i) { return load_word<std::int32_t>(random + 4 * i.index); });
    make_short(team, out, words);
  }

  // To an aligned place of small_room bytes.
  template <class Team>
  LC_HD static void encode_small(Team team, std::uint8_t* to, const Poly<Team>& small) {
    outlined(team, [&] {
      Poly<Team> digits;
      fill(team, digits, [&](At i) { return small[i] + 1; });
      pack<2>(team, to, digits);
      team.sync();
    });
  }

  // It reads small_room bytes.
  template <class Team>
  LC_HD static std::int32_t decode_small(Team team, Poly<Team>& small, const std::uint8_t* from) {
    std::int32_t faults = 0;
    unpack<2>(team, small, from);
    team.template each<capacity>([&](At i) {
      const std::int32_t used = ct::less(i.index, P);
      faults |=
          ((small[i] + 1) & 4 & used) | (small[i] & ~used & ct::less(i.index, 4 * small_size));
    });
    fill(team, small, [&](At i) { return small[i] - 1; });
    return faults;
  }

  // Rounds to multiples of 3. It overwrites the polynomial.
  template <class Team>
  LC_HD static void encode_rounded(Team team, std::uint8_t* to, Poly<Team>& poly) {
    team.template each<capacity>([&](At i) { poly[i] = (poly[i] + half + 1) * 21846 >> 16; });
    Rounded::encode(team, to, poly);
  }

  template <class Team>
  LC_HD static void decode_rounded(Team team, Poly<Team>& poly, const std::uint8_t* from) {
    Rounded::decode_vartime(team, poly, from, half / 3);
    team.template each<capacity>([&](At i) { poly[i] = 3 * poly[i] - half; });
  }
};

}  // namespace latcrypt::ntruprime
