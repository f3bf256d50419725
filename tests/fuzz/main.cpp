// The libFuzzer program. LATCRYPT_PARSER names its parser, whose samples it adds to the folder that
// is its last argument. Without that variable it lists the parsers.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "tests/fuzz/parsers.h"

namespace {
const latcrypt::fuzz::Parser* chosen = nullptr;
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const char* name = std::getenv("LATCRYPT_PARSER");
  for (const latcrypt::fuzz::Parser& parser : latcrypt::fuzz::parsers()) {
    if (name == nullptr) {
      std::cout << parser.name << '\n';
    } else if (parser.name == name) {
      chosen = &parser;
    }
  }
  if (chosen == nullptr) {
    std::exit(name == nullptr ? 0 : 2);
  }
  if (const std::filesystem::path folder = (*argv)[*argc - 1]; is_directory(folder)) {
    int number = 0;
    for (const std::string& sample : chosen->samples()) {
      std::ofstream(folder / ("sample-" + std::to_string(number++)), std::ios::binary) << sample;
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  latcrypt::fuzz::accepts([&] { chosen->read({data, size}); });
  return 0;
}
// NOLINTEND(readability-identifier-naming)
