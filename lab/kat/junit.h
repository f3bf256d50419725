// Test results as the JUnit XML that CI systems read.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace latcrypt::lab {

struct TestResult {
  enum class Verdict : std::uint8_t { passed, failed, skipped };

  std::string name;
  Verdict verdict;
  std::string reason;
};

struct TestSuite {
  std::string name;
  std::vector<TestResult> results;

  [[nodiscard]] std::size_t count(TestResult::Verdict verdict) const;
};

std::string write_junit(std::span<const TestSuite> suites);

}  // namespace latcrypt::lab
