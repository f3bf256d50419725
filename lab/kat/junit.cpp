#include "lab/kat/junit.h"

#include <algorithm>

#include "formats/encoding/text.h"

namespace latcrypt::lab {
namespace {

using formats::printable;

// XML cannot hold control characters at all, so they are spelled as on a terminal.
std::string attribute(std::string_view name, std::string_view value) {
  std::string text = std::string(" ").append(name).append("=\"");
  for (const char c : printable(value)) {
    const bool special = c == '&' || c == '<' || c == '>' || c == '"';
    text += special ? std::string("&#").append(std::to_string(c)).append(";") : std::string(1, c);
  }
  return text + '"';
}

}  // namespace

std::size_t count(std::span<const TestSuite> suites, TestStatus status) {
  std::ptrdiff_t sum = 0;
  for (const TestSuite& suite : suites) {
    sum += std::ranges::count(suite.results, status, &TestResult::status);
  }
  return static_cast<std::size_t>(sum);
}

std::string write_junit(std::span<const TestSuite> suites) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const TestSuite& suite : suites) {
    xml += "  <testsuite" + attribute("name", suite.name) +
           attribute("tests", std::to_string(suite.results.size())) +
           attribute("failures", std::to_string(count({&suite, 1}, TestStatus::failed))) +
           attribute("skipped", std::to_string(count({&suite, 1}, TestStatus::skipped))) + ">\n";
    for (const TestResult& result : suite.results) {
      xml += "    <testcase" + attribute("classname", suite.name) + attribute("name", result.name);
      if (result.status == TestStatus::passed) {
        xml += "/>\n";
      } else {
        xml += (result.status == TestStatus::failed ? "><failure" : "><skipped") +
               attribute("message", result.reason) + "/></testcase>\n";
      }
    }
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace latcrypt::lab
