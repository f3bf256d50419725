#include "cli/support/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "latcrypt/runner.h"

namespace latcrypt::cli {
namespace {

// By default these are ignored or stop the process. All others end it.
constexpr std::array harmless{SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
// The thread that causes one of these cannot go on.
constexpr std::array faults{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};

// A closed standard stream must stay unusable, and not become the next file that we open.
void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
  }
}

// Stacks and registers hold secrets too. A dump that goes to a pipe ignores the limit.
void forbid_core_dumps() {
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  prctl(PR_SET_DUMPABLE, 0);
}

void allow_most_open_files() {
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

void die_by(int number) {
  std::signal(number, SIG_DFL);
  sigset_t others;
  sigfillset(&others);
  sigdelset(&others, number);
  pthread_sigmask(SIG_SETMASK, &others, nullptr);
  raise(number);
  _exit(128 + number);  // process 1 of a container survives the default action
}

void take_signal(int number) {
  abandon_outputs(die_by, number, std::ranges::find(faults, number) != faults.end());
}

void handle_signals() {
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

}  // namespace

void prepare_process() {
  forbid_core_dumps();
  reserve_standard_streams();
  allow_most_open_files();
  handle_signals();
}

workflows::File stopping_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
    if (struct sigaction now{};
        sigaction(number, nullptr, &now) == 0 && now.sa_handler != SIG_IGN) {
      sigaddset(&signals, number);
    }
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return {signalfd(-1, &signals, SFD_CLOEXEC), "", "wait for signals"};
}

}  // namespace latcrypt::cli
