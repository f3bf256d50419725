// latcrypt kat
#include "lab/jobs/kat.h"

#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/run.h"
#include "cli/support/withheld.h"
#include "formats/encoding/text.h"
#include "workflows/io/output.h"

namespace latcrypt::cli::kat_command {
namespace {

using lab::TestStatus;

constexpr Option expected{"", "--expected", "FILE", "the expected results of an ACVP prompt"};
constexpr Option junit{"", "--junit", "FILE", "also write the results as JUnit XML"};
constexpr Option generate{"", "--generate", "ALG", "print NIST's .rsp file for an algorithm"};
constexpr Option count{"", "--count", "N", "records to generate; default: 100"};
constexpr Option drbg{"", "--drbg", "per-word|one-shot", "how NTRU Prime draws; default: per-word"};

void report(const Arguments& arguments, std::size_t index, const std::string& path,
            const lab::TestResult& result) {
  const bool passed = result.status == TestStatus::passed;
  const bool skipped = result.status == TestStatus::skipped;
  if (arguments.has(option::json) && !(passed && arguments.has(option::quiet))) {
    formats::JsonLine line;
    line.integer("index", index).file_name("path", path).string("case", result.name);
    line.string("status", passed ? "ok" : (skipped ? "skipped" : "invalid"));
    print((passed ? line : line.string("reason", result.reason)).line());
  } else if (!passed) {
    print(formats::printable(path) + ": " + result.name + (skipped ? ": SKIPPED (" : ": FAILED (") +
          result.reason + ")\n");
  }
}

Outcome run_files(const Arguments& arguments, Runner& runner) {
  const Algorithm* algorithm = chosen_algorithm(arguments);
  std::vector<lab::TestSuite> suites;
  Tally tally;
  for (const std::string& path : arguments.operands()) {
    auto& results = suites.emplace_back(lab::TestSuite{path, {}}).results;
    try {
      run_known_answers(
          runner, lab::KatSettings{path, arguments.value(expected), algorithm},
          [&](const lab::TestResult& result) {
            report(arguments, tally.ok + tally.invalid, path, results.emplace_back(result));
            tally.add(result.status == TestStatus::passed ? Outcome::ok : Outcome::invalid);
          });
    } catch (const Failure& failure) {
      print_error(failure.reason());
      results.push_back({"the file", TestStatus::failed, words_for(failure.reason())});
      tally.add(Outcome::error);
    }
  }
  const auto total = [&](TestStatus status) { return std::to_string(lab::count(suites, status)); };
  const std::string summary = total(TestStatus::passed) + " passed, " + total(TestStatus::failed) +
                              " failed, " + total(TestStatus::skipped) + " skipped";
  arguments.has(option::json) ? note(summary) : print(summary + "\n");
  if (const auto path = arguments.value(junit)) {
    flush_output();
    workflows::OutputFile file(*path,
                               {.inputs = &runner.inputs(), .force = arguments.has(option::force)});
    file.write(without_secrets(lab::write_junit(suites)));
    file.commit();
  }
  return tally.outcome();
}

Outcome run(const Arguments& arguments) {
  arguments.refuse_without({count, drbg}, generate);
  arguments.refuse_together({generate}, {expected, junit, option::algorithm, option::json});
  const std::size_t files = arguments.operands().size();
  if (arguments.has(generate) == (files != 0)) {
    throw arguments.usage_error("kat takes either FILE... or --generate ALG");
  }
  if (arguments.has(expected) && files != 1) {
    throw arguments.usage_error("--expected goes with exactly one FILE");
  }
  Run run(arguments, Form::batch);
  run.runner.engine();  // a missing device is no file's fault
  if (files != 0) {
    return run_files(arguments, run.runner);
  }
  const bool one_shot = arguments.choice(drbg, {"per-word", "one-shot"}) == "one-shot";
  lab::generate_known_answers(
      run.runner, *chosen_algorithm(arguments, generate),
      arguments.integer(count, 1, 2000).value_or(100),
      one_shot ? checks::DrbgPattern::one_shot : checks::DrbgPattern::per_word, print);
  return Outcome::ok;
}

}  // namespace

Command describe() {
  return {"kat",
          "Run files of known answers, or generate one",
          "[FILE...]",
          {expected, option::algorithm, junit, generate, count, drbg, option::device,
           option::threads, option::json, option::quiet, option::force},
          run};
}

}  // namespace latcrypt::cli::kat_command
