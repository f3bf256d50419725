// latcrypt kat
#include "lab/kat/kat.h"

#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/options.h"
#include "cli/support/withheld.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "lab/kat/junit.h"
#include "workflows/io/input.h"
#include "workflows/io/output.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::cli {
namespace {

using formats::Json;
using lab::KatCase;
using lab::TestResult;
using lab::TestSuite;
using Verdict = TestResult::Verdict;

constexpr Option expected{"", "--expected", "FILE", "the expected results of an ACVP prompt"};
constexpr Option junit{"", "--junit", "FILE", "also write the results as JUnit XML"};
constexpr Option generate{"", "--generate", "ALG", "print NIST's .rsp file for an algorithm"};
constexpr Option count{"", "--count", "N", "records to generate; default: 100"};
constexpr Option drbg{"", "--drbg", "per-word|one-shot", "how NTRU Prime draws; default: per-word"};

SecretText read_text(const std::string& path, Inputs& inputs) {
  File file = open_input(path);
  inputs.add(file);
  const SecretBytes bytes = read_all(file);
  const std::string_view start = formats::text_of(bytes);
  if (start.starts_with("\xfd\x37zXZ") || start.starts_with("\x1f\x8b")) {
    throw Failure(path, "found compressed data, wanted text",
                  "pipe it in: xzcat FILE | latcrypt kat -");
  }
  return formats::decode_text(bytes);
}

std::vector<KatCase> read_entries(const Arguments& arguments, const std::string& path,
                                  Inputs& inputs) {
  const SecretText text = read_text(path, inputs);
  const std::string_view content = formats::trim(text);
  const Algorithm* algorithm = chosen_algorithm(arguments);
  const auto answers_path = arguments.value(expected);
  if (!answers_path && !content.starts_with('{') && !content.starts_with('[')) {
    return parsing(path, [&] { return lab::read_rsp(text, algorithm); });
  }
  std::optional<Json> answers;
  if (answers_path) {
    answers = parsing(*answers_path,
                      [&] { return Json::parse(read_text(*answers_path, inputs), SIZE_MAX); });
  }
  return parsing(path, [&] {
    const Json document = Json::parse(text, SIZE_MAX);
    if (!answers && lab::is_scheme_vectors(document)) {
      return lab::read_scheme_vectors(document, algorithm);
    }
    return !answers && lab::is_xwing_vectors(document)
               ? lab::read_xwing_vectors(document, algorithm)
               : lab::read_acvp(document, answers ? &*answers : nullptr, algorithm);
  });
}

TestResult run_entry(Engine& engine, const KatCase& entry) {
  if (!entry.known) {
    return {entry.name, entry.failed ? Verdict::failed : Verdict::skipped, entry.why_not_run};
  }
  std::string wrong = checks::check(engine, *entry.known);
  if (wrong.empty() && entry.keys) {
    wrong = checks::check(engine, *entry.keys);
  }
  return {entry.name, wrong.empty() ? Verdict::passed : Verdict::failed, wrong};
}

void report(const Arguments& arguments, std::size_t index, const std::string& path,
            const TestResult& result) {
  const bool passed = result.verdict == Verdict::passed;
  const bool skipped = result.verdict == Verdict::skipped;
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

Outcome run_files(const Arguments& arguments, Engine& engine) {
  Inputs inputs;
  // It is an input even if a broken prompt means that it is never read.
  if (const auto answers = examine(arguments.value(expected).value_or(""))) {
    inputs.add(answers->id);
  }
  std::vector<TestSuite> suites;
  std::size_t index = 0;
  Outcome outcome = Outcome::ok;
  for (const std::string& path : arguments.operands()) {
    TestSuite& suite = suites.emplace_back(TestSuite{path, {}});
    try {
      const std::vector<KatCase> entries = read_entries(arguments, path, inputs);
      if (entries.empty()) {
        throw Failure(path, "found no cases, wanted at least one");
      }
      run_in_order(
          engine.threads(), entries.size(),
          [&](std::size_t i) { return run_entry(engine, entries[i]); },
          [&](const TestResult& result) {
            report(arguments, index++, path, suite.results.emplace_back(result));
          });
    } catch (const Failure& failure) {
      print_error(failure.what(), failure.hint());
      suite.results.push_back({"the file", Verdict::failed, failure.reason()});
      outcome = Outcome::error;
    }
  }

  const auto total = [&](Verdict verdict) {
    std::size_t sum = 0;
    for (const TestSuite& suite : suites) {
      sum += suite.count(verdict);
    }
    return sum;
  };
  const std::string summary = std::to_string(total(Verdict::passed)) + " passed, " +
                              std::to_string(total(Verdict::failed)) + " failed, " +
                              std::to_string(total(Verdict::skipped)) + " skipped";
  arguments.has(option::json) ? note(summary) : print(summary + "\n");
  if (const auto path = arguments.value(junit)) {
    flush_output();
    OutputFile file(*path, {.inputs = &inputs, .force = arguments.has(option::force)});
    file.write(without_secrets(lab::write_junit(suites)));
    file.commit();
  }
  return std::max(outcome, total(Verdict::passed) == index ? Outcome::ok : Outcome::invalid);
}

Outcome run_generator(const Arguments& arguments, Engine& engine) {
  const Algorithm& algorithm = *chosen_algorithm(arguments, generate);
  const auto requests =
      lab::rsp_requests(algorithm, arguments.integer(count, 1, 2000).value_or(100));
  const auto pattern = arguments.choice(drbg, {"per-word", "one-shot"}) == "one-shot"
                           ? checks::DrbgPattern::one_shot
                           : checks::DrbgPattern::per_word;
  print(lab::rsp_heading(algorithm));
  run_in_order(
      engine.threads(), requests.size(),
      [&](std::size_t i) { return lab::rsp_record(engine, requests[i], i, pattern); }, print);
  return Outcome::ok;
}

Outcome run(const Arguments& arguments) {
  arguments.refuse_without(count, generate);
  arguments.refuse_without(drbg, generate);
  for (const Option& other : {expected, junit, option::algorithm, option::json}) {
    arguments.refuse_together(generate, other);
  }
  const std::size_t files = arguments.operands().size();
  if (arguments.has(generate) == (files != 0)) {
    throw arguments.usage_error("kat takes either FILE... or --generate ALG");
  }
  if (arguments.has(expected) && files != 1) {
    throw arguments.usage_error("--expected goes with exactly one FILE");
  }
  Engine engine(engine_options(arguments));
  return files != 0 ? run_files(arguments, engine) : run_generator(arguments, engine);
}

}  // namespace

Command kat_command() {
  return {"kat",
          "Run files of known answers, or generate one",
          "[FILE...]",
          {expected, option::algorithm, junit, generate, count, drbg, option::device,
           option::threads, option::json, option::quiet, option::force},
          run};
}

}  // namespace latcrypt::cli
