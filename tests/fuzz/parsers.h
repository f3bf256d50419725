// Each parser as a function of any bytes, for libFuzzer and for the seeded tests.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes.h"

namespace latcrypt::fuzz {

struct Parser {
  std::string_view name;
  // Throws Error to refuse the input. Any other exception is a finding.
  void (*read)(ByteView input);
  // Inputs that it accepts.
  std::vector<std::string> (*samples)();
};

std::span<const Parser> parsers();

// False if the step refuses its input.
template <class Step>
bool accepts(Step step) {
  try {
    step();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace latcrypt::fuzz
