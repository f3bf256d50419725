// Making a Failure of what the system or a reader says, and letting it cost one item.
#pragma once

#include <string>
#include <string_view>

#include "formats/error.h"
#include "latcrypt/verdict.h"

namespace latcrypt::workflows {

inline Failure invalid(Reason reason) { return Failure(std::move(reason), Outcome::invalid); }

// `code` is a value of errno.
Failure system_failure(std::string_view file, std::string_view action, int code);

// What a reader threw. A limit or a foreign kind is an error whatever `outcome` says.
Failure reader_failure(std::string_view file, const Error& error, Outcome outcome = Outcome::error);

// Calls `parse`, and puts the file's name on whatever a reader finds wrong.
template <class Parse>
auto parsing(std::string_view file, const Parse& parse, Outcome outcome = Outcome::error) {
  try {
    return parse();
  } catch (const Failure&) {
    throw;
  } catch (const Error& error) {
    throw reader_failure(file, error, outcome);
  }
}

// Runs `step` unless the item is decided already. A Failure costs that item alone.
template <class Step>
void attempt(Verdict& verdict, const Step& step) {
  try {
    if (verdict.undecided()) {
      step();
    }
  } catch (const Failure& failure) {
    verdict.fail(failure);
  }
}

}  // namespace latcrypt::workflows
