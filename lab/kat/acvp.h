// NIST's ACVP vector sets for ML-DSA, ML-KEM, SLH-DSA, SHA-3 and SHAKE. A file has one, or an
// array.
#pragma once

#include "lab/kat/acvp_question.h"

namespace latcrypt::lab::acvp {

// Of prompts with their expected results, or of internal projections.
std::vector<KatCase> read(const formats::Json& prompts, const formats::Json* expected,
                          const Given& given);

// Answers a file of prompts, which must outlive it.
class Responder {
 public:
  // Throws FormatError for a case that it cannot answer.
  Responder(const formats::Json& prompts, const Given& given);

  // One for each case, which notes its answers. All must pass before the response is asked for.
  [[nodiscard]] const std::vector<KatCase>& cases() const { return cases_; }
  [[nodiscard]] std::string response() const;

 private:
  const formats::Json& prompts_;
  std::vector<KatCase> cases_;
  std::deque<formats::JsonLine> answers_;
};

struct FreshPrompt {
  std::string name;  // "ML-DSA-65-sigVer"
  std::string text;
};

// One for each mode of ML-DSA or ML-KEM, with `count` cases or more in each group.
std::vector<FreshPrompt> make_prompts(Engine& engine, const Algorithm& algorithm, ByteView seed,
                                      std::size_t count);

}  // namespace latcrypt::lab::acvp
