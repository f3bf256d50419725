// Files of known answers. Each reader refuses a field that it would not check.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/encoding/json.h"
#include "lab/checks/hash_tests.h"
#include "lab/checks/nist_record.h"

namespace latcrypt::lab {

struct KatCase {
  std::string name;  // "tgId 3 tcId 41", "count 7"
  checks::Check check{};
  const Algorithm* algorithm = nullptr;  // unless it is of a hash or of SLH-DSA
  // Without a check: why not, and whether that fails the case rather than skips it.
  std::string why_not_run{};
  bool failed = false;
};

// FIPS 204's ways to sign: Algorithms 7, 2 and 4.
enum class Interface : std::uint8_t { internal, pure, prehash };

// What a file may leave unsaid, and must not contradict.
struct Given {
  const Algorithm* algorithm = nullptr;
  std::optional<checks::HashFunction> hash{};  // in its place
  std::optional<Interface> interface {};
  Prehash prehash = Prehash::none;

  // The set that a file names, which may be null. Throws FormatError if another was given.
  [[nodiscard]] const Algorithm* agreeing(const Algorithm* named) const;
};

// Any kind of file. `expected` is the text of the results, for a prompt of ACVP.
std::vector<KatCase> read_known_answers(std::string_view text,
                                        std::optional<std::string_view> expected,
                                        const Given& given);
// By its content alone: a note or a licence is none.
bool looks_like_known_answers(std::string_view text);

// Throws Error, with the field's name, unless the two are equal.
void expect_field(std::string_view field, ByteView made, ByteView known);
[[noreturn]] void fail_field(std::string_view field);

std::string upper_hex(ByteView bytes);

// The array of cases in X-Wing's specification.
bool is_xwing_vectors(const formats::Json& document);
std::vector<KatCase> read_xwing_vectors(const formats::Json& document, const Given& given);

// latcrypt's own vectors: an object with an array of cases for each scheme.
bool is_scheme_vectors(const formats::Json& document);
std::vector<KatCase> read_scheme_vectors(const formats::Json& document, const Given& given);

}  // namespace latcrypt::lab
