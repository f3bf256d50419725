#include "core/batch/dispatcher.h"

#include <algorithm>
#include <cstring>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include "core/batch/chunk.h"
#include "core/batch/cores.h"
#include "core/batch/fork.h"
#include "core/batch/host.h"
#include "core/primitives/float_environment.h"

namespace latcrypt::detail {
namespace {

constexpr std::size_t cpu_scratch_budget = 640 << 10;  // stays in a core's own cache
constexpr std::uint32_t largest_cpu_chunk = 64;
constexpr std::uint32_t smallest_gpu_share = 1024;

std::size_t divide_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

// An even share of `count` for each worker, within the limits.
std::uint32_t share_of(std::size_t count, unsigned workers, std::uint32_t least,
                       std::uint32_t most) {
  return static_cast<std::uint32_t>(
      std::clamp<std::size_t>(divide_up(count, workers), std::min(least, most), most));
}

// A forked child lacks the pinned pages, or shares them with its parent, so it leaves them alone.
std::shared_ptr<std::uint8_t> pinned_secret(Gpu& gpu, std::size_t size) {
  const auto* block = new std::shared_ptr(gpu.allocate_pinned(size));
  std::memset(block->get(), 0, size);
  return {block->get(), [block, size, generation = process_generation()](std::uint8_t* data) {
            if (generation == process_generation()) {
              wipe(data, size);
              delete block;
            }
          }};
}

}  // namespace

// One request in progress.
class Dispatcher::Run {
 public:
  Run(Dispatcher& owner, const Request& request)
      : owner_(owner),
        crew_(owner.crew()),
        request_(request),
        caller_{crew_.callers},
        gpu_only_(owner.options_.device == Device::gpu),
        cpu_step_(request.scheme->smallest_cpu_chunk),
        cpu_chunk_(
            share_of(request.count, owner.threads_, cpu_step_,
                     items_within(*request.scheme, request.columns.op, request.key_table.empty(),
                                  cpu_scratch_budget, cpu_step_, largest_cpu_chunk))) {}

  void to_the_end() {
    if (is_weighed() &&
        crew_.forecast.begin(request_.count, std::max(owner_.threads_, caller_.number))) {
      crew_.gpu.start_in_background();
    }
    const unsigned helpers = workers() - 1;
    if (!crew_.helpers.grow_to(helpers)) {
      crew_.fallbacks.to_fewer_threads();
    }
    crew_.helpers.share(helpers, [this] { work(); });
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  struct Caller {
    std::atomic<unsigned>& count;
    unsigned number = ++count;
    std::thread::id thread = std::this_thread::get_id();
    ~Caller() { --count; }
  };

  struct Range {
    std::size_t first;
    std::uint32_t count;
  };

  // Whether the request counts towards starting the GPU.
  [[nodiscard]] bool is_weighed() const {
    return owner_.options_.device == Device::automatic && !crew_.gpu.was_started() &&
           request_.count >= owner_.tuning_.items_worth_a_chunk;
  }

  [[nodiscard]] unsigned workers() const {
    const Gpu* gpu = gpu_for(request_.count);
    const std::size_t chunks =
        divide_up(request_.count, gpu != nullptr ? gpu_chunk(*gpu) : cpu_chunk_);
    return static_cast<unsigned>(
        std::min<std::size_t>(chunks, gpu_only_ ? feeders() : owner_.threads_));
  }

  void work() noexcept {
    try {
      auto patience = gpu_only_ ? std::nullopt : std::optional(owner_.tuning_.patience);
      while (next_ < request_.count) {
        if (!try_gpu(patience) && !make_way()) {
          use_cpu();
          // The caller keeps its place in the queue, or it might compute a whole chunk by itself.
          patience =
              std::this_thread::get_id() == caller_.thread ? patience : std::chrono::microseconds{};
        }
      }
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = failure_ ? failure_ : std::current_exception();
      next_ = request_.count;
    }
  }

  [[nodiscard]] std::size_t left() const {
    return request_.count - std::min(next_.load(), request_.count);
  }

  // Null if so many items are the CPU's. Beside other calls, fewer of its cores are free for them.
  [[nodiscard]] const Gpu* gpu_for(std::size_t items) const {
    const std::size_t weight = std::min(caller_.number, 4U);
    return gpu_only_ || items * weight >= owner_.tuning_.items_worth_a_chunk ? crew_.gpu.ready()
                                                                             : nullptr;
  }

  // Callers share the slots, since a GPU does large chunks faster than small ones.
  [[nodiscard]] unsigned feeders() const {
    return std::clamp(GpuPool::slot_count / caller_.number, 1U, owner_.threads_);
  }

  [[nodiscard]] std::uint32_t gpu_chunk(const Gpu& gpu) const {
    return share_of(request_.count, feeders(), smallest_gpu_share,
                    owner_.gpu_chunk_limit(request_, gpu));
  }

  Range take(std::uint32_t most) {
    const std::size_t first = std::min(next_.fetch_add(most), request_.count);
    return {first, static_cast<std::uint32_t>(std::min<std::size_t>(most, request_.count - first))};
  }

  void run_on_cpu(Range range) {
    for (std::uint32_t done = 0; done < range.count; done += cpu_chunk_) {
      const ChunkTask chunk(request_, range.first + done, std::min(cpu_chunk_, range.count - done),
                            on_core);
      owner_.tuning_.on_host(*request_.scheme, owner_.tuning_.target, chunk.task());
      owner_.used_cpu_.store(true, std::memory_order_relaxed);
    }
    clear_failed_outputs(request_, range.first, range.count);
  }

  void use_cpu() {
    // Chunks shrink as the work runs out, so that the threads end together.
    const std::uint32_t share = share_of(left(), owner_.threads_, 1, cpu_chunk_);
    const Range range = take(static_cast<std::uint32_t>(divide_up(share, cpu_step_) * cpu_step_));
    if (!is_weighed()) {
      run_on_cpu(range);
      return;
    }
    const double start = owner_.tuning_.clock();
    run_on_cpu(range);
    if (crew_.forecast.record(range.count, owner_.tuning_.clock() - start)) {
      crew_.gpu.start_in_background();
    }
  }

  // Most cores pause for a GPU that is starting, but not for a request too small for it. A pause is
  // short, since the others may finish the request, and it cannot return while one thread sleeps.
  bool make_way() {
    return left() >= owner_.tuning_.items_worth_a_chunk &&
           crew_.gpu.make_way(crew_.forecast.cores() * 3 / 4,
                              std::chrono::duration<double>(owner_.tuning_.seconds_worth_a_gpu),
                              std::chrono::milliseconds(1));
  }

  // False if the next chunk is the CPU's.
  bool try_gpu(std::optional<std::chrono::microseconds> patience) {
    const Gpu* gpu = gpu_for(left());
    if (gpu == nullptr) {
      return false;
    }
    const GpuPool::Loan slot = crew_.gpu.borrow(patience);
    if (!slot) {
      return false;
    }
    const Range range = take(gpu_chunk(*gpu));
    if (range.count == 0) {
      return true;
    }
    try {
      const ChunkTask chunk(request_, range.first, range.count, on_gpu);
      slot->sleep_in_waits(caller_.number > 1);  // a lone call has no other use for the core
      slot->run(*request_.scheme, chunk.task());
      owner_.used_gpu_.store(true, std::memory_order_relaxed);
      clear_failed_outputs(request_, range.first, range.count);
    } catch (const DeviceError& error) {
      if (gpu_only_) {
        throw;
      }
      crew_.gpu.give_up(error);
      std::fill_n(request_.columns.results + range.first, range.count, Result{});
      run_on_cpu(range);
    }
    return true;
  }

  Dispatcher& owner_;
  Crew& crew_;
  const Request& request_;
  Caller caller_;
  bool gpu_only_;
  std::uint32_t cpu_step_;
  std::uint32_t cpu_chunk_;
  std::atomic<std::size_t> next_{0};
  std::mutex mutex_;
  std::exception_ptr failure_;
};

Dispatcher::Crew::Crew(const EngineOptions& options, const Tuning& tuning)
    : generation(process_generation()),
      fallbacks(options),
      gpu(tuning.open, fallbacks),
      forecast(tuning.seconds_worth_a_gpu) {
  if (options.device == Device::gpu) {
    gpu.start();
  }
}

Dispatcher::Dispatcher(const EngineOptions& options, const Tuning& tuning)
    : options_(options),
      tuning_(tuning),
      threads_(options.threads != 0 ? options.threads : available_cores()),
      crew_(new Crew(options, tuning)) {}

Dispatcher::~Dispatcher() {
  if (const Crew* last = crew_; last->generation == process_generation()) {
    delete last;
  }
}

Dispatcher::Crew& Dispatcher::crew() {
  Crew* current = crew_;
  if (current->generation != process_generation()) {
    // Several of the child's threads may be here. The first one's crew is kept.
    auto own = std::make_unique<Crew>(options_, tuning_);
    if (crew_.compare_exchange_strong(current, own.get())) {
      current = own.release();
    }
  }
  return *current;
}

std::uint32_t Dispatcher::gpu_chunk_limit(const Request& request, const Gpu& gpu) const {
  return items_within(*request.scheme, request.columns.op,
                      request.has_many_keys(most_uploaded_keys), gpu.scratch_budget(), 1,
                      tuning_.gpu_chunk);
}

void Dispatcher::run(const Request& request) {
  if (request.count == 0) {
    return;
  }
  const DefaultFloatEnvironment rounding;  // which the threads that start here inherit
  try {
    Run(*this, request).to_the_end();
  } catch (...) {
    std::fill_n(request.columns.results, request.count, Result{});
    clear_failed_outputs(request, 0, request.count);
    throw;
  }
}

std::shared_ptr<std::uint8_t> Dispatcher::allocate(std::size_t size) {
  if (Gpu* running = gpu().ready(); running != nullptr && size != 0) {
    try {
      return pinned_secret(*running, size);
    } catch (const DeviceError& error) {
      crew().fallbacks.to_unpinned_memory(error);
    }
  }
  const auto bytes = std::make_shared<SecretBytes>(size);
  return {bytes, bytes->data()};
}

std::shared_ptr<std::uint8_t> Dispatcher::borrow_public_column(std::size_t size) {
  constexpr std::size_t least_worth_pinning = 256 << 10;
  if (Gpu* running = gpu().ready(); running != nullptr && size >= least_worth_pinning) {
    try {
      return crew().columns.borrow(*running, size);
    } catch (const DeviceError& error) {
      crew().fallbacks.to_unpinned_memory(error);
    }
  }
  return {static_cast<std::uint8_t*>(::operator new(size)),
          [](void* data) { ::operator delete(data); }};
}

void Dispatcher::start_gpu() {
  if (options_.device == Device::automatic) {
    gpu().start_in_background();
  }
}

std::string_view Dispatcher::devices_used() const {
  if (used_gpu_ || options_.device == Device::gpu) {
    return used_cpu_ ? "cpu+gpu" : "gpu";
  }
  return "cpu";
}

}  // namespace latcrypt::detail
