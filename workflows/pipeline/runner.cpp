#include "latcrypt/runner.h"

#include <sodium.h>

#include <mutex>
#include <optional>

#include "latcrypt/cpu.h"
#include "workflows/io/descriptors.h"
#include "workflows/io/input.h"
#include "workflows/via/service_client.h"

namespace latcrypt {

struct Runner::State {
  RunnerOptions options;
  Observer nobody{};
  workflows::Inputs inputs{};
  std::mutex engine_mutex{};
  std::optional<Engine> own_engine{};
  workflows::ServiceClient service{options.via};
};

Runner::Runner(const RunnerOptions& options) : state_(new State{options}) {
  if (sodium_init() < 0) {
    throw Error("cannot start libsodium");
  }
  state_->options.threads = workflows::workers_within_file_limit(
      options.threads != 0 ? options.threads : available_cores());
}

Runner::~Runner() = default;

Engine& Runner::engine() {
  if (state_->options.engine != nullptr) {
    return *state_->options.engine;
  }
  const std::lock_guard lock(state_->engine_mutex);
  if (!state_->own_engine) {
    const auto warn = [&listener = observer()](const std::string& message) {
      listener.notice({.cause = cause::engine_fell_back, .detail = message});
    };
    // Each thread of a pipeline calls it, so it adds none of its own.
    state_->own_engine.emplace(EngineOptions{state_->options.device, 1, warn});
  }
  return *state_->own_engine;
}

Device Runner::device() const { return state_->options.device; }

unsigned Runner::threads() const { return state_->options.threads; }

Observer& Runner::observer() const {
  return state_->options.observer != nullptr ? *state_->options.observer : state_->nobody;
}

workflows::Inputs& Runner::inputs() const { return state_->inputs; }

workflows::ServiceClient* Runner::service() const {
  return state_->options.via.empty() ? nullptr : &state_->service;
}

}  // namespace latcrypt
