#include "lab/kat/junit.h"

#include <algorithm>

#include "formats/encoding/text.h"

namespace latcrypt::lab {
namespace {

using formats::printable;

using Verdict = TestResult::Verdict;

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

std::size_t TestSuite::count(Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count(results, verdict, &TestResult::verdict));
}

std::string write_junit(std::span<const TestSuite> suites) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const TestSuite& suite : suites) {
    xml += "  <testsuite" + attribute("name", suite.name) +
           attribute("tests", std::to_string(suite.results.size())) +
           attribute("failures", std::to_string(suite.count(Verdict::failed))) +
           attribute("skipped", std::to_string(suite.count(Verdict::skipped))) + ">\n";
    for (const TestResult& result : suite.results) {
      xml += "    <testcase" + attribute("classname", suite.name) + attribute("name", result.name);
      if (result.verdict == Verdict::passed) {
        xml += "/>\n";
      } else {
        xml += (result.verdict == Verdict::failed ? "><failure" : "><skipped") +
               attribute("message", result.reason) + "/></testcase>\n";
      }
    }
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace latcrypt::lab
