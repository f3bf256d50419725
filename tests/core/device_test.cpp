// The GPU's code and the engine's handling of it, on the simulated warp and the fake device.
#include <gtest/gtest.h>

#include <future>
#include <latch>

#include "lab/checks/seeded.h"
#include "tests/core/signing_job.h"
#include "tests/sim/fake_gpu.h"

namespace latcrypt::test {
namespace {

using checks::run_seeded;
using detail::Dispatcher;
using sim::FakeGpu;

void expect_the_cpus_bytes(Dispatcher& dispatcher, const Algorithm& algorithm, std::size_t count) {
  Dispatcher cpu({Device::cpu, 2});
  EXPECT_TRUE(run_seeded(dispatcher, algorithm, count, 7) == run_seeded(cpu, algorithm, count, 7))
      << algorithm.name << ", " << count << " items";
}

class SimulatedKernels : public testing::TestWithParam<sim::Order> {};

TEST_P(SimulatedKernels, GiveTheBytesOfTheCpu) {
  FakeGpu gpu(GetParam());
  Dispatcher dispatcher({Device::gpu, 2}, gpu.tuning());
  for (const Algorithm* algorithm : seeded_algorithms()) {
    expect_the_cpus_bytes(dispatcher, *algorithm, 1);
    if (!is_slow(*algorithm) && !has_a_stand_in(*algorithm)) {
      expect_the_cpus_bytes(dispatcher, *algorithm, 6);
    }
  }
  for (const std::size_t count : {31U, 32U, 33U}) {
    expect_the_cpus_bytes(dispatcher, ml_dsa_44(), count);
    expect_the_cpus_bytes(dispatcher, *find_algorithm("falcon-512"), count);
  }
  EXPECT_GT(gpu.tasks(), 0U);
}

INSTANTIATE_TEST_SUITE_P(BothOrders, SimulatedKernels,
                         testing::Values(sim::Order::ascending, sim::Order::descending));

TEST(FakeDevice, ChunksThatFinishOutOfOrderLandInOrder) {
  FakeGpu gpu;
  Dispatcher dispatcher({Device::gpu, 12}, gpu.tuning());
  for (const std::uint32_t count :
       {0U, 1U, FakeGpu::chunk - 1, FakeGpu::chunk, FakeGpu::chunk + 1, 20 * FakeGpu::chunk + 3}) {
    expect_the_cpus_bytes(dispatcher, ml_dsa_44(), count);
  }
  EXPECT_EQ(dispatcher.devices_used(), "gpu");
}

TEST(FakeDevice, AChunkWithManyKeysExpandsThemItself) {
  FakeGpu gpu;
  Dispatcher dispatcher({Device::gpu, 2}, gpu.tuning());
  Job job(2 * FakeGpu::chunk + 5, detail::most_uploaded_keys + 3);
  job.run(dispatcher);
  EXPECT_EQ(job.made.rows, job.expected);
}

TEST(FakeDevice, MemoryDoesNotGrowWithTheBatch) {
  FakeGpu gpu;
  Dispatcher dispatcher({Device::gpu, 1}, gpu.tuning());
  Job(FakeGpu::chunk).run(dispatcher);
  const std::size_t after_one_chunk = gpu.pinned_bytes();
  Job(20 * FakeGpu::chunk).run(dispatcher);
  EXPECT_EQ(gpu.pinned_bytes(), after_one_chunk);
}

TEST(FakeDevice, PinnedColumnsAreNotStaged) {
  FakeGpu gpu;
  Dispatcher dispatcher({Device::gpu, 1}, gpu.tuning());
  const Job job(FakeGpu::chunk);
  const std::size_t size = job.expected.size();
  const auto pinned = dispatcher.allocate(size);
  std::ranges::copy(job.expected, pinned.get());
  std::vector<Result> results(FakeGpu::chunk);
  dispatcher.run(
      detail::verify_request(ml_dsa_44(),
                             {{.table = {&job.keys[0].public_key(), 1}},
                              Rows::fixed(job.messages, 32),
                              Rows::fixed({pinned.get(), size}, ml_dsa_44().signature_size)},
                             results));
  EXPECT_EQ(statuses(results), std::vector(FakeGpu::chunk, Status::ok));
  EXPECT_LT(gpu.pinned_bytes(), 2 * size);
}

TEST(FakeDevice, BorrowedColumnsArePinnedOnceAndNeverShared) {
  constexpr std::size_t size = 1 << 20;
  FakeGpu gpu;
  std::shared_ptr<std::uint8_t> last;
  {
    Dispatcher dispatcher({Device::gpu, 1}, gpu.tuning());
    auto first = dispatcher.borrow_public_column(size);
    const std::uint8_t* place = first.get();
    EXPECT_TRUE(dispatcher.gpu().ready()->is_pinned(place, size));
    EXPECT_NE(dispatcher.borrow_public_column(size).get(), place);
    first.reset();
    const std::size_t pinned = gpu.pinned_bytes();
    first = dispatcher.borrow_public_column(size);
    last = dispatcher.borrow_public_column(size / 2);
    EXPECT_NE(first, last);
    EXPECT_EQ(gpu.pinned_bytes(), pinned);
    EXPECT_TRUE(
        dispatcher.gpu().ready()->is_pinned(dispatcher.borrow_public_column(2 * size).get(), 1));
  }
  std::fill_n(last.get(), size / 2, 1);
  last.reset();
  EXPECT_EQ(gpu.pinned_bytes(), 0U);
}

TEST(FakeDevice, HashesMessagesAsTheCpuDoesOnBothSidesOfItsLimit) {
  FakeGpu gpu(sim::Order::ascending);
  Dispatcher dispatcher({Device::gpu, 1}, gpu.tuning());
  Engine cpu({Device::cpu, 1});
  for (const char* name : {"ml-dsa-44", "falcon-512"}) {
    const Algorithm& algorithm = *find_algorithm(name);
    const SecretKey key = SecretKey::from_seed(algorithm, seeded_bytes(algorithm.seed_size, 1));
    for (const std::size_t extra : {0U, 1U}) {
      const auto message = seeded_bytes(detail::on_gpu.longest_message + extra, 2);
      Signed made(algorithm, 1);
      cpu.sign(algorithm, {{.table = {&key, 1}}, Rows::one(message)}, made.rows, made.results);
      std::vector<Result> results(1);
      dispatcher.run(detail::verify_request(
          algorithm, {{.table = {&key.public_key(), 1}}, Rows::one(message), Rows::one(made[0])},
          results));
      EXPECT_EQ(results[0].status, Status::ok) << name << extra;
    }
  }
}

TEST(FakeDevice, KeepsNoSecret) {
  FakeGpu gpu;
  Dispatcher dispatcher({Device::gpu, 1}, gpu.tuning());
  Job job(3);
  job.run(dispatcher);
  EXPECT_TRUE(gpu.holds(job.made[0])) << "the search works: a signature is no secret";
  EXPECT_FALSE(gpu.holds(job.seed));
  EXPECT_FALSE(gpu.holds(job.keys[0].expanded().subspan(32, 32)));

  Bytes public_key(ml_dsa_44().public_key_size);
  Bytes secret_key(ml_dsa_44().secret_key_size);
  Result result;
  detail::Request request =
      detail::generate_request(ml_dsa_44(), public_key, secret_key, {&result, 1});
  request.set_batch_seed(ByteView(job.seed).first<batch_seed_size>());
  dispatcher.run(request);
  EXPECT_FALSE(gpu.holds(secret_key));
}

std::size_t calls_for(Job& job) {
  FakeGpu gpu;
  Dispatcher dispatcher({Device::gpu, 1}, gpu.tuning());
  job.run(dispatcher);
  return gpu.calls();
}

TEST(FakeDevice, UnderGpuAFaultAtAnyCallFailsTheWholeBatch) {
  Job job(2 * FakeGpu::chunk + 1);
  const std::size_t calls = calls_for(job);
  for (std::size_t call = 0; call < calls; ++call) {
    FakeGpu gpu;
    gpu.fail_at(call, false);
    Dispatcher dispatcher({Device::gpu, 1}, gpu.tuning());
    EXPECT_THROW(job.run(dispatcher), DeviceError) << call;
    EXPECT_TRUE(job.all(Status::failed) && all_zero(job.made.rows)) << call;
    EXPECT_FALSE(gpu.holds(job.seed)) << call;
  }
}

TEST(FakeDevice, UnderAutoAFaultAtAnyCallCostsOneWarning) {
  Job job(2 * FakeGpu::chunk + 1);
  const std::size_t calls = calls_for(job);
  for (std::size_t trial = 0; trial < 2 * calls; ++trial) {
    FakeGpu gpu;
    gpu.fail_at(trial / 2, trial % 2 == 0);
    std::atomic<int> warnings = 0;
    Dispatcher dispatcher({Device::automatic, 3, [&](const std::string&) { ++warnings; }},
                          gpu.tuning());
    wait_until_ready(dispatcher);
    job.run(dispatcher);
    EXPECT_TRUE(job.all(Status::ok) && job.made.rows == job.expected) << trial;
    EXPECT_EQ(warnings, 1) << trial;
  }
}

// By this clock, each chunk takes a second.
double ticking_clock() {
  thread_local double now = 0;
  return ++now;
}

// A chunk has at most 64 items.
TEST(FakeDevice, AutoStartsTheGpuOnlyForEnoughWork) {
  std::atomic<int> starts = 0;
  detail::Tuning tuning;
  tuning.seconds_worth_a_gpu = 20;
  tuning.items_worth_a_chunk = 100;
  tuning.clock = ticking_clock;
  tuning.open = [&]() -> std::unique_ptr<Gpu> {
    ++starts;
    throw NoGpu("no usable GPU");
  };
  const auto warn = [](const std::string& warning) { ADD_FAILURE() << warning; };
  Job job(100);
  for (const int calls : {1, 10}) {
    {
      Dispatcher dispatcher({Device::automatic, 1, warn}, tuning);
      for (int call = 0; call < calls; ++call) {
        job.run(dispatcher);
      }
      EXPECT_EQ(job.made.rows, job.expected);
      EXPECT_EQ(dispatcher.devices_used(), "cpu");
    }
    EXPECT_EQ(starts, calls == 1 ? 0 : 1);
  }
  EXPECT_THROW(Dispatcher({Device::gpu}, tuning), DeviceError);

  const auto starts_for = [&](std::uint64_t expected) {
    starts = 0;
    {
      Dispatcher dispatcher({Device::automatic, 1, warn}, tuning);
      dispatcher.expect(expected);
      job.run(dispatcher);
    }
    return starts.load();
  };
  EXPECT_EQ(starts_for(100), 0);
  EXPECT_EQ(starts_for(1'000'000), 1);
  tuning.items_worth_a_chunk = 101;
  EXPECT_EQ(starts_for(1'000'000), 0);
}

TEST(Forecast, WeighsTheItemsAheadByTheTimeOfThoseDone) {
  const auto starts = [](std::uint64_t items, unsigned cores, double seconds_for_ten) {
    detail::Forecast forecast(1);
    return forecast.begin(items, cores) || forecast.record(10, seconds_for_ten);
  };
  EXPECT_FALSE(starts(49, 1, 0.25));
  EXPECT_TRUE(starts(50, 1, 0.25));
  EXPECT_FALSE(starts(50, 2, 0.25));
  EXPECT_TRUE(starts(50, 2, 0.5));
  EXPECT_FALSE(starts(1'000'000, 1, 0.001));  // too small a sample
}

TEST(Forecast, TakesThePastAsASignOnlyOfWorkThatItDidNotSeeComing) {
  // Twenty requests take 1.25 s, but by the time that shows, less than a second of them is left.
  const auto starts = [](std::uint64_t expected) {
    detail::Forecast forecast(1);
    forecast.expect(expected);
    bool start = forecast.begin(10, 1) || forecast.record(10, 1.0 / 64);
    for (int request = 1; request < 20; ++request) {
      start = start || forecast.begin(10, 1) || forecast.record(10, 0.065);
    }
    return start;
  };
  EXPECT_TRUE(starts(0));
  EXPECT_FALSE(starts(200));
}

// A start that lasts until it is told to fail.
struct SlowStart {
  std::latch told{1};
  detail::GpuOpener open = [this]() -> std::unique_ptr<Gpu> {
    told.wait();
    throw NoGpu("no usable GPU");
  };
};

TEST(GpuPool, OnlySomeThreadsWaitForItsStart) {
  constexpr std::chrono::hours forever{1};
  SlowStart start;
  detail::Fallbacks fallbacks({});
  detail::GpuPool pool(start.open, fallbacks);
  EXPECT_FALSE(pool.make_way(1, forever, forever));
  pool.start_in_background();
  EXPECT_FALSE(pool.make_way(1, {}, forever));
  EXPECT_TRUE(pool.make_way(1, forever, std::chrono::milliseconds(1)));
  // Of two threads, the one that may not wait ends the start for the other.
  const auto waits = [&] {
    const bool waited = pool.make_way(1, forever, forever);
    if (!waited) {
      start.told.count_down();
    }
    return waited;
  };
  std::future<bool> other = std::async(std::launch::async, waits);
  const bool waited = waits();
  EXPECT_NE(waited, other.get());
  EXPECT_FALSE(pool.make_way(1, forever, forever));
}

// Threads may go on pausing for an hour, and the first chunk starts the GPU.
TEST(FakeDevice, AutoFinishesBesideAStartThatHangs) {
  SlowStart start;
  Dispatcher dispatcher({Device::automatic, 4}, {.open = start.open,
                                                 .seconds_worth_a_gpu = 3600,
                                                 .clock = [] { return 3600 * ticking_clock(); },
                                                 .items_worth_a_chunk = 1});
  dispatcher.expect(1'000'000);
  Job job(1000);
  job.run(dispatcher);
  EXPECT_TRUE(dispatcher.gpu().was_started());
  EXPECT_EQ(job.made.rows, job.expected);
  start.told.count_down();
}

}  // namespace
}  // namespace latcrypt::test
