// Every parser meets seeded mutations of its samples, and what libFuzzer has found.
#include <gtest/gtest.h>

#include <random>

#include "tests/fuzz/parsers.h"

namespace latcrypt::fuzz {
namespace {

// In a block of just its size, where a sanitizer sees any overrun.
bool takes(const Parser& parser, std::string_view input) {
  return accepts([&] { parser.read(formats::copy_of<formats::Bytes>(formats::bytes_of(input))); });
}

// Most of the structure is near the start.
void mutate(std::string& input, std::mt19937& random) {
  const std::size_t reach =
      random() % 2 == 0 ? std::min<std::size_t>(input.size(), 120) : input.size();
  const std::size_t at = random() % (reach + 1);
  const std::size_t size = 1 + random() % 20;
  switch (random() % 5) {
    case 0:
      input.resize(at);
      break;
    case 1:
      input.erase(at, size);
      break;
    case 2:
      input.insert(at, input.substr(random() % (reach + 1), size));
      break;
    default:
      input.replace(at, 1, 1, static_cast<char>(input[at] ^ 1 << random() % 8));
  }
}

class Mutations : public testing::TestWithParam<Parser> {};

TEST_P(Mutations, AreReadOrRefusedAndKeepTheProperties) {
  const std::vector<std::string> samples = GetParam().samples();
  for (const std::string& sample : samples) {
    EXPECT_NO_THROW(GetParam().read(formats::bytes_of(sample))) << sample.substr(0, 80);
  }
  std::mt19937 random(1);
  int refused = 0;
  for (std::size_t trial = 0; trial < 2000; ++trial) {
    std::string input = samples[trial % samples.size()];
    for (auto changes = 1 + random() % 3; changes > 0; --changes) {
      mutate(input, random);
    }
    refused += takes(GetParam(), input) ? 0 : 1;
  }
  EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Parsers, Mutations, testing::ValuesIn(parsers().begin(), parsers().end()),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace latcrypt::fuzz
