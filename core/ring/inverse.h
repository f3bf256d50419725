// Inverses of polynomials modulo a prime and a monic polynomial, in constant time, by the division
// steps of Bernstein and Yang ("Fast constant-time gcd computation and modular inversion", 2019).
//
// f and g start as the modulus and the input, reversed. Each of 2 * degree - 1 steps may swap them,
// then cancels g's constant term and divides g by x. v and r follow along, and v ends as the
// inverse, reversed and times f's constant term.
#pragma once

#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/team.h"
#include "core/ring/field.h"
#include "core/ring/modulus.h"

namespace latcrypt::ring {

// Whether this step swaps, as a mask. It updates delta, which ends at 0 if there is an inverse.
LC_HD std::int32_t decide_step(std::int32_t& delta, std::int32_t g0_is_nonzero) {
  const std::int32_t swap = ct::opaque(ct::negative(-delta) & g0_is_nonzero);
  delta = (delta ^ swap) - swap + 1;
  return swap;
}

// 64 coefficients modulo 2 or 3, a bit of each in each word. `negative` is 0 where `nonzero` is.
template <int Prime>
struct Sliced {
  std::uint64_t nonzero;
  std::uint64_t negative;

  // The lowest coefficient, in all 64 places.
  [[nodiscard]] LC_HD Sliced lowest() const { return {0 - (nonzero & 1), 0 - (negative & 1)}; }

  [[nodiscard]] LC_HD Sliced times(Sliced y) const {
    const std::uint64_t both = nonzero & y.nonzero;
    return {both, Prime == 2 ? 0 : (negative ^ y.negative) & both};
  }

  [[nodiscard]] LC_HD Sliced minus(Sliced y) const {
    const std::uint64_t one = nonzero ^ y.nonzero;
    if constexpr (Prime == 2) {
      return {one, 0};
    } else {
      const std::uint64_t opposite = nonzero & y.nonzero & (negative ^ y.negative);  // x + x = -x
      return {one | opposite,
              (one & (negative ^ y.negative ^ y.nonzero)) | (opposite & y.negative)};
    }
  }

  [[nodiscard]] LC_HD Sliced or_else(std::uint64_t mask, Sliced y) const {
    return {nonzero ^ (mask & (nonzero ^ y.nonzero)), negative ^ (mask & (negative ^ y.negative))};
  }
};

// A polynomial of Sliced words, with a word of zeros on each side.
template <int Prime, int Words>
struct SlicedPoly {
  std::uint64_t nonzero[Words + 2];
  std::uint64_t negative[Words + 2];

  [[nodiscard]] LC_HD Sliced<Prime> word(int w) const {
    return {nonzero[w + 1], Prime == 2 ? 0 : negative[w + 1]};
  }

  LC_HD void set_word(int w, Sliced<Prime> value) {
    nonzero[w + 1] = value.nonzero;
    if constexpr (Prime != 2) {
      negative[w + 1] = value.negative;
    }
  }

  // 64 coefficients from number 64 w + shift on.
  [[nodiscard]] LC_HD Sliced<Prime> window(int w, int shift) const {
    LC_BOUND(bound::in(shift, 1, 64));
    const Sliced<Prime> low = word(w);
    const Sliced<Prime> high = word(w + 1);
    return {low.nonzero >> shift | high.nonzero << (64 - shift),
            low.negative >> shift | high.negative << (64 - shift)};
  }

  // At a place that holds 0.
  LC_HD void add(int i, std::int32_t value) {
    LC_BOUND(bound::below(value, 2));
    nonzero[i / 64 + 1] |= static_cast<std::uint64_t>(value & 1) << (i % 64);
    negative[i / 64 + 1] |= static_cast<std::uint64_t>(value >> 1 & 1) << (i % 64);
  }
};

// One thread's work, modulo 2 or 3. Coefficients are -1, 0 or 1. modulus(i) gives those of the
// modulus below Degree, and `poly` has Degree of them, which the inverse replaces. Returns a mask
// of whether there is none.
template <int Prime, int Degree, class ModulusTerms>
LC_HD std::int32_t invert_sliced(std::int8_t* poly, ModulusTerms modulus) {
  constexpr int words = Degree / 64 + 1;
  using Poly = SlicedPoly<Prime, words>;
  Poly f{};
  Poly r{};
  Poly g[2] = {};  // the shifts by x go from one to the other
  Poly v[2] = {};
  f.add(0, 1);
  r.add(0, 1);
  LC_ROLLED
  for (int i = 0; i < Degree; ++i) {
    f.add(Degree - i, modulus(i));
    g[0].add(Degree - 1 - i, poly[i]);
  }
  std::int32_t delta = 1;
  LC_ROLLED
  for (int step = 0; step < 2 * Degree - 1; ++step) {
    const Sliced<Prime> g0 = g[0].word(0).lowest();
    const Sliced<Prime> ratio = g0.times(f.word(0).lowest());  // a unit is its own inverse
    const auto swap = static_cast<std::uint64_t>(
        std::int64_t{decide_step(delta, static_cast<std::int32_t>(g0.nonzero))});
    LC_ROLLED
    for (int w = 0; w < words; ++w) {
      v[1].set_word(w, v[0].window(w - 1, 63));
    }
    const auto combine = [&](Poly& first_out, const Poly& first, Poly& second_out,
                             const Poly& second) {
      LC_ROLLED
      for (int w = 0; w < words; ++w) {
        const Sliced<Prime> kept = first.word(w).or_else(swap, second.word(w));
        const Sliced<Prime> other = second.word(w).or_else(swap, first.word(w));
        first_out.set_word(w, kept);
        second_out.set_word(w, other.minus(kept.times(ratio)));
      }
    };
    combine(f, f, g[1], g[0]);
    combine(v[0], v[1], r, r);
    LC_ROLLED
    for (int w = 0; w < words; ++w) {
      g[0].set_word(w, g[1].window(w, 1));
    }
  }
  LC_ROLLED
  for (int i = 0; i < Degree; ++i) {
    const Sliced<Prime> word = v[0].word(i / 64).times(f.word(0).lowest());
    poly[Degree - 1 - i] = static_cast<std::int8_t>((word.nonzero >> (i % 64) & 1) -
                                                    2 * (word.negative >> (i % 64) & 1));
  }
  return ct::negative(delta | -delta);
}

// The memory of `invert`. g and v slide through theirs, so that a shift by x moves nothing.
template <int Degree>
struct alignas(64) InverseScratch {
  static constexpr int size = (Degree + 64) / 64 * 64;

  std::int16_t f[size];
  std::int16_t r[size];
  std::int16_t g[3 * size];
  std::int16_t v[3 * size];
};

// A factor for Montgomery multiplication in 16 bits, which compilers vectorize.
template <std::int32_t Q>
struct ShortFactor {
  std::int16_t value;
  std::int16_t scaled;  // by 1 / Q, modulo 2^16

  LC_HD explicit ShortFactor(std::int32_t factor)
      : value(static_cast<std::int16_t>(factor)),
        scaled(static_cast<std::int16_t>(static_cast<std::uint32_t>(factor) * q_inverse)) {}

  // x * value / 2^16 mod Q.
  [[nodiscard]] LC_HD std::int16_t times(std::int16_t x) const {
    const auto high = [](std::int16_t a, std::int16_t b) {
      return static_cast<std::int16_t>(a * b >> 16);
    };
    return static_cast<std::int16_t>(high(x, value) -
                                     high(static_cast<std::int16_t>(x * scaled), Q));
  }

 private:
  static constexpr std::uint32_t q_inverse = inverse_mod_word(Q);
};

// A team's work, modulo an odd prime Q below 2^13. `poly` is as
// above, with coefficients in [-Q/2, Q/2]. It must have an inverse.
template <std::int32_t Q, int Degree, class Team, class ModulusTerms>
LC_HD void invert(Team team, std::int16_t* poly, ModulusTerms modulus,
                  InverseScratch<Degree>& scratch) {
  constexpr int size = InverseScratch<Degree>::size;
  const auto narrow = [](std::int32_t x) { return static_cast<std::int16_t>(x); };
  std::int16_t* g = scratch.g;
  std::int16_t* v = scratch.v + 2 * size;
  spread(team, 3 * size, [&](int i) {
    g[i] = i < Degree ? poly[Degree - 1 - i] : narrow(0);
    LC_BOUND(bound::below(g[i], Q / 2 + 1));
    scratch.v[i] = 0;
    if (i < size) {
      scratch.f[i] = narrow(i == 0 ? 1 : (i <= Degree ? modulus(Degree - i) : 0));
      scratch.r[i] = narrow(i == 0 ? 1 : 0);
    }
  });
  std::int32_t delta = 1;
  LC_ROLLED
  for (int step = 0; step < 2 * Degree - 1; ++step) {
    const std::int32_t first = centered<Q>(scratch.f[0]);
    const std::int32_t second = centered<Q>(g[0]);
    team.sync();
    const std::int16_t swap = narrow(decide_step(delta, ct::negative(second | -second)));
    const ShortFactor<Q> f0(ct::select(swap, second, first));
    const ShortFactor<Q> g0(ct::select(swap, first, second));
    // Both pairs take the same stray factor of 2^-16, and stay below 1.2 Q in size.
    const auto combine = [&](std::int16_t* __restrict a, std::int16_t* __restrict b, int count) {
      spread(team, count < size ? (count + 63) / 64 * 64 : size, [&](int i) {
        const std::int16_t change = narrow(swap & (a[i] ^ b[i]));
        a[i] = narrow(a[i] ^ change);
        b[i] = narrow(f0.times(narrow(b[i] ^ change)) - g0.times(a[i]));
        LC_BOUND(bound::below(b[i], Q + Q / 5));
      });
    };
    combine(scratch.f, g++, 2 * Degree - step);  // higher terms never reach the constant one
    combine(--v, scratch.r, step + 2);
  }
  const std::int32_t f0 = reduce<Q>(scratch.f[0]);
  std::int32_t scale = 1;  // ends as f0^(Q - 2)
  LC_ROLLED
  for (int bit = 12; bit >= 0; --bit) {
    scale = reduce<Q>(reduce<Q>(scale * scale) * (((Q - 2) >> bit & 1) != 0 ? f0 : 1));
  }
  spread(team, Degree, [&](int i) { poly[i] = narrow(centered<Q>(scale * v[Degree - 1 - i])); });
}

// Montgomery's trick: `count` inverses, at least one, for the price of one and three products each.
// It is serial, so it suits one thread that has a whole chunk. `units` provides:
//   unit(i), place(i)                  arrays of N coefficients. The inverse ends up in the second.
//   scale(team, poly, unit), multiply(team, poly, other)    products in place
//   invert_in_place(team, i)
template <int N, class Team, class Units>
LC_HD void invert_together(Team team, std::uint32_t count, const Units& units) {
  static_assert(Team::size == 1);
  Share<Team, N> running;
  Share<Team, N> other;
  load(team, running, units.unit(0));
  save(team, units.place(0), running);
  for (std::uint32_t i = 1; i < count; ++i) {
    load(team, other, units.unit(i));
    units.scale(team, running, other);
    save(team, units.place(i), running);
  }
  units.invert_in_place(team, count - 1);
  load(team, running, units.place(count - 1));
  for (std::uint32_t i = count - 1; i > 0; --i) {
    load(team, other, units.place(i - 1));
    units.multiply(team, other, running);
    save(team, units.place(i), other);
    load(team, other, units.unit(i));
    units.scale(team, running, other);
  }
  save(team, units.place(0), running);
}

}  // namespace latcrypt::ring
