#include "lab/jobs/kat.h"

#include <sodium.h>

#include "lab/jobs/vector_files.h"
#include "lab/kat/acvp.h"
#include "lab/kat/rsp.h"
#include "workflows/io/failure.h"
#include "workflows/io/folders.h"
#include "workflows/io/output.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::lab {
namespace {

// Calls drain(work(first, count)) for each batch. A few items are spread over the threads instead,
// since each may be slow.
template <class Work, class Drain>
void in_batches(Runner& runner, std::size_t items, const Work& work, const Drain& drain) {
  const std::size_t size =
      std::clamp<std::size_t>(items / runner.threads(), 1, checks::checks_in_a_batch);
  workflows::run_in_order(
      runner.threads(), runner.observer(), (items + size - 1) / size,
      [&](std::size_t i) { return work(i * size, std::min(size, items - i * size)); }, drain);
}

std::vector<TestResult> run_batch(Engine& engine, std::span<const KatCase> cases) {
  std::vector<checks::Check> list(cases.size(), [](checks::Replay& /*replay*/) {});
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (cases[i].check) {
      list[i] = std::cref(cases[i].check);
    }
  }
  const std::vector<std::string> faults = checks::run_together(engine, list);
  std::vector<TestResult> results(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const KatCase& one = cases[i];
    results[i] =
        one.check
            ? TestResult{one.name, faults[i].empty() ? TestStatus::passed : TestStatus::failed,
                         faults[i]}
            : TestResult{one.name, one.failed ? TestStatus::failed : TestStatus::skipped,
                         one.why_not_run};
  }
  return results;
}

void run_cases(Runner& runner, const std::string& file, std::span<const KatCase> cases,
               const std::function<void(const TestResult&)>& on_result) {
  if (cases.empty()) {
    throw workflows::reader_failure(file, formats::refusal("no cases", "at least one"));
  }
  Engine& engine = runner.engine();
  in_batches(
      runner, cases.size(),
      [&](std::size_t first, std::size_t count) {
        return run_batch(engine, cases.subspan(first, count));
      },
      [&](const std::vector<TestResult>& results) { std::ranges::for_each(results, on_result); });
}

// Keeps what it tells the listener.
class Recorder {
 public:
  Recorder(KatListener& to_tell, WordsFor words_for)
      : listener(to_tell), words_for_(std::move(words_for)) {}

  void result(const std::string& file, const TestResult& result) {
    listener.result(results.tally.ok + results.tally.invalid, file, result);
    keep(file, result, result.status == TestStatus::passed ? Outcome::ok : Outcome::invalid);
  }

  void failure(const std::string& file, const Failure& failure) {
    listener.failure(failure);
    keep(file, {"the file", TestStatus::failed, words_for_(failure.reason())}, Outcome::error);
  }

  KatListener& listener;
  KatResults results{};

 private:
  void keep(const std::string& file, const TestResult& result, Outcome outcome) {
    if (results.suites.empty() || results.suites.back().name != file) {
      results.suites.push_back({file, {}});
    }
    results.suites.back().results.push_back(result);
    results.tally.add(outcome);
  }

  WordsFor words_for_;
};

void run_file(Runner& runner, const std::string& file, std::string_view text,
              const std::optional<std::string>& expected, const Given& given, Recorder& recorder) {
  const std::vector<KatCase> cases =
      workflows::parsing(file, [&] { return read_known_answers(text, expected, given); });
  bool all_failed = true;
  run_cases(runner, file, cases, [&](const TestResult& result) {
    all_failed = all_failed && result.status == TestStatus::failed;
    recorder.result(file, result);
  });
  if (all_failed && std::ranges::all_of(cases, [](const KatCase& one) {
        return one.algorithm != nullptr && one.algorithm->name.starts_with("ml-kem");
      })) {
    recorder.listener.all_of_ml_kem_failed(file);
  }
}

// A file that was not named, and whose name or content does not say that it has cases.
bool is_other_file(const VectorFiles::File& file, std::string_view text) {
  const std::string_view name = plain_name(file.source.path);
  const bool is_json_text = text.find('{') != text.npos;
  return !file.source.named && !file.results && !name.ends_with(".rsp") &&
         (!name.ends_with(".json") || is_json_text) &&
         (name.ends_with(".req") || !looks_like_known_answers(text));
}

std::string answer_prompt(Runner& runner, const std::string& file, std::string_view text,
                          const Given& given) {
  return workflows::parsing(file, [&] {
    const formats::Json prompts = formats::Json::parse(text, SIZE_MAX);
    const acvp::Responder responder(prompts, given);
    run_cases(runner, file, responder.cases(), [](const TestResult& result) {
      if (result.status != TestStatus::passed) {
        throw formats::FormatError(result.name + ": " + result.reason);
      }
    });
    return responder.response();
  });
}

void run_path(Runner& runner, const std::string& path, const KatSettings& settings,
              Recorder& recorder) {
  const auto attempt = [&](const std::string& name, const auto& step) {
    try {
      step();
    } catch (const Failure& failure) {
      recorder.failure(name, failure);
    }
  };
  const VectorFiles files(runner, path);
  if (settings.expected) {
    const VectorFiles results(runner, *settings.expected);
    attempt(path, [&] {
      run_file(runner, path, files.only_text(), results.only_text(), settings.given, recorder);
    });
    return;
  }
  std::size_t others = 0;
  for (const VectorFiles::File& file : files.all()) {
    const std::string& name = file.source.path;
    attempt(name, [&] {
      if (file.is_results) {
        return;
      }
      const std::string text = files.text_of(file);
      if (is_other_file(file, text)) {
        recorder.listener.pass_over(name);
        ++others;
        return;
      }
      run_file(
          runner, name, text,
          file.results ? std::optional(files.text_of(files.all()[*file.results])) : std::nullopt,
          settings.given, recorder);
    });
  }
  if (others == files.all().size()) {
    attempt(path, [&] { run_cases(runner, path, {}, {}); });
  }
}

formats::Bytes fresh_seed() {
  formats::Bytes seed(16);
  randombytes_buf(seed.data(), seed.size());
  return seed;
}

}  // namespace

KatResults run_known_answers(Runner& runner, const KatSettings& settings, KatListener& listener) {
  Recorder recorder(listener, settings.words_for);
  for (const std::string& path : settings.paths) {
    run_path(runner, path, settings, recorder);
  }
  return std::move(recorder.results);
}

std::string respond(Runner& runner, const std::string& prompt, const Given& given) {
  return answer_prompt(runner, prompt, VectorFiles(runner, prompt).only_text(), given);
}

void save(Runner& runner, std::string_view text, const std::string& path, bool force) {
  workflows::OutputFile file(path, {.inputs = &runner.inputs(), .force = force});
  file.write(text);
  file.commit();
}

void generate_known_answers(Runner& runner, const Algorithm& algorithm, std::size_t count,
                            checks::DrbgPattern pattern,
                            const std::function<void(std::string_view)>& on_text) {
  const auto requests = rsp_requests(algorithm, count);
  Engine& engine = runner.engine();
  on_text(rsp_heading(algorithm));
  in_batches(
      runner, requests.size(),
      [&](std::size_t first, std::size_t size) {
        return rsp_records(engine, algorithm, std::span(requests).subspan(first, size), first,
                           pattern);
      },
      on_text);
}

VectorSets generate_vector_sets(Runner& runner, const VectorSetSettings& settings) {
  VectorSets sets{{}, settings.seed.value_or(fresh_seed())};
  std::deque<workflows::OutputFile> files;  // none gets its name unless all can
  for (const auto& [name, prompt] :
       acvp::make_prompts(runner.engine(), *settings.algorithm, sets.seed, settings.count)) {
    const std::string& folder =
        sets.folders.emplace_back(workflows::join_path(settings.folder, name));
    workflows::create_folder(folder);
    const workflows::OutputRules rules{.force = settings.force};
    files.emplace_back(folder + "/prompt.json", rules).write(prompt);
    files.emplace_back(folder + "/expectedResults.json", rules)
        .write(answer_prompt(runner, name, prompt, {}));
  }
  for (workflows::OutputFile& file : files) {
    file.commit();
  }
  return sets;
}

}  // namespace latcrypt::lab
