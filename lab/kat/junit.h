// Test results as the JUnit XML that CI systems read.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace latcrypt::lab {

enum class TestStatus : std::uint8_t { passed, failed, skipped };

struct TestResult {
  std::string name;
  TestStatus status;
  std::string reason;
};

struct TestSuite {
  std::string name;
  std::vector<TestResult> results;
};

std::size_t count(std::span<const TestSuite> suites, TestStatus status);

std::string write_junit(std::span<const TestSuite> suites);

}  // namespace latcrypt::lab
