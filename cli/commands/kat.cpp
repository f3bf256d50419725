// latcrypt kat
#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/lab_kat.h"
#include "cli/support/signing.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"

namespace latcrypt::cli::kat_command {
namespace {

constexpr Option expected{"", "--expected", "FILE",
                          "the results of an ACVP prompt, or a response to judge"};
constexpr Option interface {
  "", "--interface", "internal|pure|prehash", "how ML-DSA signed, if the file does not say"
};
constexpr Option junit{"", "--junit", "FILE", "also write the results as JUnit XML"};
constexpr Option respond{"", "--respond", "", "answer an ACVP prompt"};
constexpr Option out{"-o", "--out", "FILE", "for the response; default: standard output"};
constexpr Option generate{"", "--generate", "ALG", "make known answers for an algorithm"};
constexpr Option format{"", "--format", "rsp|acvp", "default: rsp, on standard output"};
constexpr Option out_dir{"", "--out-dir", "DIR", "for ACVP's prompts and results"};
constexpr Option seed{"", "--seed", "HEX", "to repeat those; default: a fresh one"};
constexpr Option count{"", "--count", "N", "default: 100 records, or 12 cases a group"};
constexpr Option drbg{"", "--drbg", "per-word|one-shot", "how NTRU Prime draws; default: per-word"};

lab::Given chosen_given(const Arguments& arguments) {
  lab::Given given{
      .hash = checks::HashFunction::named(arguments.value(option::algorithm).value_or("")),
      .interface = arguments.enumerator<lab::Interface>(interface, {"internal", "pure", "prehash"}),
      .prehash = chosen_prehash(arguments)};
  given.algorithm = given.hash ? nullptr : chosen_algorithm(arguments);
  if (given.prehash != Prehash::none && given.interface != lab::Interface::prehash) {
    throw arguments.usage_error("--prehash needs --interface prehash");
  }
  return given;
}

Outcome run_files(const Arguments& arguments, Runner& runner) {
  KatReport report(arguments);
  const lab::KatSettings settings{arguments.operands(), arguments.value(expected),
                                  chosen_given(arguments), words_for};
  const lab::KatResults results = run_known_answers(runner, settings, report);
  report.summarise(results);
  if (const auto path = arguments.value(junit)) {
    lab::save(runner, without_secrets(lab::write_junit(results.suites)), *path,
              arguments.has(option::force));
  }
  return results.tally.outcome();
}

void generate_acvp(const Arguments& arguments, Runner& runner) {
  arguments.refuse_together({drbg}, {out_dir});
  lab::VectorSetSettings settings{
      chosen_algorithm(arguments, generate), arguments.nonempty(out_dir).value(), std::nullopt,
      arguments.integer(count, 1, 2000).value_or(12), arguments.has(option::force)};
  if (const auto hex = arguments.nonempty(seed)) {
    const auto bytes = formats::from_hex(*hex);
    settings.seed = bytes ? formats::copy_of<formats::Bytes>(*bytes)
                          : throw arguments.bad_value(seed, "pairs of hex digits");
  }
  const lab::VectorSets sets = lab::generate_vector_sets(runner, settings);
  if (!arguments.has(option::quiet)) {
    for (const std::string& folder : sets.folders) {
      print(formats::printable(folder) + "\n");
    }
    note("--seed " + formats::to_hex(sets.seed) + " makes these again");
  }
}

Outcome run(const Arguments& arguments) {
  arguments.refuse_without({count, drbg, format, out_dir}, generate);
  arguments.refuse_without({seed}, out_dir);
  arguments.refuse_without({out}, respond);
  arguments.refuse_together({generate}, {option::algorithm, respond});
  arguments.refuse_together({generate, respond},
                            {expected, junit, interface, option::prehash, option::json});
  const std::size_t files = arguments.operands().size();
  if (arguments.has(generate) == (files != 0)) {
    throw arguments.usage_error("kat takes either FILE... or --generate ALG");
  }
  if ((arguments.has(expected) || arguments.has(respond)) && files != 1) {
    throw arguments.usage_error(std::string(arguments.has(respond) ? respond.name : expected.name) +
                                " goes with exactly one FILE");
  }
  if ((arguments.choice(format, {"rsp", "acvp"}) == "acvp") != arguments.has(out_dir)) {
    throw arguments.usage_error("--format acvp and --out-dir need each other");
  }
  Run run(arguments, Form::batch);
  run.runner.engine();  // a missing device is no file's fault
  if (arguments.has(respond)) {
    lab::save(run.runner,
              lab::respond(run.runner, arguments.operands()[0], chosen_given(arguments)),
              arguments.value(out).value_or("-"), arguments.has(option::force));
  } else if (files != 0) {
    return run_files(arguments, run.runner);
  } else if (arguments.has(out_dir)) {
    generate_acvp(arguments, run.runner);
  } else {
    const bool one_shot = arguments.choice(drbg, {"per-word", "one-shot"}) == "one-shot";
    lab::generate_known_answers(
        run.runner, *chosen_algorithm(arguments, generate),
        arguments.integer(count, 1, 2000).value_or(100),
        one_shot ? checks::DrbgPattern::one_shot : checks::DrbgPattern::per_word, print);
  }
  return Outcome::ok;
}

}  // namespace

Command describe() {
  return {"kat",
          "Run files of known answers, answer a prompt, or generate some",
          "[PATH...]",
          {expected, option::algorithm, interface, option::prehash, junit, respond, out, generate,
           format, out_dir, seed, count, drbg, option::device, option::threads, option::json,
           option::quiet, option::force},
          run};
}

}  // namespace latcrypt::cli::kat_command
