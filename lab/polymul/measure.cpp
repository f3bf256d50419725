#include "lab/polymul/measure.h"

#include <algorithm>
#include <ctime>
#include <functional>
#include <string>
#include <utility>

#include "lab/polymul/choice.h"
#include "lab/polymul/devices.h"

namespace latcrypt::polymul {
namespace {

constexpr int rounds = 9;

// Enough different operands that no branch predictor learns them, yet few enough to stay in cache.
std::uint32_t suitable_cpu_batch(const Ring& ring) {
  return static_cast<std::uint32_t>(std::clamp(16384 / ring.n, 1, 256));
}

// Some operands and their products. A larger batch goes on with multiples of each b, so that no
// product is asked for twice and yet all are known.
class Workload {
 public:
  explicit Workload(const Benchmark& benchmark)
      : ring_(benchmark.ring),
        sample_(draw_sample(ring_, benchmark.kind, benchmark.weight, suitable_cpu_batch(ring_), 1)),
        batch_(sample_.batch(ring_)) {
    const Plan schoolbook(ring_, Method::schoolbook);
    std::vector<std::int32_t> a = sample_.a;
    if (batch_.in_product_form()) {
      multiply_on_cpu(schoolbook, {batch_.count, batch_.a, batch_.a2, a.data()});
      std::ranges::transform(a, sample_.a3, a.begin(),
                             std::bind_front(&Residues::add, Residues(ring_.q)));
    }
    multiply_on_cpu(schoolbook, {batch_.count, a.data(), batch_.b, batch_.c});
  }

  [[nodiscard]] const Batch& sample() const { return batch_; }

  // allocate(bytes) gives each column's memory, which the workload keeps.
  template <class Allocate>
  Batch extended(std::uint32_t count, Allocate allocate) {
    const auto column = [&] {
      memory_.push_back(allocate(ring_.at(count) * sizeof(std::int32_t)));
      return static_cast<std::int32_t*>(memory_.back().get());
    };
    Batch batch = batch_;
    batch.count = count;
    batch.each_operand([&](const std::int32_t*& rows) {
      std::int32_t* copy = column();
      for (std::uint32_t item = 0; item < count; ++item) {
        std::int32_t* row = copy + ring_.at(item);
        if (&rows == &batch.b) {
          write_multiple(row, rows, copy, item);
        } else {
          std::copy_n(rows + ring_.at(item % batch_.count), ring_.n, row);
        }
      }
      rows = copy;
    });
    batch.c = column();
    return batch;
  }

  // Clears the products, calls `multiply`, and checks them.
  template <class Multiply>
  void check(Method method, const Batch& batch, Multiply multiply) const {
    std::fill_n(batch.c, ring_.at(batch.count), -1);
    multiply();
    std::vector<std::int32_t> expected(ring_.at(1));
    for (std::uint32_t item = 0; item < batch.count; ++item) {
      write_multiple(expected.data(), batch_.c, batch.c, item);
      if (!std::equal(expected.begin(), expected.end(), batch.c + ring_.at(item))) {
        throw Error("a product by " + std::string(info(method).name) +
                    " is wrong, so the benchmark reports no rate");
      }
    }
  }

 private:
  // Row `item` of a column whose earlier rows are right, and which starts with `first_rows`.
  void write_multiple(std::int32_t* row, const std::int32_t* first_rows, const std::int32_t* column,
                      std::uint32_t item) const {
    const std::int32_t* once = first_rows + ring_.at(item % batch_.count);
    if (item < batch_.count) {
      std::copy_n(once, ring_.n, row);
      return;
    }
    const Residues mod(ring_.q);
    std::transform(once, once + ring_.n, column + ring_.at(item - batch_.count), row,
                   [mod](std::int32_t x, std::int32_t y) { return mod.add(x, y); });
  }

  Ring ring_;
  Columns sample_;
  Batch batch_;
  std::vector<std::shared_ptr<void>> memory_;
};

// Repeats a call as often as fills a round, and keeps the best round.
class Stopwatch {
 public:
  Stopwatch(clockid_t clock, double seconds) : clock_(clock), slice_(seconds / rounds) {}

  // work(calls) makes that many. Slow work stops after two rounds.
  template <class Work>
  void round(Work work) {
    if (done_ >= 2 && best_ > rounds * slice_) {
      return;
    }
    const double start = now();
    work(calls_);
    const double each = std::max(now() - start, 1e-9) / calls_;
    best_ = done_++ == 0 ? each : std::min(best_, each);
    calls_ = static_cast<int>(std::clamp(slice_ / best_, 1.0, 1e6));
  }

  [[nodiscard]] double calls_per_s() const { return 1 / best_; }

 private:
  [[nodiscard]] double now() const {
    timespec time{};
    clock_gettime(clock_, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  }

  clockid_t clock_;
  double slice_;
  double best_ = 0;
  int calls_ = 1;
  int done_ = 0;
};

// With copies, and without.
std::pair<double, double> calls_per_s(GpuLane& lane, const Plan& plan, const Batch& batch,
                                      double seconds) {
  Stopwatch whole(CLOCK_MONOTONIC, seconds / 2);
  Stopwatch resident(CLOCK_MONOTONIC, seconds / 2);
  for (int round = 0; round < rounds; ++round) {
    whole.round([&](int calls) {
      for (int call = 0; call < calls; ++call) {
        lane.multiply(plan, batch);
      }
    });
    resident.round([&](int calls) {
      for (int call = 0; call < calls; ++call) {
        lane.compute(plan);
      }
      lane.wait();
    });
  }
  return {whole.calls_per_s(), resident.calls_per_s()};
}

}  // namespace

bool takes(Method method, const Ring& ring, OperandKind kind) {
  if (kind == OperandKind::product || method == Method::product_form) {
    return method == Method::automatic ||
           (kind == OperandKind::product && method == Method::product_form);
  }
  const std::int32_t largest = kind == OperandKind::full    ? any_size
                               : kind == OperandKind::small ? largest_small
                                                            : 1;
  return largest <= info(method).largest_a && !misfit(method, ring);
}

std::vector<Timing> measure_on_cpu(const Benchmark& benchmark, std::span<const Method> candidates) {
  Workload workload(benchmark);
  const Batch batch = workload.extended(
      benchmark.batch.value_or(workload.sample().count),
      [](std::size_t bytes) { return std::make_shared<std::int32_t[]>(bytes / 4); });
  std::vector<Planner> planners;
  const auto multiply = [&](std::size_t i, int calls) {
    for (int call = 0; call < calls; ++call) {
      multiply_on_cpu(planners[i].plan_for(batch), batch);
    }
  };
  for (const Method method : candidates) {
    planners.emplace_back(benchmark.ring, method, best_cpu_target(), benchmark.window);
    workload.check(method, batch, [&] { multiply(planners.size() - 1, 1); });
  }
  std::vector<Stopwatch> watches(planners.size(), {CLOCK_THREAD_CPUTIME_ID, benchmark.seconds});
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < planners.size(); ++i) {
      watches[i].round([&](int calls) { multiply(i, calls); });
    }
  }
  std::vector<Timing> timings;
  timings.reserve(planners.size());
  for (std::size_t i = 0; i < planners.size(); ++i) {
    timings.push_back({candidates[i], planners[i].plan_for(batch).method, batch.count,
                       batch.count * watches[i].calls_per_s()});
  }
  return timings;
}

std::vector<Timing> measure_on_gpu(const GpuKernels& kernels, const Benchmark& benchmark,
                                   std::span<const Method> candidates) {
  Workload workload(benchmark);
  Gpu& gpu = kernels.gpu;
  GpuLane lane(kernels);
  std::vector<Plan> plans;
  std::uint32_t most = 1;
  for (const Method method : candidates) {
    const Planner planner(benchmark.ring, method, kernels, benchmark.window);
    most = std::max(most, lane.capacity(plans.emplace_back(planner.plan_for(workload.sample()))));
  }
  // Several times the teams that the card holds at once, so that the last wave counts for little.
  most = std::min(most, benchmark.batch.value_or(8 * gpu.width()));
  const Batch all =
      workload.extended(most, [&](std::size_t bytes) { return gpu.allocate_pinned(bytes); });
  std::vector<Timing> timings;
  for (const Method method : candidates) {
    const Plan& plan = plans[timings.size()];
    const Batch batch = all.part(benchmark.ring, 0, lane.capacity(plan));
    workload.check(method, batch, [&] { lane.multiply(plan, batch); });
    const auto [whole, resident] = calls_per_s(lane, plan, batch, benchmark.seconds);
    workload.check(method, batch, [&] { lane.unload(batch.c); });
    timings.push_back(
        {method, plan.method, batch.count, batch.count * whole, batch.count * resident});
  }
  return timings;
}

}  // namespace latcrypt::polymul
