// No result follows the caller's floating-point environment, and the caller gets it back.
#include <gtest/gtest.h>

#include <cfenv>
#include <functional>
#include <tuple>

#include "core/batch/access.h"
#include "core/batch/key_data.h"
#include "lab/checks/seeded.h"
#include "lab/polymul/devices.h"
#include "lab/polymul/sample.h"
#include "tests/core/fixtures.h"
#include "tests/sim/fake_gpu.h"

namespace latcrypt::test {
namespace {

// The bits that control the vector unit, and those of them that flush subnormal numbers to zero.
#if defined(__x86_64__)
constexpr std::uint64_t flushing = 0x8040;
std::uint64_t controls() { return __builtin_ia32_stmxcsr() & ~0x3fU; }
void set_controls(std::uint64_t bits) { __builtin_ia32_ldmxcsr(static_cast<unsigned>(bits)); }
#else
constexpr std::uint64_t flushing = 1 << 24;
std::uint64_t controls() {
  std::uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
void set_controls(std::uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#endif

struct Environment {
  const char* name;
  void (*enter)();
};

constexpr Environment roundings[] = {{"upward", [] { std::fesetround(FE_UPWARD); }},
                                     {"downward", [] { std::fesetround(FE_DOWNWARD); }},
                                     {"toward zero", [] { std::fesetround(FE_TOWARDZERO); }}};
constexpr Environment others[] = {{"flushing", [] { set_controls(controls() | flushing); }},
                                  {"trapping", [] { feenableexcept(FE_ALL_EXCEPT); }}};

template <class Work>
void expect_the_same(std::span<const Environment> environments, const Work& work) {
  const auto state = [] {
    return std::tuple(controls(), std::fegetround(), fegetexcept(),
                      std::fetestexcept(FE_ALL_EXCEPT));
  };
  const auto expected = work();
  for (const Environment& environment : environments) {
    std::feclearexcept(FE_ALL_EXCEPT);
    environment.enter();
    const auto before = state();
    const auto found = work();
    const auto after = state();
    std::fesetenv(FE_DFL_ENV);
    EXPECT_TRUE(found == expected) << environment.name;
    EXPECT_EQ(after, before) << environment.name;
  }
}

template <class Work>
void expect_the_same_everywhere(const Work& work) {
  expect_the_same(roundings, work);
  expect_the_same(others, work);
}

const Algorithm& falcon() { return *find_algorithm("falcon-512"); }

// A prepared key holds Falcon's tree, in which any other rounding shows.
TEST(FloatEnvironment, DecidesNoKey) {
  for (const char* name : {"falcon-512", "falcon-1024", "sntrup761", "ntruhps2048509"}) {
    SCOPED_TRACE(name);
    const Algorithm& algorithm = *find_algorithm(name);
    expect_the_same_everywhere([&] {
      const SecretKey key = seeded_key(1, algorithm);
      const std::uint8_t* prepared = detail::Access::data(key).prepared();
      return std::pair(Bytes(key.bytes().begin(), key.bytes().end()),
                       Bytes(prepared, prepared + scheme_of(algorithm).prepared_secret_size));
    });
  }
}

// Few points get another signature under another rounding. For each rounding, one of these does.
constexpr std::size_t sensitive_points[] = {350, 2504, 4865};

TEST(FloatEnvironment, DecidesNoFalconSignatureOnAnyThread) {
  const SecretKey key = seeded_key(0, falcon());
  constexpr std::size_t count = 96;
  Bytes digests;
  for (std::size_t i = 0; i < count; ++i) {
    const Bytes digest =
        seeded_bytes(falcon().digest_size, sensitive_points[i % std::size(sensitive_points)]);
    digests.insert(digests.end(), digest.begin(), digest.end());
  }
  for (const Device device : {Device::automatic, Device::cpu}) {
    expect_the_same_everywhere([&] {
      Engine engine({device, 3});
      Signed made(falcon(), count);
      engine.sign(falcon(),
                  {{.table = {&key, 1}}, Rows::fixed(digests, falcon().digest_size), {}, true},
                  made.rows, made.results);
      EXPECT_EQ(statuses(made.results), std::vector(count, Status::ok));
      return made.rows;
    });
  }
}

TEST(FloatEnvironment, DecidesNoResultOfAnyFamily) {
  std::string_view family;
  for (const Algorithm* algorithm : seeded_algorithms()) {
    if (std::exchange(family, scheme_of(*algorithm).family) == scheme_of(*algorithm).family) {
      continue;
    }
    SCOPED_TRACE(algorithm->name);
    expect_the_same(roundings, [&] {
      detail::Dispatcher dispatcher({Device::cpu, 1});
      auto transcript = checks::run_seeded(dispatcher, *algorithm, 1, 7);
      std::feclearexcept(FE_INEXACT);  // the workload itself divides
      return transcript;
    });
  }
}

TEST(FloatEnvironment, DecidesNoFourierProduct) {
  const polymul::Ring ring{ring::negacyclic(256), 49201153};
  expect_the_same(roundings, [&] {
    const polymul::Plan plan(ring, polymul::Method::fft);
    polymul::Columns columns = draw_sample(ring, polymul::OperandKind::full, 0, 2, 1);
    multiply_on_cpu(plan, columns.batch(ring));
    std::vector<double> roots;
    for (const polymul::Complex& root : plan.fourier->roots) {
      roots.insert(roots.end(), {root.re, root.im});
    }
    return std::pair(columns.c, roots);
  });
}

TEST(FloatEnvironment, ComesBackAfterAnException) {
  Bytes public_key(falcon().public_key_size);
  Bytes secret_key(falcon().secret_key_size);
  const Bytes seed = seeded_bytes(batch_seed_size, 1);
  expect_the_same_everywhere([&] {
    sim::FakeGpu gpu;
    gpu.fail_at(0, true);
    detail::Dispatcher dispatcher({Device::gpu, 1}, gpu.tuning());
    Result result;
    detail::Request request =
        detail::generate_request(falcon(), public_key, secret_key, {&result, 1});
    request.set_batch_seed(ByteView(seed).first<batch_seed_size>());
    EXPECT_THROW(dispatcher.run(request), DeviceError);
    return result.status;
  });
}

}  // namespace
}  // namespace latcrypt::test
