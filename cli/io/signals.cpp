#include "cli/io/signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

namespace latcrypt::cli {
namespace {

struct Registry {
  std::atomic<bool> ending = false;
  std::shared_mutex gate;  // shared by every Uninterrupted
  std::mutex mutex;        // guards `actions`
  std::list<std::function<void()>> actions;
};

// Never destroyed: a signal may arrive while the process exits.
Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

// A thread of its own, rather than a handler, so that it can take locks.
void wait_for_signal(sigset_t signals) {
  int number = 0;
  if (sigwait(&signals, &number) != 0) {
    return;
  }
  registry().ending = true;
  const std::lock_guard gate(registry().gate);
  const std::lock_guard lock(registry().mutex);
  for (const auto& action : registry().actions) {
    action();
  }
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  raise(number);
  _exit(128 + number);  // process 1 of a container survives the default action
}

}  // namespace

void handle_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited {};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) {  // as under nohup
      sigaddset(&signals, number);
    }
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(wait_for_signal, signals).detach();
}

Uninterrupted::Uninterrupted() {
  // A stream of new holders could otherwise keep the signal waiting for ever.
  while (registry().ending) {
    pause();
  }
  lock_ = std::shared_lock(registry().gate);
}

OnSignal::OnSignal(std::function<void()> action) {
  const std::lock_guard lock(registry().mutex);
  place_ = registry().actions.insert(registry().actions.end(), std::move(action));
}

OnSignal::~OnSignal() {
  const std::lock_guard lock(registry().mutex);
  registry().actions.erase(place_);
}

}  // namespace latcrypt::cli
