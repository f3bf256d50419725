// Files of known answers. Each reader refuses a field that it would not check.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/encoding/json.h"
#include "lab/checks/known_answer.h"

namespace latcrypt::lab {

struct KatCase {
  std::string name;  // "tgId 3 tcId 41", "count 7"
  std::optional<checks::KnownAnswer> known{};
  // Without `known`: why not, and whether that fails the case rather than skips it.
  std::string why_not_run{};
  bool failed = false;
  std::optional<checks::MatchingKeys> keys{};  // to be checked as well
};

// A vector set of NIST's ACVP: a prompt with its expected results, or an internal projection.
// `algorithm`, if not null, stands in where the file names none, and must not be contradicted.
std::vector<KatCase> read_acvp(const formats::Json& prompt, const formats::Json* expected,
                               const Algorithm* algorithm);

// The array of cases in X-Wing's specification.
bool is_xwing_vectors(const formats::Json& document);
std::vector<KatCase> read_xwing_vectors(const formats::Json& document, const Algorithm* algorithm);

// latcrypt's own vectors: an object with an array of cases for each scheme.
bool is_scheme_vectors(const formats::Json& document);
std::vector<KatCase> read_scheme_vectors(const formats::Json& document, const Algorithm* algorithm);

// The output of NIST's PQCgenKAT. `algorithm` is as above.
std::vector<KatCase> read_rsp(std::string_view text, const Algorithm* algorithm);

// To write that output: the heading, then the record of each request, with a blank line after it.
std::string rsp_heading(const Algorithm& algorithm);
std::vector<checks::RecordCase> rsp_requests(const Algorithm& algorithm, std::size_t count);
std::string rsp_record(Engine& engine, checks::RecordCase record, std::size_t number,
                       checks::DrbgPattern pattern);

// Whether the first record has the SHA-256 that is built in for it.
bool reproduces_published_digest(Engine& engine, const Algorithm& algorithm);

}  // namespace latcrypt::lab
