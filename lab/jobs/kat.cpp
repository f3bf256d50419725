#include "lab/jobs/kat.h"

#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "lab/kat/kat.h"
#include "workflows/io/failure.h"
#include "workflows/io/input.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::lab {
namespace {

SecretText read_vector_text(Runner& runner, const std::string& path) {
  workflows::File file = runner.inputs().open_protected(path);
  const SecretBytes bytes = read_all(file);
  const std::string_view start = formats::text_of(bytes);
  if (start.starts_with("\xfd\x37zXZ") || start.starts_with("\x1f\x8b")) {
    throw formats::refusal("compressed data", "text", "pipe it in: xzcat FILE | latcrypt kat -");
  }
  return formats::decode_text(bytes);
}

std::vector<KatCase> read_cases(Runner& runner, const KatSettings& settings) {
  using formats::Json;
  const SecretText text = read_vector_text(runner, settings.path);
  const std::string_view content = formats::trim(text);
  if (settings.expected) {
    const Json answers = workflows::parsing(*settings.expected, [&] {
      return Json::parse(read_vector_text(runner, *settings.expected), SIZE_MAX);
    });
    return read_acvp(Json::parse(text, SIZE_MAX), &answers, settings.algorithm);
  }
  if (!content.starts_with('{') && !content.starts_with('[')) {
    return read_rsp(text, settings.algorithm);
  }
  const Json document = Json::parse(text, SIZE_MAX);
  if (is_scheme_vectors(document)) {
    return read_scheme_vectors(document, settings.algorithm);
  }
  return is_xwing_vectors(document) ? read_xwing_vectors(document, settings.algorithm)
                                    : read_acvp(document, nullptr, settings.algorithm);
}

TestResult run_case(Engine& engine, const KatCase& one) {
  if (!one.known) {
    return {one.name, one.failed ? TestStatus::failed : TestStatus::skipped, one.why_not_run};
  }
  std::string wrong = checks::check(engine, *one.known);
  if (wrong.empty() && one.keys) {
    wrong = checks::check(engine, *one.keys);
  }
  return {one.name, wrong.empty() ? TestStatus::passed : TestStatus::failed, wrong};
}

}  // namespace

void run_known_answers(Runner& runner, const KatSettings& settings,
                       const std::function<void(const TestResult&)>& on_result) {
  // It is an input even if a broken prompt means that it is never read.
  if (const auto answers = workflows::examine(settings.expected.value_or(""))) {
    runner.inputs().protect(answers->id);
  }
  const std::vector<KatCase> cases = workflows::parsing(settings.path, [&] {
    std::vector<KatCase> found = read_cases(runner, settings);
    if (found.empty()) {
      throw formats::refusal("no cases", "at least one");
    }
    return found;
  });
  Engine& engine = runner.engine();
  workflows::run_in_order(
      runner.threads(), runner.observer(), cases.size(),
      [&](std::size_t i) { return run_case(engine, cases[i]); }, on_result);
}

void generate_known_answers(Runner& runner, const Algorithm& algorithm, std::size_t count,
                            checks::DrbgPattern pattern,
                            const std::function<void(std::string_view)>& on_text) {
  const auto requests = rsp_requests(algorithm, count);
  Engine& engine = runner.engine();
  on_text(rsp_heading(algorithm));
  workflows::run_in_order(
      runner.threads(), runner.observer(), requests.size(),
      [&](std::size_t i) { return rsp_record(engine, requests[i], i, pattern); }, on_text);
}

}  // namespace latcrypt::lab
