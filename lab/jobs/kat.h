// Runs files of known answers, and writes one.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "lab/checks/known_answer.h"
#include "lab/kat/junit.h"
#include "latcrypt/runner.h"

namespace latcrypt::lab {

struct KatSettings {
  std::string path;
  std::optional<std::string> expected;  // the file of results, for a prompt of ACVP
  const Algorithm* algorithm;           // for a file that names none
};

// Gives the results in the file's order. Throws Failure if the file cannot be run.
void run_known_answers(Runner& runner, const KatSettings& settings,
                       const std::function<void(const TestResult&)>& on_result);

// NIST's .rsp file of `count` records, a piece at a time.
void generate_known_answers(Runner& runner, const Algorithm& algorithm, std::size_t count,
                            checks::DrbgPattern pattern,
                            const std::function<void(std::string_view)>& on_text);

}  // namespace latcrypt::lab
