// What a forked child can do with the engines, keys and memory that it inherits.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <future>
#include <optional>
#include <thread>

#include "core/batch/access.h"
#include "latcrypt/secret.h"
#include "tests/core/signing_job.h"
#include "tests/sim/fake_gpu.h"

namespace latcrypt::test {
namespace {

using detail::Dispatcher;

// The child's failures are printed as usual, and fail the parent's test. So does a crash or a hang.
template <class Work>
void in_child(const Work& work, void (*leave)(int) = _exit) {
  std::fflush(nullptr);
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    alarm(60);
    EXPECT_NO_THROW(work());
    std::fflush(nullptr);
    leave(testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

void expect_to_sign(Dispatcher& dispatcher, Job& job) {
  job.run(dispatcher);
  EXPECT_TRUE(job.made.rows == job.expected);
}

TEST(Fork, AChildDestroysOrReplacesAnEngineThatHasThreads) {
  std::optional<Engine> engine(EngineOptions{Device::cpu, 4});
  std::optional<Job> job(64);
  expect_to_sign(detail::Access::dispatcher(*engine), *job);
  in_child([&] {
    engine.reset();
    job.reset();
  });
  in_child([&] {
    *engine = Engine({Device::cpu, 4});
    expect_to_sign(detail::Access::dispatcher(*engine), *job);
    engine.reset();
  });
  expect_to_sign(detail::Access::dispatcher(*engine), *job);
}

TEST(Fork, AChildAndAGrandchildUseAnEngineFromSeveralThreads) {
  std::optional<Dispatcher> dispatcher(EngineOptions{Device::cpu, 4});
  Job job(64);
  Job other(64);
  expect_to_sign(*dispatcher, job);
  in_child([&] {
    std::thread second([&] { expect_to_sign(*dispatcher, other); });
    expect_to_sign(*dispatcher, job);
    second.join();
    in_child([&] {
      expect_to_sign(*dispatcher, job);
      dispatcher.reset();
    });
    dispatcher.reset();
  });
}

// The parent's thread that starts the GPU stays in `warn`, and so holds a lock of the engine.
TEST(Fork, AChildWaitsForNoThreadOrLockOfItsParent) {
  std::promise<void> entered;
  std::promise<void> released;
  const pid_t parent = getpid();
  const auto warn = [&](const std::string& /*warning*/) {
    if (getpid() == parent) {
      entered.set_value();
      released.get_future().wait();
    }
  };
  std::optional<Dispatcher> dispatcher;
  dispatcher.emplace(
      EngineOptions{Device::automatic, 2, warn},
      detail::Tuning{.open = []() -> std::unique_ptr<Gpu> { throw DeviceError("broken"); }});
  Job job(16);
  dispatcher->gpu().start_in_background();
  entered.get_future().wait();
  in_child([&] {
    dispatcher->gpu().start_in_background();
    expect_to_sign(*dispatcher, job);
    dispatcher.reset();
  });
  released.set_value();
}

TEST(SecretMemory, IsNotLeftLockedByAFork) {
  const std::jthread busy([](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const SecretBytes secret(32);
    }
  });
  for (int i = 0; i < 50 && !HasFailure(); ++i) {
    in_child([] { EXPECT_TRUE(all_zero(SecretBytes(32))); });
  }
}

void expect_a_child_to_leave_the_gpu_alone(const detail::Tuning& tuning, void (*leave)(int)) {
  Warnings warnings;
  std::optional<Dispatcher> demands;
  std::optional<Dispatcher> allows;
  demands.emplace(EngineOptions{Device::gpu, 2}, tuning);
  allows.emplace(EngineOptions{Device::automatic, 2, warnings.sink()}, tuning);
  wait_until_ready(*allows);
  Job job(300);
  expect_to_sign(*demands, job);
  expect_to_sign(*allows, job);
  std::shared_ptr<std::uint8_t> pinned = demands->allocate(100);
  *pinned = 7;

  const auto destroy = [&] {
    pinned.reset();
    demands.reset();
    allows.reset();
  };
  in_child(destroy, leave);
  in_child(
      [&] {
        EXPECT_THROW(job.run(*demands), DeviceError);
        EXPECT_TRUE(job.all(Status::failed) && all_zero(job.made.rows));
        allows->gpu().start_in_background();
        expect_to_sign(*allows, job);
        EXPECT_NE(allows->allocate(100), nullptr);
        destroy();
        warnings.expect_only("forked");
      },
      leave);

  EXPECT_EQ(*pinned, 7);
  expect_to_sign(*demands, job);
  EXPECT_TRUE(warnings.all.empty());
}

TEST(Fork, AChildLeavesTheFakeGpuAlone) {
  sim::FakeGpu gpu;
  expect_a_child_to_leave_the_gpu_alone(gpu.tuning(), _exit);
}

// These children also run the handlers that CUDA has for a process's exit.
TEST(Fork, AChildLeavesARealGpuAlone) {
  try {
    open_gpu();
  } catch (const DeviceError& error) {
    GTEST_SKIP() << error.what();
  }
  expect_a_child_to_leave_the_gpu_alone({}, std::exit);
}

}  // namespace
}  // namespace latcrypt::test
