// Every method of polymul, on every back end, against the definition of a product.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "lab/polymul/choice.h"
#include "lab/polymul/cycles.h"
#include "lab/polymul/devices.h"
#include "lab/polymul/measure.h"
#include "lab/polymul/named_rings.h"
#include "lab/polymul/run.h"
#include "latcrypt/secret.h"
#include "tests/core/exact_product.h"
#include "tests/sim/polymul.h"

namespace latcrypt::polymul {
namespace {

using ring::cyclic;
using ring::negacyclic;
using ring::ntru_prime;
using Numbers = std::vector<std::int32_t>;

constexpr std::uint32_t thesis_moduli[] = {8383489, 49201153, 1061093377};

struct Case {
  OperandKind kind;
  Columns columns;
  Numbers expected;
};

Numbers exact_products(const Ring& ring, const Columns& columns) {
  Numbers products;
  for (std::size_t at = 0; at < columns.b.size(); at += ring.at(1)) {
    const auto row = [&](const Numbers& column) {
      return std::span(column).subspan(at, ring.at(1));
    };
    Numbers a(row(columns.a).begin(), row(columns.a).end());
    if (!columns.a2.empty()) {
      a = test::exact_product(ring, ring.q, a, row(columns.a2));
      std::ranges::transform(a, row(columns.a3), a.begin(), [&](std::int64_t x, std::int64_t y) {
        return static_cast<std::int32_t>((x + y) % ring.q);
      });
    }
    std::ranges::copy(test::exact_product(ring, ring.q, a, row(columns.b)),
                      std::back_inserter(products));
  }
  return products;
}

// Row 0 is random, and sparse if ternary. In row 1 every coefficient is as large as it can be, and
// in row 2 so is each of its limbs. Then come random signs at full size, and zeros.
Case draw_case(const Ring& ring, OperandKind kind, std::uint32_t rows) {
  Case drawn{kind, draw_sample(ring, kind, (ring.n + 7) / 8, rows, ring.q + ring.at(1)), {}};
  std::mt19937 random(ring.q);
  const auto make_extreme = [&](Numbers& column, std::int64_t size, std::int64_t limb_pattern) {
    size = std::min<std::int64_t>(size, ring.half_q());
    while (limb_pattern > size) {
      limb_pattern -=
          static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(limb_pattern & INT32_MAX));
    }
    for (std::size_t i = ring.at(1); i < column.size(); ++i) {
      const std::int64_t values[] = {size, limb_pattern == 0 ? -size : -limb_pattern,
                                     random() % 2 == 0 ? size : -size, 0};
      column[i] = static_cast<std::int32_t>((values[i / ring.at(1) - 1] + ring.q) % ring.q);
    }
  };
  const std::int64_t largest = kind == OperandKind::full    ? any_size
                               : kind == OperandKind::small ? largest_small
                                                            : 1;
  for (Numbers* column : {&drawn.columns.a, &drawn.columns.a2, &drawn.columns.a3}) {
    make_extreme(*column, largest, 0x8102040);  // 2^6 in each 7 bits
  }
  make_extreme(drawn.columns.b, any_size, 0x20004000);  // 2^14 in each 15
  drawn.expected = exact_products(ring, drawn.columns);
  return drawn;
}

struct BackEnd {
  std::string name;
  std::optional<CpuTarget> cpu;
  std::function<void(const Plan&, const Batch&)> multiply;
};

BackEnd cpu(CpuTarget target) {
  return {std::string(name_of(target)), target,
          [=](const Plan& plan, const Batch& batch) { multiply_on_cpu(plan, batch, target); }};
}

std::vector<BackEnd> cpus() {
  std::vector<BackEnd> list;
  std::ranges::transform(cpu_targets(), std::back_inserter(list), cpu);
  return list;
}

// Its scratch memory has just the stated size, and starts out dirty.
BackEnd warp(sim::Order order) {
  return {"warp", std::nullopt, [=](const Plan& plan, const Batch& batch) {
            SecretBytes memory(plan.scratch_size(batch.count), 0x7f);
            Arena arena(memory);
            sim::Exec x(arena, order, 8);
            sim::run_polymul(x, plan, batch);
          }};
}

// A method that takes any a gains nothing from a ternary one, and most gain nothing from a small.
bool has_own_path(Method method, OperandKind kind) {
  const bool by_size = method == Method::fft || method == Method::tensor || method == Method::xnet;
  return method == Method::automatic || kind == OperandKind::full ||
         (kind == OperandKind::small ? by_size : info(method).largest_a == 1);
}

void check_ring(const Ring& ring, std::span<const BackEnd> back_ends, std::uint32_t rows) {
  for (const OperandKind kind :
       {OperandKind::full, OperandKind::small, OperandKind::ternary, OperandKind::product}) {
    Case drawn = draw_case(ring, kind, rows);
    const Batch batch = drawn.columns.batch(ring);
    for (const BackEnd& back_end : back_ends) {
      for (const MethodInfo& method : methods()) {
        if (!takes(method.method, ring, kind) || !has_own_path(method.method, kind) ||
            (back_end.cpu && !method.runs_on_cpu())) {
          continue;
        }
        std::ranges::fill(drawn.columns.c, -1);
        back_end.multiply(Planner(ring, method.method, back_end.cpu).plan_for(batch), batch);
        EXPECT_TRUE(drawn.columns.c == drawn.expected)
            << method.name << " on " << back_end.name << " in " << describe(ring) << ", operand "
            << static_cast<int>(kind);
      }
    }
  }
}

std::vector<Ring> rings_of_schemes() {
  std::map<std::string, Ring> distinct;
  for (const Algorithm* algorithm : algorithms()) {
    const Ring& ring = ring_of(algorithm->name).ring;
    distinct.emplace(describe(ring), ring);
  }
  std::vector<Ring> rings;
  std::ranges::transform(distinct, std::back_inserter(rings), [](auto& row) { return row.second; });
  return rings;
}

std::vector<Ring> rings_of_thesis() {
  std::vector<Ring> rings;
  for (int n = 256; n <= 8192; n *= 2) {
    for (const std::uint32_t q : thesis_moduli) {
      rings.push_back({negacyclic(n), q});
    }
  }
  return rings;
}

std::vector<Ring> each_kind(std::initializer_list<int> sizes,
                            std::initializer_list<std::uint32_t> moduli) {
  std::vector<Ring> rings;
  for (const int n : sizes) {
    for (const std::uint32_t q : moduli) {
      rings.insert(rings.end(), {{cyclic(n), q}, {negacyclic(n), q}});
      rings.insert(rings.end(), n > 1 ? 1 : 0, {ntru_prime(n), q});
    }
  }
  return rings;
}

std::vector<Ring> rings_at_edges() {
  std::vector<Ring> rings =
      each_kind({1, 2, 3, 7, 8, 9, 63, 65, 129, 257},
                {2, 3, 4, 10, 64, 65, 32768, 32769, 97 * 193, 1 << 30, 2013265921, INT32_MAX});
  std::ranges::copy(each_kind({1024, 1025, 2049}, {2013265921, INT32_MAX}),
                    std::back_inserter(rings));
  return rings;
}

TEST(Polymul, IsExactInEverySchemesRing) {
  for (const Ring& ring : rings_of_schemes()) {
    check_ring(ring, cpus(), 4);
  }
}

TEST(Polymul, IsExactForTheThesissModuli) {
  for (const Ring& ring : rings_of_thesis()) {
    check_ring(ring, ring.n <= 2048 ? cpus() : std::vector{cpu(best_cpu_target())}, 3);
  }
}

TEST(Polymul, IsExactAtTheEdgesOfLengthsAndModuli) {
  for (const Ring& ring : rings_at_edges()) {
    check_ring(ring, cpus(), 5);
  }
}

TEST(Polymul, IsExactOnTheSimulatedWarp) {
  const BackEnd warps[] = {warp(sim::Order::ascending), warp(sim::Order::descending)};
  for (const Ring& ring : each_kind({1, 2, 9, 130}, {2013265921})) {
    check_ring(ring, warps, 3);
  }
  for (const Ring& ring : {ring_of("ml-kem-768").ring, ring_of("sntrup761").ring,
                           Ring{negacyclic(1024), 49201153}, Ring{ntru_prime(1031), 12289}}) {
    check_ring(ring, warps, 2);
  }
}

TEST(Polymul, IsExactOnARealGpu) {
  std::unique_ptr<Gpu> gpu;
  try {
    gpu = open_gpu();
  } catch (const DeviceError& error) {
    GTEST_SKIP() << error.what();
  }
  GpuLane lane(cuda_kernels(*gpu));
  const BackEnd card{gpu->name(), std::nullopt, std::bind_front(&GpuLane::multiply, &lane)};
  for (const auto& rings : {rings_of_schemes(), rings_of_thesis(), rings_at_edges()}) {
    for (const Ring& ring : rings) {
      check_ring(ring, {&card, 1}, 5);
    }
  }
}

// With all coefficients v and w, coefficient k of the product is v w times a count of terms.
TEST(Polymul, TheFastMethodsAreExactAtTheLimits) {
  for (const Ring& ring : each_kind({largest_n}, {1061093377, INT32_MAX})) {
    for (const Method method : {Method::ntt, Method::fft, Method::sparse}) {
      const std::int64_t v = method == Method::sparse ? 1 : ring.half_q();
      const std::int64_t w = ring.half_q() - 0x4000;
      if (misfit(method, ring) || (method == Method::sparse && ring.linear == 0)) {
        continue;
      }
      Columns columns{.a = Numbers(largest_n, static_cast<std::int32_t>(v)),
                      .b = Numbers(largest_n, static_cast<std::int32_t>(w))};
      multiply_on_cpu({ring, method}, columns.batch(ring));
      std::int64_t k = 0;
      EXPECT_TRUE(std::ranges::all_of(
          columns.c,
          [&](std::int32_t found) {
            const std::int64_t terms = k + 1 + ring.constant * (largest_n - 1 - k) +
                                       (k == 0 ? 0 : ring.linear * (largest_n - k));
            ++k;
            return found == (v * w % ring.q * terms % ring.q + ring.q) % ring.q;
          }))
          << info(method).name << " in " << describe(ring);
    }
  }
}

TEST(Polymul, EveryWindowGivesTheSameProduct) {
  for (const Ring& ring : each_kind({3, 100}, {3, INT32_MAX})) {
    Case drawn = draw_case(ring, OperandKind::ternary, 5);
    for (int window = 1; window <= largest_window; ++window) {
      multiply_on_cpu({ring, Method::sliding_window, 1, window}, drawn.columns.batch(ring));
      EXPECT_TRUE(drawn.columns.c == drawn.expected) << window << " in " << describe(ring);
    }
  }
}

TEST(Polymul, ThePatternSearchPairsEachTermWithTheNearestBelowIt) {
  const std::string_view bits = "0100100010110001000100010001011001";
  const Ring ring{cyclic(static_cast<int>(bits.size())), 2048};
  Columns columns{.b = Numbers(bits.size())};
  std::ranges::transform(bits, std::back_inserter(columns.a), [](char bit) { return bit - '0'; });
  SecretBytes memory(1 << 16);
  Arena arena(memory);
  HostExec x(arena);
  const Sparse sparse = prepare_sparse(x, {ring, columns.batch(ring)}, 6);
  FindPatterns{sparse}(0);
  std::map<int, int> apart_by_top;
  for (const int term :
       std::span(sparse.terms[0], static_cast<std::size_t>(sparse.counts->added))) {
    apart_by_top[ring.n - term % sparse.pattern_size] = (term / sparse.pattern_size + 1) / 2;
  }
  EXPECT_EQ(apart_by_top,
            (std::map<int, int>{{33, 3}, {29, 2}, {23, 4}, {15, 4}, {10, 2}, {4, 3}}));
}

TEST(Polymul, AnInaccurateFourierTransformGivesNoProduct) {
  const Ring ring{negacyclic(64), 49201153};
  const Plan plan(ring, Method::fft);
  Columns columns = draw_sample(ring, OperandKind::full, 0, 1, 1);
  SecretBytes memory(plan.scratch_size(1));
  const auto multiply = [&](double error) {
    Arena arena(memory);
    HostExec x(arena);
    multiply_by_fft(
        x, {ring, columns.batch(ring)}, {ring, plan.largest_a}, plan.fourier.value(),
        [&](const Transforms& transforms) {
          teams(x, transforms.count, HostTransform{transforms, plan.fourier->roots.data()});
          transforms.data[0].re += transforms.inverse ? error * transforms.size : 0;
        });
  };
  multiply(0.125);
  EXPECT_TRUE(columns.c == exact_products(ring, columns));
  EXPECT_THROW(multiply(0.375), Error);
  EXPECT_THROW(multiply(-0.375), Error);
}

TEST(Polymul, NoPlanIsGivenForAnOperandThatItWouldGetWrong) {
  const Ring ring{cyclic(300), 2048};
  for (const auto& [method, bound] : {std::pair{Method::sparse, 1}, {Method::xnet, 5}}) {
    const Planner planner(ring, method, best_cpu_target());
    Columns columns = draw_sample(ring, OperandKind::ternary, 9, 2, 1);
    for (const int value : {bound, 2048 - bound}) {
      columns.a.back() = value;
      EXPECT_EQ(planner.plan_for(columns.batch(ring)).method, method);
    }
    for (const int value : {bound + 1, 1024, 2047 - bound}) {
      columns.a.back() = value;
      EXPECT_THROW(std::ignore = planner.plan_for(columns.batch(ring)), Error);
      EXPECT_GE(Planner(ring, Method::automatic, best_cpu_target())
                    .plan_for(columns.batch(ring))
                    .largest_a,
                bound + 1);
    }
  }
}

TEST(Polymul, AutoOnAGpuGoesByTheRingAndTheOperand) {
  const auto chosen = [](const Ring& ring, OperandKind kind) {
    Columns columns = draw_sample(ring, kind, 16, 1, 1);
    return Planner(ring, Method::automatic, std::nullopt).plan_for(columns.batch(ring)).method;
  };
  EXPECT_EQ(chosen({negacyclic(1024), 49201153}, OperandKind::small), Method::ntt);
  EXPECT_EQ(chosen({ntru_prime(761), 4591}, OperandKind::full), Method::tensor);
  EXPECT_EQ(chosen({negacyclic(8192), 1 << 26}, OperandKind::full), Method::fft);
  EXPECT_EQ(chosen({cyclic(4099), 1 << 26}, OperandKind::ternary), Method::sparse);
  EXPECT_EQ(Costs({negacyclic(8192), 1 << 26}, std::nullopt).cheapest_dense(any_size, false),
            Method::tensor);
}

TEST(Polymul, TheGpuLaneCutsAndStagesBatches) {
  sim::FakeGpu fake;
  const std::unique_ptr<Gpu> gpu = fake.tuning().open();
  GpuLane lane(sim::polymul_kernels(*gpu));
  const Ring ring{ntru_prime(67), 4591};
  for (const auto& [method, kind] :
       {std::pair{Method::product_form, OperandKind::product}, {Method::fft, OperandKind::full}}) {
    for (const std::uint32_t count : {0U, 1U, 33U, 2U}) {
      Columns columns = draw_sample(ring, kind, 9, count, count);
      lane.multiply({ring, method}, columns.batch(ring));
      EXPECT_TRUE(columns.c == exact_products(ring, columns)) << count;
    }
  }
  const Plan hungry({cyclic(largest_n), 2048}, Method::sliding_window, 1, largest_window);
  ASSERT_EQ(lane.capacity(hungry), 1U);
  Columns columns = draw_sample(hungry.ring, OperandKind::ternary, 3, 2, 1);
  multiply_on_cpu({hungry.ring, Method::fft}, columns.batch(hungry.ring));
  const Numbers expected = std::exchange(columns.c, {});
  lane.multiply(hungry, columns.batch(hungry.ring));
  EXPECT_TRUE(columns.c == expected);
}

TEST(Polymul, TheGpuBenchmarkChecksItsProductsAndReportsEveryFault) {
  const Benchmark benchmark{{negacyclic(16), 97}, OperandKind::full, 0, default_window, 1e-9, 3};
  const auto measure = [&](sim::FakeGpu& fake) {
    return measure_on_gpu(sim::polymul_kernels(*fake.tuning().open()), benchmark,
                          std::array{Method::automatic})
        .at(0);
  };
  sim::FakeGpu sound;
  const Timing timing = measure(sound);
  EXPECT_EQ(timing.chosen, Method::ntt);
  EXPECT_EQ(timing.batch, 3U);
  EXPECT_TRUE(timing.resident_products_per_s.has_value());
  for (std::size_t call = 0; call < sound.calls(); ++call) {
    sim::FakeGpu failing;
    failing.fail_at(call, false);
    EXPECT_THROW(measure(failing), DeviceError) << call;
  }
}

Cycles check_model(const Ring& ring, const XnetDesign& design) {
  Case drawn = draw_case(ring, OperandKind::small, 3);
  std::fill_n(drawn.columns.b.rbegin(), ring.n, ring.q - 1);  // the model does not centre b
  const Batch batch = drawn.columns.batch(ring);
  Cycles cycles;
  for (std::uint32_t item = 0; item < batch.count; ++item) {
    const auto row = [&](auto* rows) { return std::span(rows + ring.at(item), ring.at(1)); };
    cycles = simulate_xnet(ring, design, row(batch.a), row(batch.b), row(batch.c));
  }
  EXPECT_TRUE(drawn.columns.c == exact_products(ring, drawn.columns)) << describe(ring);
  return cycles;
}

TEST(XnetModel, MultipliesInTheCyclesOfThePapersFormula) {
  for (const Ring& ring : each_kind({1, 2, 37, 64}, {2, 4591, INT32_MAX})) {
    for (const XnetDesign design :
         {XnetDesign{1, 1, 1, false}, {4, 2, 1, true}, {3, 5, 7, false}, {100, 100, 100, true}}) {
      const Cycles cycles = check_model(ring, design);
      const auto ceiling = [&](int width) { return (ring.n + width - 1) / width; };
      EXPECT_EQ(cycles.load, ceiling(design.alpha));
      EXPECT_EQ(cycles.compute, ceiling(design.beta));
      EXPECT_EQ(cycles.read, ceiling(design.gamma));
    }
  }
}

TEST(XnetModel, TheUnifiedDesignIsSizedForItsLargestRings) {
  const Ring kem = ring_of("ml-kem-768").ring;
  EXPECT_EQ(unit_count(kem, {.unified = Unified::with_saber}), 857);
  EXPECT_EQ(accumulator_bits(kem, {.unified = Unified::with_saber}), 26);     // 2 11 8192 256
  EXPECT_EQ(accumulator_bits(kem, {.unified = Unified::without_saber}), 26);  // 2 3 8192 701
  EXPECT_EQ(check_model(ring_of("saber").ring, {4, 1, 1, false, Unified::with_saber}).total(),
            576U);
  EXPECT_THROW(check_model(ring_of("saber").ring, {.unified = Unified::without_saber}), Error);
  EXPECT_THROW(check_model(kem, {.unified = Unified::with_saber}), Error);  // its a is too large
}

TEST(XnetModel, ComputesWithinTwoCyclesOfThePapersDesigns) {
  for (const auto& [name, beta, published] : {std::tuple{"sntrup761", 1, 762},
                                              {"ntruhrss701", 1, 702},
                                              {"ntruhps4096821", 2, 413},
                                              {"firesaber", 2, 129}}) {
    const Cycles cycles = check_model(ring_of(name).ring, {.beta = beta});
    EXPECT_NEAR(static_cast<double>(cycles.compute), published, 2) << name;
  }
}

}  // namespace
}  // namespace latcrypt::polymul
