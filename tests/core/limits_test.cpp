// The engine where threads, processor time, pinned memory or the driver fall short.
#include <gtest/gtest.h>
#include <pthread.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "core/batch/cores.h"
#include "tests/core/signing_job.h"
#include "tests/sim/fake_gpu.h"

namespace latcrypt::test {
namespace {

using detail::Dispatcher;
using sim::FakeGpu;

// No thread starts, for want of a stack. Unlike RLIMIT_NPROC, that binds root too.
class NoNewThreads {
 public:
  NoNewThreads() {
    pthread_getattr_default_np(&usual_);
    pthread_attr_t impossible;
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, std::size_t{1} << 60);
    pthread_setattr_default_np(&impossible);
    pthread_attr_destroy(&impossible);
  }
  NoNewThreads(const NoNewThreads&) = delete;
  NoNewThreads& operator=(const NoNewThreads&) = delete;
  ~NoNewThreads() {
    pthread_setattr_default_np(&usual_);
    pthread_attr_destroy(&usual_);
  }

 private:
  pthread_attr_t usual_{};
};

TEST(Fallback, WithoutThreadsTheCallerDoesAllAndIsToldOnce) {
  Job job(100);
  for (const Device device : {Device::automatic, Device::cpu, Device::gpu}) {
    for (const unsigned threads : {1U, 4U}) {
      FakeGpu gpu;
      Warnings warnings;
      const NoNewThreads limit;
      Dispatcher dispatcher({device, threads, warnings.sink()}, gpu.tuning());
      for (int call = 0; call < 2; ++call) {
        job.run(dispatcher);
        EXPECT_TRUE(job.made.rows == job.expected);
      }
      EXPECT_EQ(gpu.tasks() != 0, device != Device::cpu);
      if (threads > 1 || device == Device::automatic) {
        warnings.expect_only("no more threads");
      } else {
        EXPECT_TRUE(warnings.all.empty());
      }
    }
  }
}

TEST(Fallback, ColumnsThatCannotBePinnedAreOrdinaryMemory) {
  for (const Device device : {Device::automatic, Device::gpu}) {
    FakeGpu gpu;
    Warnings warnings;
    Dispatcher dispatcher({device, 1, warnings.sink()}, gpu.tuning());
    if (device == Device::automatic) {
      wait_until_ready(dispatcher);
    }
    gpu.limit_pinned_blocks(1 << 20);
    for (int call = 0; call < 2; ++call) {
      const auto column = dispatcher.allocate(2 << 20);
      EXPECT_TRUE(all_zero({column.get(), 2 << 20}));
    }
    Job job(3);
    job.run(dispatcher);
    EXPECT_TRUE(job.made.rows == job.expected);
    EXPECT_EQ(dispatcher.devices_used(), "gpu");
    warnings.expect_only("ordinary memory");
  }
}

TEST(Fallback, SlotsThatCannotPinLeaveTheWorkToTheCpu) {
  FakeGpu gpu;
  gpu.limit_pinned_blocks(0);
  Warnings warnings;
  Dispatcher dispatcher({Device::automatic, 3, warnings.sink()}, gpu.tuning());
  wait_until_ready(dispatcher);
  Job job(100);
  job.run(dispatcher);
  EXPECT_TRUE(job.made.rows == job.expected);
  warnings.expect_only("pinning memory; continuing on the CPU");
}

template <class Thrown>
Warnings warnings_of_a_start_that_throws(std::size_t items_worth_a_chunk) {
  Warnings warnings;
  Job job(20);
  {
    Dispatcher dispatcher({Device::automatic, 2, warnings.sink()},
                          {.open = []() -> std::unique_ptr<Gpu> { throw Thrown("too old"); },
                           .seconds_worth_a_gpu = 0,
                           .items_worth_a_chunk = items_worth_a_chunk});
    for (int call = 0; call < 2; ++call) {
      job.run(dispatcher);
      EXPECT_TRUE(job.made.rows == job.expected);
    }
  }
  return warnings;
}

TEST(Fallback, OnlyAGpuThatIsThereAndWantedIsWorthAWarning) {
  warnings_of_a_start_that_throws<DeviceError>(1).expect_only("too old; continuing on the CPU");
  EXPECT_TRUE(warnings_of_a_start_that_throws<DeviceError>(100).all.empty());
  EXPECT_TRUE(warnings_of_a_start_that_throws<NoGpu>(1).all.empty());
}

class Quota : public testing::Test {
 protected:
  ~Quota() override {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  void write(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(root_ + path).parent_path());
    std::ofstream(root_ + path) << text << '\n';
  }
  [[nodiscard]] unsigned cores() const { return detail::cores_within_quota(16, root_); }

  std::string root_ = testing::TempDir() + "latcrypt-quota-" + std::to_string(getpid());
};

TEST_F(Quota, IsRoundedUpAndNeverAddsCores) {
  EXPECT_EQ(cores(), 16U);
  write("/proc/self/cgroup", "0::/");
  EXPECT_EQ(cores(), 16U);
  for (const auto& [text, wanted] : {std::pair{"max 100000", 16U},
                                     {"200000 100000", 2U},
                                     {"200001 100000", 3U},
                                     {"1000 100000", 1U},
                                     {"150000 50000", 3U},
                                     {"9223372036854775807 1", 16U},
                                     {"200000 0", 16U},
                                     {"", 16U}}) {
    write("/sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(cores(), wanted) << text;
  }
}

TEST_F(Quota, IsTheTightestAmongTheAncestors) {
  write("/proc/self/cgroup", "0::/a/b:c/d");
  write("/sys/fs/cgroup/other/cpu.max", "100000 100000");
  write("/sys/fs/cgroup/a/b:c/d/cpu.max", "800000 100000");
  EXPECT_EQ(cores(), 8U);
  write("/sys/fs/cgroup/a/b:c/cpu.max", "max 100000");
  write("/sys/fs/cgroup/a/cpu.max", "400000 100000");
  write("/sys/fs/cgroup/cpu.max", "600000 100000");
  EXPECT_EQ(cores(), 4U);
}

TEST_F(Quota, OfVersionOneIsThatOfTheCpuController) {
  const auto limit = [&](const std::string& group, const std::string& quota) {
    write("/sys/fs/cgroup/cpu" + group + "/cpu.cfs_quota_us", quota);
    write("/sys/fs/cgroup/cpu" + group + "/cpu.cfs_period_us", "100000");
  };
  write("/proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n0::/");
  limit("/other", "100000");
  limit("", "-1");
  EXPECT_EQ(cores(), 16U);
  limit("", "500000");  // as a container sees its own group
  EXPECT_EQ(cores(), 5U);
  limit("/docker/abc", "250000");
  EXPECT_EQ(cores(), 3U);
}

}  // namespace
}  // namespace latcrypt::test
