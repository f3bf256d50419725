// Every team's multiplier, sorting, AES and inversion against plain definitions.
#ifndef LATCRYPT_MULTIPLIER_TEST_ONCE
#define LATCRYPT_MULTIPLIER_TEST_ONCE

#include <cmath>
#include <vector>

#include "core/ring/binary.h"
#include "core/ring/convolution.h"
#include "core/ring/inverse.h"
#include "cuda/warp/aes.h"
#include "cuda/warp/sort.h"
#include "cuda/warp/toeplitz.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {

using Numbers = std::vector<std::int32_t>;

template <int N, std::int32_t BoundA, std::int32_t BoundB>
struct Multiplying {
  ring::Quotient ring;
  Numbers a = Numbers(N);
  Numbers b = Numbers(N);

  template <class Team>
  void operator()(Team team) {
    Share<Team, N> x;
    Share<Team, N> y;
    load(team, x, a.data());
    load(team, y, b.data());
    ring::multiply<BoundA, BoundB>(team, ring, x, x, y);
    save(team, a.data(), x);
  }
};

// Leaves the product in `a`. One thread also inverts `b`.
template <int Degree>
struct ModuloTwo {
  static constexpr int capacity = ring::capacity_for(Degree);
  Numbers a = Numbers(capacity);
  Numbers b = Numbers(capacity);
  Numbers inverse{};

  template <class Team>
  void operator()(Team team) {
    Share<Team, capacity> x;
    Share<Team, capacity> y;
    load(team, x, a.data());
    load(team, y, b.data());
    ring::multiply_mod_2<Degree>(team, x, x, y);
    save(team, a.data(), x);
    if constexpr (Team::size == 1) {
      ring::invert_mod_2<Degree>(team, y);
      inverse.assign(y.slots, y.slots + capacity);
    }
  }
};

template <int N>
struct Sorting {
  Numbers values;

  template <class Team>
  void operator()(Team team) {
    Share<Team, N> share;
    load(team, share, values.data());
    sort(team, share);
    save(team, values.data(), share);
  }
};

struct Expanding {
  static constexpr int count = 1021;
  Bytes key;
  Numbers words = Numbers(1024);

  template <class Team>
  void operator()(Team team) {
    Share<Team, 1024> share;
    expand_with_aes(team, share, count, key.data());
    save(team, words.data(), share);
  }
};

struct Inverting {
  static constexpr int p = 67;
  static constexpr std::int32_t q = 5167;
  std::vector<std::int16_t> poly;
  ring::InverseScratch<p> scratch{};

  template <class Team>
  void operator()(Team team) {
    ring::invert<q>(
        team, poly.data(), [](int i) { return i < 2 ? -1 : 0; }, scratch);
  }
};

}  // namespace latcrypt::test
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/core/multiplier_test.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/binary-inl.h"
#include "core/simd/sort-inl.h"
#include "core/simd/toeplitz-inl.h"
#include "tests/core/teams-inl.h"

#if HWY_ONCE
namespace latcrypt::simd {
namespace {

using test::Numbers;

// Modulo 2^32, with as many coefficients as `a` has.
Numbers schoolbook(ring::Quotient ring, const Numbers& a, const Numbers& b) {
  const auto n = static_cast<std::size_t>(ring.n);
  const auto wrap = [](std::int32_t value) { return static_cast<std::uint32_t>(value); };
  std::vector<std::uint32_t> c(2 * n);
  for (std::size_t i = 0; i < n * n; ++i) {
    c[i / n + i % n] += wrap(a[i / n]) * wrap(b[i % n]);
  }
  for (std::size_t k = 2 * n - 2; k >= n; --k) {
    c[k - n] += wrap(ring.constant) * c[k];
    c[k - n + 1] += wrap(ring.linear) * c[k];
  }
  c.resize(n);
  c.resize(a.size());
  return {c.begin(), c.end()};
}

// Round 0 is all at the bound and round 1 all at its negative. Then come random signs at full size,
// and random values.
void draw(Numbers& poly, int n, std::int32_t bound, unsigned round, std::mt19937& random) {
  std::generate_n(poly.begin(), n, [&] {
    const bool negative = round < 2 ? round == 1 : random() % 2 == 0;
    return (round < 3 ? bound : std::uniform_int_distribution(0, bound)(random)) *
           (negative ? -1 : 1);
  });
}

template <int N, std::int32_t BoundA, std::int32_t BoundB>
void check_products(std::initializer_list<int> sizes, int degree = ring::degree_for(N)) {
  std::mt19937 random(N);
  for (const int n : sizes) {
    for (const ring::Quotient ring : {ring::cyclic(n), ring::negacyclic(n), ring::ntru_prime(n)}) {
      for (unsigned round = 0; round < 4; ++round) {
        test::Multiplying<N, BoundA, BoundB> trial{ring};
        draw(trial.a, n, BoundA, round, random);
        draw(trial.b, n, BoundB / (1 + ring.linear), round, random);
        const Numbers product = schoolbook(ring, trial.a, trial.b);
        on_every_team(trial, degree, [&](const auto& done) {
          EXPECT_TRUE(done.a == product) << "n " << n << ", feedback " << ring.constant << " "
                                         << ring.linear << ", round " << round;
        });
      }
    }
  }
}

TEST(Multiplier, IsExactInEachRingAtTheSchemesSizes) {
  check_products<256, 8192, 127>({256});
  check_products<768, 2583, 4>({653, 677, 761});
  check_products<896, 4102, 4096>({821, 896});
}

TEST(Multiplier, IsExactForSmallRingsAndAtTheEdgesOfItsDigits) {
  check_products<128, 127, 127>({2, 3, 17, 18, 113, 114, 127, 128});
  check_products<128, 128, 32639>({101});
  check_products<128, 32767, 32640>({101}, 512);
  check_products<128, 32768, INT32_MAX>({101}, 512);
  check_products<128, INT32_MAX, 8355712>({101}, 512);
}

// The sizes take each shape of Karatsuba's recursion, the last two as deep as a byte can go.
TEST(Multiplier, IsExactForOperandsThatFitBytes) {
  check_products<384, 15, 15>({2, 63, 64, 65, 192, 193, 257, 320, 384});
  check_products<768, 1, 4>({509, 639, 761, 768});
  check_products<2048, 15, 15>({1536, 2048}, 2048 + 128);
}

// 145 terms of 225 fit 16 bits, and 146 do not.
TEST(Multiplier, IsExactWhereSumsOfBytesOutgrowSixteenBits) {
  check_products<384, 15, 15>({145, 146});
  check_products<2048, 15, 1>({1281, 2048}, 2048 + 128);
}

template <int Degree>
void check_modulo_two() {
  std::mt19937 random(Degree);
  const auto product_of = [](const Numbers& a, const Numbers& b) {
    Numbers product = schoolbook(ring::cyclic(Degree), a, b);
    std::ranges::for_each(product, [](std::int32_t& term) { term &= 1; });
    return product;
  };
  for (int round = 0; round < 4; ++round) {
    test::ModuloTwo<Degree> trial;
    const auto bit = [&] { return round == 0 ? 1 : static_cast<std::int32_t>(random() % 2); };
    std::generate_n(trial.a.begin(), Degree, bit);
    std::generate_n(trial.b.begin() + 1, Degree - 1, bit);
    const Numbers product = product_of(trial.a, trial.b);
    on_every_team(trial, ring::degree_for(Degree), [&](const auto& done) {
      EXPECT_TRUE(done.a == product) << Degree << ", round " << round;
      if (!done.inverse.empty()) {
        Numbers multiple_of_phi = product_of(trial.b, done.inverse);
        multiple_of_phi[0] ^= 1;
        EXPECT_EQ(std::count(multiple_of_phi.begin(), multiple_of_phi.begin() + Degree,
                             multiple_of_phi[0]),
                  Degree);
      }
    });
  }
}

TEST(Multiplier, MultipliesAndInvertsModuloTwo) {
  check_modulo_two<11>();
  check_modulo_two<509>();
  check_modulo_two<821>();
}

template <int N>
void check_sorting() {
  std::mt19937 random(N);
  const Numbers few{INT32_MIN, INT32_MIN + 1, -1, 0, 1, INT32_MAX};
  for (int round = 0; round < 6; ++round) {
    Numbers values(N);
    std::ranges::generate(values, [&] {
      return round % 2 == 0 ? static_cast<std::int32_t>(random()) : few[random() % few.size()];
    });
    const test::Sorting<N> trial{values};
    std::ranges::sort(values);
    on_every_team(trial, N, [&](const auto& done) { EXPECT_TRUE(done.values == values); });
  }
}

TEST(Sorting, AgreesWithTheStandardLibrary) {
  check_sorting<512>();
  check_sorting<1024>();
}

TEST(Aes, TheWarpsStreamIsLibcryptos) {
  for (std::size_t seed = 0; seed < 3; ++seed) {
    const test::Expanding trial{test::seeded_bytes(32, seed)};
    Numbers stream(trial.words.size());
    aes256_stream(stream.data(), test::Expanding::count, trial.key.data());
    on_every_team(trial, 1024, [&](const auto& done) { EXPECT_TRUE(done.words == stream); });
  }
}

template <class Poly>
bool are_inverses(ring::Quotient ring, std::int32_t q, const Poly& a, const Poly& b) {
  Numbers product = schoolbook(ring, {a.begin(), a.end()}, {b.begin(), b.end()});
  --product[0];
  return std::ranges::all_of(product, [&](std::int32_t value) { return value % q == 0; });
}

TEST(Inverse, ModuloAPrimeOnEveryTeam) {
  using test::Inverting;
  std::mt19937 random(1);
  for (unsigned round = 0; round < 6; ++round) {
    Numbers poly(Inverting::p);
    draw(poly, Inverting::p, round == 5 ? 1 : Inverting::q / 2, round, random);
    const Inverting trial{{poly.begin(), poly.end()}};
    on_every_team(trial, 256, [&](const Inverting& done) {
      EXPECT_TRUE(are_inverses(ring::ntru_prime(Inverting::p), Inverting::q, trial.poly, done.poly))
          << round;
    });
  }
}

// Over the whole ring, whose number of units follows from the degrees of its modulus's factors.
template <int Prime, int Degree>
int count_units(ring::Quotient ring) {
  int units = 0;
  std::vector<std::int8_t> poly(Degree);
  for (int code = 0; code < std::pow(Prime, Degree); ++code) {
    int rest = code;
    for (std::int8_t& term : poly) {
      term = static_cast<std::int8_t>((rest % Prime + 1) % 3 - 1);
      rest /= Prime;
    }
    std::vector<std::int8_t> inverse = poly;
    const bool claimed = ring::invert_sliced<Prime, Degree>(inverse.data(), [&](int i) {
                           return i == 0 ? -ring.constant : (i == 1 ? -ring.linear : 0);
                         }) == 0;
    EXPECT_EQ(claimed, are_inverses(ring, Prime, poly, inverse)) << code;
    units += claimed ? 1 : 0;
  }
  return units;
}

TEST(Inverse, ModuloTwoAndThreeFindsExactlyTheUnits) {
  EXPECT_EQ((count_units<2, 7>(ring::cyclic(7))), 1 * 7 * 7);
  EXPECT_EQ((count_units<3, 5>(ring::cyclic(5))), 2 * 80);
  EXPECT_EQ((count_units<3, 3>(ring::ntru_prime(3))), 26);
}

}  // namespace
}  // namespace latcrypt::simd
#endif
