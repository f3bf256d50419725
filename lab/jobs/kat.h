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
  std::string path;                     // of a file or a folder
  std::optional<std::string> expected;  // the file of results, for a prompt of ACVP
  Given given;
};

class KatListener {
 public:
  virtual ~KatListener() = default;

  // A file has its results in order, or else a failure.
  virtual void result(const std::string& file, const TestResult& result) = 0;
  virtual void failure(const std::string& file, const Failure& failure) = 0;
  virtual void pass_over(const std::string& file) = 0;
  virtual void all_of_ml_kem_failed(const std::string& file) = 0;
};

void run_known_answers(Runner& runner, const KatSettings& settings, KatListener& listener);

// In ACVP's format.
std::string respond(Runner& runner, const std::string& prompt, const Given& given);

// NIST's .rsp file of `count` records, a piece at a time.
void generate_known_answers(Runner& runner, const Algorithm& algorithm, std::size_t count,
                            checks::DrbgPattern pattern,
                            const std::function<void(std::string_view)>& on_text);

struct VectorSetSettings {
  const Algorithm* algorithm;
  std::string folder;
  formats::Bytes seed;
  std::size_t count;  // of each group
  bool force;
};

// Writes prompt.json and expectedResults.json in a folder for each mode, and gives those folders.
std::vector<std::string> generate_vector_sets(Runner& runner, const VectorSetSettings& settings);

}  // namespace latcrypt::lab
