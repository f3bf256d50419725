// NTRU's check of a secret key on every team, with keys that are made from a chosen g.
#ifndef LATCRYPT_NTRU_KEY_TEST_ONCE
#define LATCRYPT_NTRU_KEY_TEST_ONCE

#include <array>
#include <random>

#include "core/ring/inverse.h"
#include "core/schemes/ntru/key_check.h"
#include "cuda/warp/toeplitz.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {

template <class P>
struct CheckingKey {
  ntru::PreparedSecret<P> key{};
  std::array<std::int8_t, P::capacity> h_mod_2{};
  bool refused = false;

  template <class Team>
  void operator()(Team team) {
    const bool faulty = team.any(ntru::secret_key_faults(team, key, h_mod_2.data()));
    if (team.lane() == 0) {
      refused = faulty;
    }
  }
};

}  // namespace latcrypt::test
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/core/ntru_key_test.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/binary-inl.h"
#include "core/simd/toeplitz-inl.h"
#include "tests/core/teams-inl.h"

#if HWY_ONCE
namespace latcrypt::simd {
namespace {

template <class P>
class NtruKeyCheck : public testing::Test {
 protected:
  using Poly = ntru::Poly<P, Solo>;
  using Trial = test::CheckingKey<P>;
  static constexpr std::int32_t most = 3 * ntru::g_bound<P>;
  static constexpr ntru::Polys<P, Solo> polys{};

  // Opposite pairs of multiples of 3, but for the first two terms.
  Poly short_g(std::int32_t first, std::int32_t second) {
    Poly g{{first, second}};
    for (int i = 3; i < P::n; i += 2) {
      g.slots[i] = 3 * draw(ntru::g_bound<P>);
      g.slots[i + 1] = -g.slots[i];
    }
    return g;
  }

  Trial key_with(const Poly& g) {
    Trial trial;
    Poly f{};
    std::generate_n(f.slots, P::n - 1, [&] { return draw(1); });
    save(Solo{}, trial.key.f, f);
    invert<3>(trial.key.f_inverse, f);

    std::array<std::int16_t, P::capacity> unit{};
    Poly quotient;
    save(Solo{}, unit.data(), g);
    invert<2>(trial.h_mod_2.data(), g);
    load(Solo{}, quotient, trial.h_mod_2.data());
    polys.refine_inverse(quotient, unit.data());
    polys.template multiply<ntru::large<P>, ntru::small>(quotient, quotient, f);
    polys.template reduce<P::q>(quotient);
    save(Solo{}, trial.key.h_inverse, quotient);
    invert<2>(trial.h_mod_2.data(), quotient);
    return trial;
  }

  static void expect_refused(const Trial& trial, bool refused, const char* what) {
    on_every_team(trial, P::degree,
                  [&](const Trial& done) { EXPECT_EQ(done.refused, refused) << what; });
  }

 private:
  std::int32_t draw(std::int32_t bound) {
    return std::uniform_int_distribution(-bound, bound)(random_);
  }

  template <int Prime>
  static void invert(std::int8_t* to, const Poly& of) {
    Poly poly = of;
    polys.template reduce<Prime>(poly);
    for (int i = 0; i < P::capacity; ++i) {
      to[i] = static_cast<std::int8_t>(Prime == 2 ? poly.slots[i] & 1 : poly.slots[i]);
    }
    ASSERT_EQ((ring::invert_sliced<Prime, P::n - 1>(to, [](int) { return 1; })), 0);
  }

  std::mt19937 random_{P::n};
};

using Sets = testing::Types<ntru::Hps2048509, ntru::Hps2048677, ntru::Hps4096821, ntru::Hrss701>;
TYPED_TEST_SUITE(NtruKeyCheck, Sets);

TYPED_TEST(NtruKeyCheck, AcceptsEveryShortG) {
  for (std::int32_t term = -this->most; term <= this->most; term += 3) {
    auto g = this->short_g(term, -term);
    std::swap(g.slots[0], g.slots[TypeParam::n - 1]);  // which reducing modulo Phi singles out
    auto trial = this->key_with(g);
    this->expect_refused(trial, false, "as made");
    for (int i = 0; i < TypeParam::n; ++i) {
      trial.h_mod_2.data()[i] ^= 1;
    }
    this->expect_refused(trial, false, "with Phi added to h");
  }
}

TYPED_TEST(NtruKeyCheck, RefusesAnyOtherG) {
  constexpr std::int32_t known = 1 << ntru::g_bits<TypeParam>;
  const auto refuse = [&](const auto& g, const char* what) {
    this->expect_refused(this->key_with(g), true, what);
  };
  for (std::int32_t term = this->most + 3; term <= 3 * known; term += 3) {
    refuse(this->short_g(term, -term), "too long");
  }
  refuse(this->short_g(1, -1), "no multiple of 3");
  refuse(this->short_g(TypeParam::q / 2, TypeParam::q / 2), "wrong in the highest bit alone");
  refuse(this->short_g(3, 0), "a sum that is odd");
  typename TestFixture::Poly g{};
  std::fill_n(g.slots, known, 3);
  refuse(g, "a sum whose low bits are 0");
  g = {};
  g.slots[0] = 3 * known / 2 - 3;
  g.slots[1] = 3;
  g.slots[2] = -3 * known / 2;
  refuse(g, "too long, though its low bits give it");
}

TYPED_TEST(NtruKeyCheck, RefusesAWrongInverseOfF) {
  for (const int at : {0, TypeParam::n - 2}) {
    auto trial = this->key_with(this->short_g(0, 0));
    std::int8_t& term = trial.key.f_inverse[at];
    term = static_cast<std::int8_t>(term == 1 ? -1 : term + 1);
    this->expect_refused(trial, true, "one term changed");
  }
}

}  // namespace
}  // namespace latcrypt::simd
#endif
