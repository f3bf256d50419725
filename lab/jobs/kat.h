// Runs files of known answers, answers prompts, and writes both. All of it throws Failure.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "lab/kat/junit.h"
#include "lab/kat/kat.h"
#include "latcrypt/runner.h"

namespace latcrypt::lab {

struct KatSettings {
  std::vector<std::string> paths;       // of files and folders
  std::optional<std::string> expected;  // the file of results, for a prompt of ACVP
  Given given;
  WordsFor words_for;  // for a file that fails, in its suite
};

struct KatResults {
  std::vector<TestSuite> suites;  // one for each file
  Tally tally;                    // a skipped case is invalid, and a file that fails is an error
};

class KatListener {
 public:
  virtual ~KatListener() = default;

  // A file has its results in order, or else a failure. `index` counts the cases of all files.
  virtual void result(std::uint64_t index, const std::string& file, const TestResult& result) = 0;
  virtual void failure(const Failure& failure) = 0;
  virtual void pass_over(const std::string& file) = 0;
  virtual void all_of_ml_kem_failed(const std::string& file) = 0;
};

KatResults run_known_answers(Runner& runner, const KatSettings& settings, KatListener& listener);

// In ACVP's format.
std::string respond(Runner& runner, const std::string& prompt, const Given& given);

// Writes a response or a report, and never over a file that the runner has read.
void save(Runner& runner, std::string_view text, const std::string& path, bool force);

// NIST's .rsp file of `count` records, a piece at a time.
void generate_known_answers(Runner& runner, const Algorithm& algorithm, std::size_t count,
                            checks::DrbgPattern pattern,
                            const std::function<void(std::string_view)>& on_text);

struct VectorSetSettings {
  const Algorithm* algorithm;
  std::string folder;
  std::optional<formats::Bytes> seed;  // or a fresh one
  std::size_t count;                   // of each group
  bool force;
};

struct VectorSets {
  std::vector<std::string> folders;
  formats::Bytes seed;
};

// Writes prompt.json and expectedResults.json in a folder for each mode.
VectorSets generate_vector_sets(Runner& runner, const VectorSetSettings& settings);

}  // namespace latcrypt::lab
