// Runs team code on every back end. For a test that Highway compiles once per target.
#if defined(LATCRYPT_TESTS_TEAMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LATCRYPT_TESTS_TEAMS_INL_H
#undef LATCRYPT_TESTS_TEAMS_INL_H
#else
#define LATCRYPT_TESTS_TEAMS_INL_H
#endif

#include <gtest/gtest.h>

#include <string>

#include "core/simd/team-inl.h"
#include "tests/sim/warp.h"

#if LC_SIMD_PASS
namespace latcrypt::simd::HWY_NAMESPACE {
template <class Trial>
void run_trial(Trial& trial) {
  trial(Team{});
}
}  // namespace latcrypt::simd::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace latcrypt::simd {

// Calls a copy of `trial` with each team, and then check(copy).
template <class Trial, class Check>
void on_every_team(const Trial& trial, int degree, Check check) {
  for (const CpuTarget target : cpu_targets()) {
    SCOPED_TRACE(std::string(name_of(target)));
    Trial copy = trial;
    const auto twin = LC_SIMD_PICK(void (*)(Trial&), target, run_trial<Trial>);
    twin != nullptr ? twin(copy) : copy(Solo{});
    check(copy);
  }
  for (const sim::Order order : {sim::Order::ascending, sim::Order::descending}) {
    SCOPED_TRACE("warp");
    Trial copy = trial;
    sim::run_warp(order, degree, [&](warp::Team team) { copy(team); });
    check(copy);
  }
}

}  // namespace latcrypt::simd
#endif
#endif
