// A question on the terminal whose answer does not show.
#pragma once

#include <termios.h>

#include <csignal>
#include <optional>
#include <string>

#include "workflows/io/file.h"
#include "workflows/io/interruption.h"

namespace latcrypt::cli {

// Typing is hidden while this lives, and again after Ctrl-Z and `fg`. One at a time.
class HiddenPrompt {
 public:
  HiddenPrompt(workflows::File& terminal, std::string prompt);
  HiddenPrompt(const HiddenPrompt&) = delete;
  HiddenPrompt& operator=(const HiddenPrompt&) = delete;
  ~HiddenPrompt();

 private:
  static void take_signal(int number);
  [[nodiscard]] bool hide() const;
  void restore() const;

  int terminal_;
  std::string prompt_;
  termios saved_{};
  struct sigaction old_stop_ {};
  struct sigaction old_continue_ {};
  std::optional<workflows::OnInterruption> on_signal_;
};

}  // namespace latcrypt::cli
