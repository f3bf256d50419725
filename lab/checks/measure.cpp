#include "lab/checks/measure.h"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstring>
#include <deque>
#include <future>
#include <type_traits>
#include <vector>

#include "core/batch/access.h"
#include "core/batch/chunk.h"
#include "core/batch/dispatcher.h"
#include "core/batch/registry.h"

namespace latcrypt::checks {
namespace {

constexpr std::size_t message_size = 32;
constexpr std::size_t sample_size = 64;

void require_right(bool holds) {
  if (!holds) {
    throw Error("the benchmark's results are wrong, so it reports no rate");
  }
}

template <class F>
double median_seconds(double budget, std::size_t least_runs, F run) {
  using Clock = std::chrono::steady_clock;
  run();
  std::vector<double> times;
  double spent = 0;
  while (times.size() < least_runs || spent < budget) {
    const Clock::time_point start = Clock::now();
    run();
    times.push_back(std::chrono::duration<double>(Clock::now() - start).count());
    spent += times.back();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

// A column in memory that the engine's device reaches directly.
class Table {
 public:
  Table(Engine& engine, std::size_t rows, std::size_t width)
      : data_(engine.allocate(rows * width)), width_(width) {}

  [[nodiscard]] std::span<std::uint8_t> bytes(std::size_t first, std::size_t count) const {
    return {data_.get() + first * width_, count * width_};
  }
  [[nodiscard]] Rows rows(std::size_t first, std::size_t count) const {
    return Rows::fixed(bytes(first, count), width_);
  }

 private:
  std::shared_ptr<std::uint8_t> data_;
  std::size_t width_;
};

// Takes the calls of an Engine, and returns what they would ask of its dispatcher.
struct Requests {
  static constexpr auto generate = detail::generate_request;
  static constexpr auto sign = detail::sign_request;
  static constexpr auto verify = detail::verify_request;
  static constexpr auto encapsulate = detail::encapsulate_request;
  static constexpr auto decapsulate = detail::decapsulate_request;
  static constexpr auto encrypt = [](auto&&... arguments) {
    return detail::encrypt_request(arguments...);
  };
  static constexpr auto decrypt = [](auto&&... arguments) {
    return detail::decrypt_request(arguments...);
  };
};

void submit(Engine& engine, const detail::Request& request) {
  detail::Access::dispatcher(engine).run(request);
}
detail::Request submit(const Requests& /*requests*/, detail::Request request) { return request; }

// Distinct inputs for each item, and a place for each output.
class Bench {
 public:
  Bench(Engine& engine, const Benchmark& benchmark)
      : engine_(engine),
        algorithm_(*benchmark.algorithm),
        op_(benchmark.op),
        count_(benchmark.batch),
        distinct_(benchmark.distinct_keys || op_ == Op::generate),
        unpadded_(benchmark.unpadded),
        public_keys_(engine, distinct_ ? count_ : 1, algorithm_.public_key_size),
        secret_keys_(engine, distinct_ ? count_ : 1, algorithm_.secret_key_size),
        messages_(engine, count_,
                  unpadded_ ? scheme_of(algorithm_).unpadded.row_size : message_size),
        signatures_(engine, op_ == Op::generate ? 0 : count_, algorithm_.signature_size),
        ciphertexts_(engine, op_ == Op::generate ? 0 : count_, algorithm_.ciphertext_size),
        sent_(engine, count_, algorithm_.shared_secret_size),
        received_(engine, count_,
                  unpadded_ ? scheme_of(algorithm_).unpadded.message_size
                            : algorithm_.shared_secret_size + algorithm_.message_size),
        results_(count_) {
    std::array<std::uint8_t, randombytes_SEEDBYTES> seed{};
    randombytes_buf(seed.data(), seed.size());
    const std::span messages = messages_.bytes(0, count_);
    randombytes_buf_deterministic(messages.data(), messages.size(), seed.data());
    run(engine, Op::generate, 0, distinct_ ? count_ : 1);
    key_.emplace(algorithm_, secret_keys_.bytes(0, 1));
    if (op_ == Op::verify) {
      run(engine, Op::sign, 0, count_);
      close_gaps();
    } else if (op_ == Op::decapsulate) {
      run(engine, Op::encapsulate, 0, count_);
    } else if (op_ == Op::decrypt) {
      run(engine, Op::encrypt, 0, count_);
    }
  }

  double rate(double seconds) {
    const double time = median_seconds(seconds, 5, [&] { run(engine_, op_, 0, count_); });
    require_right(all_ok(0, count_));
    check_sample();
    return static_cast<double>(count_) / time;
  }

  double latency(double seconds) {
    std::size_t item = 0;
    return median_seconds(seconds, 5, [&] {
      run(engine_, op_, item, 1);
      require_right(all_ok(item, 1));
      item = (item + 1) % count_;
    });
  }

  // Each slot keeps a chunk on the device and computes it again and again.
  double resident_rate(double seconds, detail::Dispatcher& dispatcher) {
    std::array<std::uint8_t, batch_seed_size> seed{};
    randombytes_buf(seed.data(), seed.size());
    const Requests requests;
    detail::Request request = run(requests, op_, 0, count_);
    request.set_batch_seed(seed);
    const std::size_t repeats =
        request.microseconds_per_item() < 80 ? 8 : 1;  // to outlast a thread's start
    const std::size_t limit = dispatcher.gpu_chunk_limit(request, *dispatcher.gpu().ready());
    const std::size_t slots = std::min(dispatcher.threads(), detail::GpuPool::slot_count);
    const std::size_t share = std::min(limit, (count_ + slots - 1) / slots);
    std::vector<detail::GpuPool::Loan> loans;
    std::deque<detail::ChunkTask> chunks;
    std::size_t items = 0;
    for (; items < count_ && loans.size() < slots; items += chunks.back().task().count) {
      chunks.emplace_back(request, items, std::min(share, count_ - items), detail::on_gpu);
      loans.push_back(dispatcher.gpu().borrow());
      loans.back()->load(*request.scheme, chunks.back().task());
    }
    const double time = median_seconds(seconds, 5, [&] {
      std::vector<std::future<void>> running;
      running.reserve(loans.size());
      for (const auto& loan : loans) {
        // Where the system allows no more threads, this one does the work.
        running.push_back(std::async(std::launch::async | std::launch::deferred, [&loan, repeats] {
          for (std::size_t i = 0; i < repeats; ++i) {
            loan->compute();
          }
          loan->wait();
        }));
      }
      std::ranges::for_each(running, &std::future<void>::get);
    });
    std::ranges::for_each(loans, &detail::Slot::unload);
    require_right(all_ok(0, items));
    return static_cast<double>(items * repeats) / time;
  }

 private:
  // Signatures may be shorter than their rows.
  void close_gaps() {
    std::uint8_t* bytes = signatures_.bytes(0, count_).data();
    offsets_.assign(1, 0);
    for (std::size_t i = 0; i < count_; ++i) {
      std::memmove(bytes + offsets_[i], signatures_.bytes(i, 1).data(), results_[i].size);
      offsets_.push_back(offsets_[i] + results_[i].size);
    }
  }

  [[nodiscard]] Rows signature_rows(std::size_t first, std::size_t count) const {
    return offsets_.back() == count_ * algorithm_.signature_size
               ? signatures_.rows(first, count)
               : Rows::ragged(signatures_.bytes(0, count_),
                              std::span(offsets_).subspan(first, count + 1));
  }

  [[nodiscard]] Keys<SecretKey> secret_keys(std::size_t first, std::size_t count) const {
    return distinct_ ? Keys<SecretKey>{.one_time = secret_keys_.rows(first, count)}
                     : Keys<SecretKey>{.table = {&key_.value(), 1}};
  }

  [[nodiscard]] Keys<PublicKey> public_keys(std::size_t first, std::size_t count) const {
    return distinct_ ? Keys<PublicKey>{.one_time = public_keys_.rows(first, count)}
                     : Keys<PublicKey>{.table = {&key_.value().public_key(), 1}};
  }

  // Target is an Engine, or Requests.
  template <class Target>
  auto run(Target& target, Op op, std::size_t first, std::size_t count)
      -> std::conditional_t<std::is_same_v<Target, Engine>, void, detail::Request> {
    const std::span results = std::span(results_).subspan(first, count);
    switch (op) {
      case Op::sign:
        return target.sign(algorithm_,
                           SignBatch{secret_keys(first, count), messages_.rows(first, count)},
                           signatures_.bytes(first, count), results);
      case Op::verify:
        return target.verify(algorithm_,
                             VerifyBatch{public_keys(first, count), messages_.rows(first, count),
                                         signature_rows(first, count)},
                             results);
      case Op::encapsulate:
        return target.encapsulate(algorithm_, public_keys(first, count),
                                  ciphertexts_.bytes(first, count), sent_.bytes(first, count),
                                  results);
      case Op::decapsulate:
        return target.decapsulate(algorithm_, secret_keys(first, count),
                                  ciphertexts_.rows(first, count), received_.bytes(first, count),
                                  results);
      case Op::encrypt: {
        const Rows from = messages_.rows(first, count);
        const std::span to = ciphertexts_.bytes(first, count);
        const Keys<PublicKey> keys = public_keys(first, count);
        return unpadded_ ? submit(target, detail::encrypt_request(algorithm_, keys, from, to,
                                                                  results, true))
                         : target.encrypt(algorithm_, keys, from, to, results);
      }
      case Op::decrypt: {
        const Rows from = ciphertexts_.rows(first, count);
        const std::span to = received_.bytes(first, count);
        const Keys<SecretKey> keys = secret_keys(first, count);
        return unpadded_ ? submit(target, detail::decrypt_request(algorithm_, keys, from, to,
                                                                  results, true))
                         : target.decrypt(algorithm_, keys, from, to, results);
      }
      default:
        return target.generate(algorithm_, public_keys_.bytes(first, count),
                               secret_keys_.bytes(first, count), results);
    }
  }

  [[nodiscard]] bool all_ok(std::size_t first, std::size_t count) const {
    return std::ranges::all_of(std::span(results_).subspan(first, count),
                               [](Result result) { return result.status == Status::ok; });
  }

  [[nodiscard]] bool agree(std::size_t item) const {
    if (algorithm_.kind == "kem") {
      return std::ranges::equal(sent_.bytes(item, 1), received_.bytes(item, 1));
    }
    const std::size_t size = unpadded_ ? received_.bytes(item, 1).size() : message_size;
    return results_[item].size == size && std::ranges::equal(messages_.bytes(item, 1).first(size),
                                                             received_.bytes(item, 1).first(size));
  }

  void check_sample() {
    Engine cpu({Device::cpu, 1});
    if (op_ == Op::sign) {
      close_gaps();
    }
    for (std::size_t i = 0; i < count_; i += count_ / sample_size + 1) {
      if (op_ == Op::generate) {
        const SecretKey key(algorithm_, secret_keys_.bytes(i, 1));
        require_right(std::ranges::equal(key.public_key().bytes(), public_keys_.bytes(i, 1)));
      } else if (algorithm_.kind != "signature") {
        const Op opening = algorithm_.kind == "kem" ? Op::decapsulate : Op::decrypt;
        require_right(op_ != opening || agree(i));
        run(cpu, opening, i, 1);
        require_right(all_ok(i, 1) && agree(i));
      } else {
        run(cpu, Op::verify, i, 1);
        require_right(all_ok(i, 1));
      }
    }
    if (op_ == Op::verify) {
      messages_.bytes(0, 1)[0] ^= 1;
      run(engine_, op_, 0, 1);
      require_right(results_[0].status == Status::invalid);
      messages_.bytes(0, 1)[0] ^= 1;
    }
  }

  Engine& engine_;
  const Algorithm& algorithm_;
  Op op_;
  std::size_t count_;
  bool distinct_;
  bool unpadded_;
  Table public_keys_;
  Table secret_keys_;
  Table messages_;
  Table signatures_;
  Table ciphertexts_;
  Table sent_;                          // shared secrets
  Table received_;                      // those, or messages
  std::vector<std::uint64_t> offsets_;  // of the signatures, once the gaps are closed
  std::vector<Result> results_;
  std::optional<SecretKey> key_;
};

}  // namespace

std::size_t suitable_batch(const Engine& engine, const Benchmark& benchmark) {
  // Making distinct keys is outside the clock, but may take longest.
  const Costs& costs = scheme_of(*benchmark.algorithm).costs;
  const double cost = benchmark.distinct_keys ? costs.generate : costs.with_secret_key;
  const auto within = [&](double microseconds, std::size_t most) {
    return std::min(most, std::bit_floor(static_cast<std::size_t>(microseconds / cost)));
  };
  return engine.devices_used() == "gpu" ? within(256e6, 1 << 18)
                                        : within(128e3, 1 << 12) * engine.threads();
}

Measurement measure(Engine& engine, const Benchmark& benchmark) {
  Bench bench(engine, benchmark);
  Measurement result{
      bench.rate(benchmark.seconds), 1e6 * bench.latency(benchmark.seconds / 20), {}};
  if (detail::Dispatcher& dispatcher = detail::Access::dispatcher(engine);
      dispatcher.gpu().ready() != nullptr && scheme_of(*benchmark.algorithm).hybrid == nullptr) {
    result.resident_ops_per_s = bench.resident_rate(benchmark.seconds / 4, dispatcher);
  }
  return result;
}

}  // namespace latcrypt::checks
