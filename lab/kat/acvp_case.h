// One case of an ACVP vector set, which keeps account of the members that its reader asks for.
#pragma once

#include <string>
#include <vector>

#include "formats/encoding/json.h"

namespace latcrypt::lab::acvp {

// Thrown for a well-formed case that cannot be run.
struct NotRun {
  std::string reason;
  bool failed = false;  // else it is skipped
};

// A case in one file. Its group holds the members that its cases share.
struct Place {
  const formats::Json* test = nullptr;
  const formats::Json* group = nullptr;
  const formats::Json* set = nullptr;

  [[nodiscard]] const formats::Json* find(std::string_view member) const;
};

class Case {
 public:
  // `response` is empty for an internal projection, which holds its own answers.
  Case(Place prompt, Place response) : prompt_(prompt), response_(response) {}

  // Inputs and parameters come from the prompt alone.
  const formats::Json* find_input(std::string_view member) { return take(prompt_.find(member)); }
  const formats::Json& input(std::string_view member);
  // Whether that input has this value. With any other it is still unread.
  bool says(std::string_view member, std::string_view value);

  // Answers come from the response alone, if there is one.
  const formats::Json& answer(std::string_view member);

  // What an internal projection adds to both, such as the other key of a pair.
  const formats::Json* find_anywhere(std::string_view member);

  // Throws FormatError for a member that was not read and might matter, and NotRun for one that
  // has two values.
  void finish() const;

 private:
  const formats::Json* take(const formats::Json* member);

  Place prompt_;
  Place response_;
  std::vector<std::string_view> read_;
};

// Of two strings, integers, booleans or nulls. Hex comes in either case.
bool same_value(const formats::Json& a, const formats::Json& b);

}  // namespace latcrypt::lab::acvp
