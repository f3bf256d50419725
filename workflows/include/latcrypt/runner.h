// What every job runs on: threads, an engine, and somebody who watches.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>

#include "latcrypt/verdict.h"

namespace latcrypt {

namespace workflows {
class Inputs;
class ServiceClient;
}  // namespace workflows

namespace cause {
/// Notices. The engine goes on with less than it asked for, and `detail` is its own account.
inline constexpr Cause engine_fell_back{"engine-fell-back"};
inline constexpr Cause fewer_threads{"fewer-threads"};
}  // namespace cause

struct Amount {
  std::uint64_t items = 0;
  std::uint64_t bytes = 0;  ///< as a total, 0 if unknown
};

/// Hears how a job is going. This one ignores it all.
class Observer {
 public:
  /// Finds a total, which may take as long as a walk. It may run on any thread until `end` returns.
  using Measure = std::function<Amount(const std::stop_token&)>;

  virtual ~Observer() = default;

  /// Something that fails no item. On any thread, perhaps several at once, and perhaps repeated.
  virtual void notice(const Reason& /*reason*/) {}
  /// Around each pass over the input.
  virtual void begin(const Measure& /*measure*/) {}
  virtual void end() noexcept {}
  /// On any thread, perhaps several at once.
  virtual void add_bytes(std::uint64_t /*count*/) {}
  /// One call at a time, after whatever verdicts those items can be given now.
  virtual void add_items(std::uint64_t /*count*/) {}
};

struct RunnerOptions {
  Device device = Device::automatic;
  unsigned threads = 0;          ///< 0 for every usable core
  Observer* observer = nullptr;  ///< must outlive the runner
  /// One to use in place of the runner's own, so that many runners start the GPU once between them.
  /// Each of the runner's threads calls it, so it is best made with one thread.
  Engine* engine = nullptr;
  /// The socket of a service, which then verifies the signatures of files, and makes those of its
  /// keys.
  std::string via{};
};

/// For one piece of work: reading some keys, and a job with them. It remembers the files that were
/// read through it. No output replaces one of those, and no pipe among them is read twice.
class Runner {
 public:
  explicit Runner(const RunnerOptions& options = {});
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// Its own starts at the first call, which may throw DeviceError.
  Engine& engine();
  /// As it was asked for. A job sizes its batches by it.
  [[nodiscard]] Device device() const;
  /// Fewer than were asked for, if the limit on open files is low.
  [[nodiscard]] unsigned threads() const;
  [[nodiscard]] Observer& observer() const;
  /// For the library's own use.
  [[nodiscard]] workflows::Inputs& inputs() const;
  [[nodiscard]] workflows::ServiceClient* service() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// For the handler of a signal that is to end the process; it is async-signal-safe. It removes the
/// outputs that are not whole, where the file system made them have a name, and calls `end(code)`,
/// which must not return. If a thread is just naming a file, that thread does so once it is done,
/// and this returns, unless `at_once`.
void abandon_outputs(void (*end)(int), int code, bool at_once = false);

}  // namespace latcrypt
