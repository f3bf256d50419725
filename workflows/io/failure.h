// Exit statuses, and the one exception that commands throw.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "formats/error.h"

namespace latcrypt::workflows {

// Of an item or a whole run. The value is the exit status, and a higher one outranks a lower.
enum class Outcome : std::uint8_t { ok = 0, invalid = 1, error = 2 };

// As JSON output spells it.
std::string_view name_of(Outcome outcome);

// Printed as "latcrypt: error: FILE: REASON", then "latcrypt: hint: HINT".
class Failure : public std::runtime_error {
 public:
  // `file` is a name as the user gave it, or empty if no file is at fault.
  Failure(std::string_view file, const std::string& reason, std::string hint = {},
          Outcome outcome = Outcome::error);

  static Failure invalid(std::string_view file, const std::string& reason, std::string hint = {});
  // "cannot ACTION: " and the system's words for the errno value `code`.
  static Failure from_errno(std::string_view file, std::string_view action, int code);
  // What a reader threw. A limit that was passed is an error whatever `outcome` says.
  static Failure from_error(std::string_view file, const Error& error,
                            Outcome outcome = Outcome::error);

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const std::string& reason() const { return reason_; }
  [[nodiscard]] const std::string& hint() const { return hint_; }
  [[nodiscard]] Outcome outcome() const { return outcome_; }

 private:
  std::string file_;
  std::string reason_;
  std::string hint_;
  Outcome outcome_;
};

// Calls `parse`, and puts the file's name on whatever it finds wrong.
template <class Parse>
auto parsing(std::string_view file, const Parse& parse, Outcome outcome = Outcome::error) {
  try {
    return parse();
  } catch (const Error& error) {
    throw Failure::from_error(file, error, outcome);
  }
}

}  // namespace latcrypt::workflows
