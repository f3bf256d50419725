// The handler never waits, since the thread that it interrupts may hold a lock that the others
// need. If some thread is uninterrupted, the last one to finish ends the process instead.
#include "workflows/io/interruption.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace latcrypt::workflows {
namespace {

// By default these are ignored or stop the process. All others end it.
constexpr std::array harmless{SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
// The thread that causes one of these cannot go on.
constexpr std::array faults{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};

std::atomic<int> pending_signal = 0;
std::atomic<int> uninterrupted_threads = 0;
thread_local int own_depth = 0;

// Changed only by an uninterrupted thread that holds the mutex. Never destroyed: a signal may
// arrive while the process exits.
std::mutex actions_mutex;
std::list<std::function<void()>>& actions() {
  static auto* const instance = new std::list<std::function<void()>>;
  return *instance;
}

[[noreturn]] void wait_for_the_end() {
  while (true) {
    pause();
  }
}

[[noreturn]] void end_process(int number) {
  static std::atomic<bool> ending = false;
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  if (ending.exchange(true)) {
    wait_for_the_end();
  }
  for (const auto& action : actions()) {
    action();
  }
  std::signal(number, SIG_DFL);
  sigdelset(&signals, number);
  pthread_sigmask(SIG_SETMASK, &signals, nullptr);
  raise(number);
  _exit(128 + number);  // process 1 of a container survives the default action
}

void take_signal(int number) {
  pending_signal = number;
  if (uninterrupted_threads == 0 || std::ranges::find(faults, number) != faults.end()) {
    end_process(number);
  }
}

void end_uninterrupted() {
  if (--uninterrupted_threads == 0 && pending_signal != 0) {
    end_process(pending_signal);
  }
}

}  // namespace

void handle_signals() {
  actions();  // a handler must not be the first to ask
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  struct sigaction ours {};
  ours.sa_handler = take_signal;
  ours.sa_flags = SA_RESTART;
  for (int number = 1; number <= SIGRTMAX; ++number) {
    // One that is ignored, as under nohup, or that a profiler handles, stays so.
    struct sigaction inherited {};
    if (std::ranges::find(harmless, number) == harmless.end() &&
        sigaction(number, nullptr, &inherited) == 0 && inherited.sa_handler == SIG_DFL) {
      sigaction(number, &ours, nullptr);
    }
  }
}

Uninterrupted::Uninterrupted() {
  if (own_depth++ != 0) {
    return;
  }
  ++uninterrupted_threads;
  if (pending_signal != 0) {
    end_uninterrupted();
    wait_for_the_end();
  }
}

Uninterrupted::~Uninterrupted() {
  if (--own_depth == 0) {
    end_uninterrupted();
  }
}

OnSignal::OnSignal(std::function<void()> action) {
  const Uninterrupted uninterrupted;
  const std::lock_guard lock(actions_mutex);
  place_ = actions().insert(actions().end(), std::move(action));
}

OnSignal::~OnSignal() {
  const Uninterrupted uninterrupted;
  const std::lock_guard lock(actions_mutex);
  actions().erase(place_);
}

}  // namespace latcrypt::workflows
