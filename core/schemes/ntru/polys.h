// NTRU's arithmetic, encodings and samplers (round 3, sections 1.8 to 1.10). Phi is the polynomial
// (x^n - 1) / (x - 1). A function that returns faults gives this lane's, as any bits.
#pragma once

#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/packing.h"
#include "core/primitives/sort.h"
#include "core/ring/modulus.h"
#include "core/schemes/ntru/params.h"

namespace latcrypt::ntru {

// Bounds on the size of coefficients: those that are modulo q, and all others.
template <class P>
constexpr std::int32_t large = P::q / 2;
constexpr std::int32_t small = 6;

template <class P, class Team>
struct Polys {
  using Poly = ntru::Poly<P, Team>;
  static constexpr int n = P::n;
  static constexpr int capacity = P::capacity;

  Team team;

  // poly[i] = f(i) below `count`, and 0 from there on.
  template <class F>
  LC_HD void fill(Poly& poly, int count, F f) const {
    team.template each<capacity>([&](At i) { poly[i] = f(i) & ct::less(i.index, count); });
  }

  // out = a * b modulo q and x^n - 1.
  template <std::int32_t BoundA, std::int32_t BoundB>
  LC_HD void multiply(Poly& out, const Poly& a, const Poly& b) const {
    ring::multiply<BoundA, BoundB, P::log_q>(team, ring::cyclic(n), out, a, b);
    team.template each<capacity>([&](At i) { out[i] = ring::centered<P::q>(out[i]); });
  }

  // Modulo Q and Phi.
  template <std::int32_t Q>
  LC_HD void reduce(Poly& poly) const {
    outlined(team, [&] {
      const std::int32_t last = coefficient(team, poly, n - 1);
      fill(poly, n - 1, [&](At i) { return ring::centered<Q>(team, poly[i] - last); });
    });
  }

  // And modulo Phi.
  LC_HD void multiply_mod_3(Poly& out, const Poly& a, const Poly& b) const {
    ring::multiply<small, small>(team, ring::cyclic(n), out, a, b);
    reduce<3>(out);
  }

  LC_HD void times_x_minus_1(Poly& poly) const {
    Poly shifted;
    ring::rotate(team, n, shifted, poly);
    team.template each<capacity>([&](At i) { poly[i] = shifted[i] - poly[i]; });
  }

  // Section 1.9.3. In HRSS it is (x - 1) (m / (x - 1) mod (3, Phi)), and (x - 1) sum(i x^i) = n mod
  // Phi. One thread divides by running sums, once a multiple of Phi has made the total 0.
  LC_HD void lift(Poly& m) const {
    if constexpr (!P::hps && Team::size == 1) {
      const std::int32_t mean =
          ring::centered<3>(n * total<capacity>(team, [&](At i) { return m[i]; }));
      for (int i = 1; i < n; ++i) {
        m.slots[i] += m.slots[i - 1];
      }
      fill(m, n - 1, [&](At i) { return ring::centered<3>(team, (i.index + 1) * mean - m[i]); });
      times_x_minus_1(m);
    } else if constexpr (!P::hps) {
      Poly inverse;
      fill(inverse, n, [](At i) { return ring::centered<3>(i.index * n); });
      multiply_mod_3(m, m, inverse);
      times_x_minus_1(m);
    }
  }

  // From an inverse modulo 2 and Phi to one modulo q, by Newton's method.
  LC_HD void refine_inverse(Poly& inverse, const std::int16_t* of) const {
    LC_ROLLED
    for (int bits = 1; bits < P::log_q; bits *= 2) {
      Poly error;
      load(team, error, of);
      multiply<large<P>, large<P>>(error, error, inverse);
      team.template each<capacity>([&](At i) { error[i] = (2 & ct::less(i.index, 1)) - error[i]; });
      multiply<large<P> + 2, large<P>>(inverse, error, inverse);
    }
  }

  // ---- Encodings ----

  LC_HD void pack_trits(std::uint8_t* to, const Poly& poly) const {
    LC_BOUND(bound::below(poly.slots, 2));
    outlined(team, [&] {
      Board<Team, capacity> digits{team};
      team.template each<capacity>(
          [&](At i) { digits[i.index] = poly[i] + (ct::negative(poly[i]) & 3); });
      team.sync();
      spread(team, P::trits_size, [&](int byte) {
        std::int32_t value = 0;
        LC_UNROLL
        for (int i = 4; i >= 0; --i) {
          value = 3 * value + digits[5 * byte + i];
        }
        to[byte] = static_cast<std::uint8_t>(value);
      });
    });
  }

  // 2^16 over the power of 3 that a trit is worth in its byte, rounded up.
  LC_HD static constexpr std::int32_t trit_reciprocal(int index) {
    const int place = index % 5;
    return place < 2 ? (place == 0 ? 65536 : 21846)
                     : (place == 2 ? 7282 : (place == 3 ? 2428 : 810));
  }

  // Each trit's byte over that power. One thread first repeats each byte, which vectorizes.
  LC_HD void divide_bytes(Poly& poly, const std::uint8_t* from) const {
    if constexpr (Team::size == 1) {
      static constexpr auto reciprocals = [] {
        Stored<capacity> table{};
        for (int i = 0; i < n - 1; ++i) {
          table.values[i] = trit_reciprocal(i);
        }
        return table;
      }();
      std::uint8_t repeated[capacity + 8] = {};
      for (int byte = 0; byte < P::trits_size; ++byte) {
        store_word(repeated + 5 * byte, from[byte] * std::uint64_t{0x0101010101010101});
      }
      team.template each<capacity>(
          [&](At i) { poly[i] = repeated[i.index] * reciprocals[i] >> 16; });
    } else {
      fill_first<n - 1>(team, poly, 0,
                        [&](At i) { return from[i.index / 5] * trit_reciprocal(i.index) >> 16; });
    }
  }

  // The faults are bytes too large for their trits.
  LC_HD std::int32_t unpack_trits(Poly& poly, const std::uint8_t* from) const {
    divide_bytes(poly, from);
    std::int32_t faults = ct::less(2, coefficient(team, poly, n - 2));
    spread(team, P::trits_size, [&](int byte) { faults |= ct::less(242, from[byte]); });
    team.template each<capacity>([&](At i) { poly[i] = ring::centered<3>(team, poly[i]); });
    return faults;
  }

  // To an aligned place of packed_room bytes. It overwrites the polynomial.
  LC_HD void pack_mod_q(std::uint8_t* to, Poly& poly) const {
    outlined(team, [&] {
      fill(poly, n - 1, [&](At i) { return ring::reduce<P::q>(poly[i]); });
      pack<P::log_q>(team, to, poly);
      team.sync();
    });
  }

  // From packed_room bytes that end in zeros. The faults are spare bits.
  LC_HD std::int32_t unpack_mod_q(Poly& poly, const std::uint8_t* from) const {
    std::int32_t faults = 0;
    unpack<P::log_q>(team, poly, from);
    team.template each<capacity>([&](At i) { faults |= poly[i] & ~ct::less(i.index, n - 1); });
    fill(poly, n - 1, [&](At i) { return ring::centered<P::q>(poly[i]); });
    return faults;
  }

  // For a polynomial whose coefficients sum to 0.
  LC_HD std::int32_t unpack_sum_zero(Poly& poly, const std::uint8_t* from) const {
    const std::int32_t faults = unpack_mod_q(poly, from);
    const std::int32_t last =
        ring::centered<P::q>(-total<capacity>(team, [&](At i) { return poly[i]; }));
    team.template each<capacity>([&](At i) { poly[i] = i.index == n - 1 ? last : poly[i]; });
    return faults;
  }

  // ---- Samplers. `random` is aligned, and ends in a whole word. ----

  LC_HD void sample_ternary(Poly& poly, const std::uint8_t* bytes) const {
    fill_first<n - 1>(team, poly, 0, [&](At i) { return ring::centered<3>(team, bytes[i.index]); });
  }

  // Flips the even terms if neighbours would correlate negatively.
  LC_HD void correlate(Poly& poly) const {
    Poly shifted;
    ring::rotate(team, n, shifted, poly);
    const std::int32_t flip =
        ct::negative(total<capacity>(team, [&](At i) { return poly[i] * shifted[i]; }));
    team.template each<capacity>([&](At i) { poly[i] -= 2 * poly[i] & flip & (i.index % 2 - 1); });
  }

  // Fields of 30 bits, as the high bits of words. Each 16 fill 15 words, so one thread finds field
  // k of them in words k - 1 and k, which vectorizes.
  template <int Size>
  LC_HD static void read_fields(Share<Team, Size>& fields, const std::uint8_t* from) {
    const auto read = [&](int group, int count) {
      LC_HOST_ROLLED
      for (int k = 0; k < count; ++k) {
        const std::uint8_t* word = from + 4 * (15 * group + k);
        const std::uint32_t low = load_word<std::uint32_t>(word - 4) >> 2 >> (30 - 2 * k);
        fields.slots[16 * group + k] =
            static_cast<std::int32_t>((load_word<std::uint32_t>(word) << 2 * k | low) << 2);
      }
    };
    for (int group = 0; group < (n - 1) / 16; ++group) {
      read(group, 16);
    }
    read((n - 1) / 16, (n - 1) % 16);
  }

  // Sorts the trits by 30 random bits each.
  LC_HD void sample_fixed_type(Poly& poly, const std::uint8_t* random) const {
    outlined(team, [&] {
      constexpr int size = capacity <= 512 ? 512 : 1024;
      Share<Team, size> tagged;
      const auto trit = [](At i) {
        return i.index < P::weight / 2 ? 1 : (i.index < P::weight ? 2 : 0);
      };
      if constexpr (Team::size == 1) {
        read_fields(tagged, random + n - 1);
        fill_first<n - 1>(team, tagged, INT32_MAX, [&](At i) { return tagged[i] | trit(i); });
      } else {
        fill_first<n - 1>(team, tagged, INT32_MAX, [&](At i) {
          const int bit = 8 * (n - 1) + 30 * i.index;
          const std::uint8_t* word = random + bit / 32 * 4;
          const std::uint64_t both = load_word<std::uint32_t>(word) |
                                     std::uint64_t{load_word<std::uint32_t>(word + 4)} << 32;
          return static_cast<std::int32_t>(both >> bit % 32 << 2) | trit(i);
        });
      }
      sort(team, tagged);
      fill(poly, n - 1, [&](At i) { return (tagged[i] & 1) - (tagged[i] >> 1 & 1); });
    });
  }

  // The second polynomial of a pair: g or m.
  LC_HD void sample_second(Poly& poly, const std::uint8_t* random) const {
    if constexpr (P::hps) {
      sample_fixed_type(poly, random);
    } else {
      sample_ternary(poly, random + n - 1);
    }
  }
};

}  // namespace latcrypt::ntru
