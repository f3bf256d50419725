#include "cli/support/hidden_prompt.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <thread>
#include <utility>

#include "workflows/io/failure.h"

namespace latcrypt::cli {
namespace {

std::atomic<const HiddenPrompt*> current = nullptr;
std::atomic<int> handlers_running = 0;

// Does what SIGTSTP does by default, from its handler, and returns when the process goes on.
void stop_process() {
  struct sigaction ours {};
  sigaction(SIGTSTP, nullptr, &ours);
  std::signal(SIGTSTP, SIG_DFL);
  raise(SIGTSTP);
  sigaction(SIGTSTP, &ours, nullptr);
}

}  // namespace

HiddenPrompt::HiddenPrompt(workflows::File& terminal, std::string prompt)
    : terminal_(terminal.descriptor()), prompt_(std::move(prompt)) {
  tcdrain(terminal_);  // waits for the foreground: until then, the settings are the shell's
  tcgetattr(terminal_, &saved_);
  on_signal_.emplace([this] { restore(); });
  if (!hide()) {
    throw workflows::system_failure(terminal.name(), "hide the passphrase", errno);
  }
  current = this;
  struct sigaction ours {};
  ours.sa_handler = take_signal;
  ours.sa_flags = SA_RESTART | SA_NODEFER;
  sigaction(SIGCONT, &ours, &old_continue_);
  sigaction(SIGTSTP, nullptr, &old_stop_);
  sigaction(SIGTSTP, old_stop_.sa_handler == SIG_DFL ? &ours : nullptr, nullptr);
  workflows::write_fully(terminal_, prompt_);
}

HiddenPrompt::~HiddenPrompt() {
  current = nullptr;
  while (handlers_running != 0) {
    std::this_thread::yield();
  }
  sigaction(SIGTSTP, &old_stop_, nullptr);
  sigaction(SIGCONT, &old_continue_, nullptr);
  restore();
}

// A shell turns the echo on when a job stops, and leaves it so when the job goes on.
void HiddenPrompt::take_signal(int number) {
  const int interrupted_errno = errno;
  ++handlers_running;
  if (const HiddenPrompt* self = current) {
    if (number == SIGTSTP) {
      self->restore();
      stop_process();  // which, in an orphaned group, does nothing and brings no SIGCONT
    }
    if (self->hide() && number == SIGCONT) {
      workflows::write_fully(self->terminal_, "\r");
      workflows::write_fully(self->terminal_, self->prompt_);
    }
  }
  --handlers_running;
  errno = interrupted_errno;
}

// In the background, this stops the process until it is in the foreground.
bool HiddenPrompt::hide() const {
  termios hidden = saved_;
  hidden.c_lflag = (hidden.c_lflag & ~tcflag_t{ECHO}) | ECHONL | ICANON;
  return tcsetattr(terminal_, TCSANOW, &hidden) == 0;
}

void HiddenPrompt::restore() const {
  if (tcgetpgrp(terminal_) == getpgrp()) {
    tcsetattr(terminal_, TCSANOW, &saved_);
  }
}

}  // namespace latcrypt::cli
