// The handler never waits, since the thread that it interrupts may hold a lock that the others
// need. If some thread is uninterrupted, the last one to finish ends the process instead.
#include "workflows/io/interruption.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "latcrypt/runner.h"

namespace latcrypt::workflows {
namespace {

std::atomic<void (*)(int)> pending_end = nullptr;
std::atomic<int> pending_code = 0;
std::atomic<int> uninterrupted_threads = 0;
thread_local int own_depth = 0;

// Changed only by an uninterrupted thread that holds the mutex. Never destroyed: a signal may
// arrive while the process exits.
std::mutex actions_mutex;
std::list<std::function<void()>>* actions = nullptr;

[[noreturn]] void wait_for_the_end() {
  while (true) {
    pause();
  }
}

[[noreturn]] void end_process() {
  static std::atomic<bool> ending = false;
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  if (ending.exchange(true)) {
    wait_for_the_end();
  }
  if (actions != nullptr) {
    for (const auto& action : *actions) {
      action();
    }
  }
  pending_end.load()(pending_code);
  std::abort();
}

void end_uninterrupted() {
  if (--uninterrupted_threads == 0 && pending_end != nullptr) {
    end_process();
  }
}

}  // namespace

Uninterrupted::Uninterrupted() {
  if (own_depth++ != 0) {
    return;
  }
  ++uninterrupted_threads;
  if (pending_end != nullptr) {
    end_uninterrupted();
    wait_for_the_end();
  }
}

Uninterrupted::~Uninterrupted() {
  if (--own_depth == 0) {
    end_uninterrupted();
  }
}

OnInterruption::OnInterruption(std::function<void()> action) {
  const Uninterrupted uninterrupted;
  const std::lock_guard lock(actions_mutex);
  if (actions == nullptr) {
    actions = new std::list<std::function<void()>>;
  }
  place_ = actions->insert(actions->end(), std::move(action));
}

OnInterruption::~OnInterruption() {
  const Uninterrupted uninterrupted;
  const std::lock_guard lock(actions_mutex);
  actions->erase(place_);
}

}  // namespace latcrypt::workflows

void latcrypt::abandon_outputs(void (*end)(int), int code, bool at_once) {
  workflows::pending_code = code;
  workflows::pending_end = end;
  if (at_once || workflows::uninterrupted_threads == 0) {
    workflows::end_process();
  }
}
