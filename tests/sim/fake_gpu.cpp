#include "tests/sim/fake_gpu.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "core/simd/families.h"

#include "latcrypt/secret.h"

namespace latcrypt::sim {
namespace {

constexpr std::uint32_t fake_width = 8;  // small batches run attempts ahead

void require(bool holds) {
  if (!holds) {
    throw std::logic_error("the GPU was given memory that it cannot reach");
  }
}

}  // namespace

class FakeGpu::Queue final : public Stream {
 public:
  explicit Queue(FakeGpu& gpu) : gpu_(gpu) {}

  void upload(void* to, const void* from, std::size_t bytes) override {
    require(gpu_.owns(to, bytes, false) && gpu_.owns(from, bytes, true));
    enqueue([=] { std::memcpy(to, from, bytes); });
  }

  void download(void* to, const void* from, std::size_t bytes) override {
    require(gpu_.owns(to, bytes, true) && gpu_.owns(from, bytes, false));
    enqueue([=] { std::memcpy(to, from, bytes); });
  }

  void zero(void* data, std::size_t bytes) override {
    require(bytes == 0 || gpu_.owns(data, bytes, false));
    enqueue([=] { wipe(data, bytes); });
  }

  void run(const Scheme& scheme, Arena& arena, const Task& task) override {
    enqueue([this, &scheme, arena = arena, task]() mutable {
      require_on_device(task);
      ++gpu_.tasks_;
      if (gpu_.order_) {
        Exec x(arena, *gpu_.order_, fake_width);
        run_kernels(x, scheme, task);
      } else {
        simd::runner_for(scheme, best_cpu_target())(arena, scheme.set, task);
      }
    });
  }

  void launch(const Arena& arena, std::vector<ByteView> used, std::function<void(Exec&)> stages) {
    enqueue([this, arena = arena, used = std::move(used), stages = std::move(stages)]() mutable {
      for (const ByteView bytes : used) {
        require(gpu_.owns(bytes.data(), bytes.size(), false));
      }
      ++gpu_.tasks_;
      Exec x(arena, gpu_.order_.value_or(Order::ascending), fake_width);
      stages(x);
    });
  }

  void wait() override {
    std::this_thread::sleep_for(std::chrono::microseconds(gpu_.calls_ * 7919 % 500));
    for (const auto& work : std::exchange(queued_, {})) {
      work();
    }
    gpu_.count_call();
  }

 private:
  void enqueue(std::function<void()> work) {
    gpu_.count_call();
    queued_.push_back(std::move(work));
  }

  void require_on_device(Task task) const {
    const auto check = [&](const void* data) { require(!data || gpu_.owns(data, 1, false)); };
    const auto check_column = [&](const Column& column) {
      check(column.data);
      check(column.offsets);
    };
    task.each_column(check_column);
    task.each_output([&](const Output& output) { check(output.data); });
    check_column(task.encoded_keys);
    check(task.key_index);
    check(task.results);
    check(task.prepared_keys);
    if (task.prepared_keys != nullptr) {
      std::for_each_n(task.prepared_keys, task.key_count, check);
    }
  }

  FakeGpu& gpu_;
  std::vector<std::function<void()>> queued_;
};

class FakeGpu::Card final : public Gpu {
 public:
  explicit Card(FakeGpu& gpu) : gpu_(gpu) {
    if (getpid() != gpu.process_) {
      throw DeviceError("the fake GPU was made before this process was forked");
    }
  }
  Card(const Card&) = delete;
  Card& operator=(const Card&) = delete;
  ~Card() override { gpu_.require_its_process(); }

  [[nodiscard]] std::string name() const override { return "fake"; }
  [[nodiscard]] std::uint32_t width() const override { return fake_width; }
  [[nodiscard]] std::size_t scratch_budget() const override { return 64 << 20; }
  std::unique_ptr<Stream> open_stream() override { return std::make_unique<Queue>(gpu_); }
  std::shared_ptr<std::uint8_t> allocate(std::size_t bytes) override {
    return gpu_.allocate(bytes, false);
  }
  std::shared_ptr<std::uint8_t> allocate_pinned(std::size_t bytes) override {
    return gpu_.allocate(bytes, true);
  }
  [[nodiscard]] bool is_pinned(const void* data, std::size_t bytes) const override {
    return gpu_.owns(data, bytes, true);
  }

 private:
  FakeGpu& gpu_;
};

detail::Tuning FakeGpu::tuning() {
  return {.open = [this] { return std::make_unique<Card>(*this); },
          .gpu_chunk = chunk,
          .seconds_worth_a_gpu = 0,
          .items_worth_a_chunk = 0,
          .patience = {}};
}

void FakeGpu::launch(Stream& stream, const Arena& arena, std::vector<ByteView> used,
                     std::function<void(Exec&)> stages) {
  dynamic_cast<Queue&>(stream).launch(arena, std::move(used), std::move(stages));
}

void FakeGpu::fail_at(std::size_t number, bool for_good) {
  first_failure_ = number;
  last_failure_ = for_good ? SIZE_MAX : number;
}

void FakeGpu::require_its_process() const {
  if (getpid() != process_) {
    std::abort();
  }
}

void FakeGpu::count_call() {
  require_its_process();
  if (const std::size_t number = calls_++; number >= first_failure_ && number <= last_failure_) {
    throw DeviceError("the fake GPU failed");
  }
}

std::shared_ptr<std::uint8_t> FakeGpu::allocate(std::size_t bytes, bool pinned) {
  count_call();
  if (pinned && bytes > largest_pinned_) {
    throw DeviceError("the fake GPU failed while pinning memory");
  }
  // Ones make a status that nothing wrote read as `ok`.
  static_assert(Status::ok == Status{1});
  const auto memory = std::make_shared<SecretBytes>(bytes, 1);
  const std::lock_guard lock(mutex_);
  blocks_[memory->data()] = {bytes, pinned};
  return {memory->data(), [this, memory](const std::uint8_t* data) {
            require_its_process();
            const std::lock_guard inner(mutex_);
            blocks_.erase(data);
          }};
}

bool FakeGpu::owns(const void* data, std::size_t bytes, bool pinned) const {
  const auto* start = static_cast<const std::uint8_t*>(data);
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(blocks_, [&](const auto& entry) {
    const auto& [base, block] = entry;
    return block.pinned == pinned && start >= base && start + bytes <= base + block.size;
  });
}

std::size_t FakeGpu::pinned_bytes() const {
  const std::lock_guard lock(mutex_);
  std::size_t total = 0;
  for (const auto& [base, block] : blocks_) {
    total += block.pinned ? block.size : 0;
  }
  return total;
}

bool FakeGpu::holds(ByteView bytes) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(blocks_, [&](const auto& entry) {
    return memmem(entry.first, entry.second.size, bytes.data(), bytes.size()) != nullptr;
  });
}

}  // namespace latcrypt::sim
