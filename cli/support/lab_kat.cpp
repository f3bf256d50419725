#include "cli/support/lab_kat.h"

#include "cli/support/console.h"
#include "cli/support/options.h"
#include "formats/encoding/text.h"

namespace latcrypt::cli {

using lab::TestStatus;

KatReport::KatReport(const Arguments& arguments)
    : json_(arguments.has(option::json)), quiet_(arguments.has(option::quiet)) {}

void KatReport::result(std::uint64_t index, const std::string& file,
                       const lab::TestResult& result) {
  const bool passed = result.status == TestStatus::passed;
  const bool skipped = result.status == TestStatus::skipped;
  if (json_ && !(passed && quiet_)) {
    formats::JsonLine line;
    line.integer("index", index).file_name("path", file).string("case", result.name);
    line.string("status", passed ? "ok" : (skipped ? "skipped" : "invalid"));
    print((passed ? line : line.string("reason", result.reason)).line());
  } else if (!passed) {
    print(formats::printable(file) + ": " + result.name + (skipped ? ": SKIPPED (" : ": FAILED (") +
          result.reason + ")\n");
  }
}

void KatReport::failure(const Failure& failure) { print_error(failure.reason()); }

void KatReport::pass_over(const std::string& file) {
  if (!quiet_) {
    note("passed over " + formats::printable(file) + ", which has no known answers");
  }
}

void KatReport::all_of_ml_kem_failed(const std::string& file) {
  flush_output();
  note("hint: every case of " + formats::printable(file) +
       " failed; round-3 Kyber has the sizes of ML-KEM, and other answers");
}

void KatReport::summarise(const lab::KatResults& results) const {
  const auto total = [&](TestStatus status) {
    return std::to_string(lab::count(results.suites, status));
  };
  const std::string summary = total(TestStatus::passed) + " passed, " + total(TestStatus::failed) +
                              " failed, " + total(TestStatus::skipped) + " skipped";
  json_ ? note(summary) : print(summary + "\n");
  flush_output();
}

}  // namespace latcrypt::cli
