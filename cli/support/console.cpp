#include "cli/support/console.h"

#include <unistd.h>

#include <mutex>
#include <set>
#include <string>
#include <utility>

#include "cli/support/words.h"
#include "workflows/io/failure.h"
#include "workflows/io/file.h"
#include "workflows/keys/withheld.h"

namespace latcrypt::cli {
namespace {

constexpr std::size_t buffer_size = 64 << 10;
constexpr std::string_view erase_line = "\r\x1b[K";

std::mutex console_mutex;
std::string pending;
int output_error = 0;  // the first, kept until somebody can throw it
bool status_shown = false;
workflows::WithheldWords withheld;

// A failure here has nowhere to be reported.
void write_error_stream(std::string_view text) { workflows::write_fully(STDERR_FILENO, text); }

void erase_status() {
  if (std::exchange(status_shown, false)) {
    write_error_stream(erase_line);
  }
}

void write_pending() {
  if (status_shown && !pending.empty() && isatty(STDOUT_FILENO) != 0) {
    erase_status();
  }
  if (output_error == 0) {
    output_error = workflows::write_fully(STDOUT_FILENO, pending);
  }
  pending.clear();
}

void check_output() {
  if (output_error != 0) {
    throw workflows::system_failure("standard output", "write", output_error);
  }
}

}  // namespace

void print(std::string_view text) {
  const std::lock_guard lock(console_mutex);
  pending += text;
  if (pending.size() >= buffer_size) {
    write_pending();
    check_output();
  }
}

void flush_output() {
  const std::lock_guard lock(console_mutex);
  write_pending();
  check_output();
}

void note(std::string_view message) {
  const std::lock_guard lock(console_mutex);
  write_pending();
  erase_status();
  write_error_stream(std::string("latcrypt: ").append(message).append("\n"));
}

void warn(std::string_view message) { note(std::string("warning: ").append(message)); }

void warn_once(std::string_view message) {
  static std::set<std::string> given;
  std::unique_lock lock(console_mutex);
  const bool first = given.emplace(message).second;
  lock.unlock();
  if (first) {
    warn(message);
  }
}

void remember_arguments(const std::vector<std::string>& words) {
  for (std::string_view word : words) {
    if (word.starts_with("--")) {
      word.remove_prefix(word.find_first_of("= ") + 1);
    } else if (word.starts_with('-')) {
      word.remove_prefix(std::min<std::size_t>(word.size(), 2));
    }
    withheld.add(word);
  }
}

std::string without_secrets(std::string_view message) { return withheld.redact(message); }

void print_error(std::string_view message, std::string_view hint) {
  std::string text = std::string("error: ").append(message);
  note(without_secrets(hint.empty() ? text : text.append("\nlatcrypt: hint: ").append(hint)));
}

void print_error(const Reason& reason) { print_error(message_for(reason), hint_for(reason)); }

void show_status(std::string_view text) {
  const std::lock_guard lock(console_mutex);
  if (text.empty()) {
    erase_status();
    return;
  }
  write_error_stream(std::string(erase_line).append(text));
  status_shown = true;
}

}  // namespace latcrypt::cli
