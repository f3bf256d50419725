// What one case of a vector set asks.
#pragma once

#include <variant>

#include "lab/kat/acvp_case.h"
#include "lab/kat/kat.h"

namespace latcrypt::lab::acvp {

using Checkpoints = std::vector<formats::Bytes>;
using Answer = std::variant<formats::Bytes, bool, Checkpoints>;

struct Question {
  std::vector<std::string_view> members;  // of its answers, whose types their names give
  std::function<std::vector<Answer>(checks::Replay&)> solve;
  const Algorithm* algorithm = nullptr;
  // Of keys that the case gives beside the one that it uses, if there are any.
  std::function<void()> check_other_keys{};
};

// Both throw FormatError or NotRun.
Question read_question(const formats::Json& set, Case& test, const Given& given);
Question read_hash_question(const formats::Json& set, Case& test, checks::HashFunction function);

// In the order of Prehash, after `none`.
inline constexpr std::array<std::string_view, 12> hash_names{
    "SHA2-224", "SHA2-256", "SHA2-384", "SHA2-512", "SHA2-512/224", "SHA2-512/256",
    "SHA3-224", "SHA3-256", "SHA3-384", "SHA3-512", "SHAKE-128",    "SHAKE-256"};

}  // namespace latcrypt::lab::acvp
