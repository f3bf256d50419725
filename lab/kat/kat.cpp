#include "lab/kat/kat.h"

#include <cctype>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "lab/kat/acvp.h"
#include "lab/kat/record_layouts.h"

namespace latcrypt::lab {
namespace {

using formats::Json;

// A line in brackets may also open a file of records.
bool is_json(std::string_view text) {
  text = formats::trim(text);
  const std::string_view inside = text.starts_with('[') ? formats::trim(text.substr(1)) : text;
  return inside.starts_with('{') || inside.starts_with(']') || text == "[";
}

}  // namespace

const Algorithm* Given::agreeing(const Algorithm* named) const {
  if (named != nullptr && (hash || (algorithm != nullptr && algorithm != named))) {
    throw formats::refusal("vectors for " + std::string(named->name),
                           hash ? "a hash" : algorithm->name, "leave --algorithm out");
  }
  return named != nullptr ? named : algorithm;
}

std::vector<KatCase> read_known_answers(std::string_view text,
                                        std::optional<std::string_view> expected,
                                        const Given& given) {
  if (!expected && !is_json(text)) {
    return read_records(split_records(text), given);
  }
  const Json document = Json::parse(text, SIZE_MAX);
  if (expected) {
    const Json answers = [&] {
      try {
        return Json::parse(*expected, SIZE_MAX);
      } catch (const formats::FormatError& error) {
        throw formats::FormatError(std::string("its expected results: ") + error.what(),
                                   error.hint());
      }
    }();
    return acvp::read(document, &answers, given);
  }
  return is_scheme_vectors(document)  ? read_scheme_vectors(document, given)
         : is_xwing_vectors(document) ? read_xwing_vectors(document, given)
                                      : acvp::read(document, nullptr, given);
}

bool looks_like_known_answers(std::string_view text) {
  if (!is_json(text)) {
    return looks_like_records(text);
  }
  // A broken file must not be passed over, so it counts.
  try {
    const Json document = Json::parse(text, SIZE_MAX);
    return text.find("\"testGroups\"") != text.npos || is_scheme_vectors(document) ||
           is_xwing_vectors(document);
  } catch (const formats::FormatError&) {
    return true;
  }
}

void fail_field(std::string_view field) {
  const std::string_view words = is_among(field, field_names::public_key)      ? "public key"
                                 : is_among(field, field_names::secret_key)    ? "secret key"
                                 : is_among(field, field_names::signature)     ? "signature"
                                 : is_among(field, field_names::ciphertext)    ? "ciphertext"
                                 : is_among(field, field_names::shared_secret) ? "shared secret"
                                                                               : "";
  throw Error(formats::quote(field) +
              (words.empty() || words == field ? "" : ", the " + std::string(words) + ",") +
              " differs");
}

void expect_field(std::string_view field, ByteView made, ByteView known) {
  if (!formats::equal_vartime(made, known)) {
    fail_field(field);
  }
}

std::string upper_hex(ByteView bytes) {
  std::string hex = formats::to_hex(bytes);
  std::ranges::transform(hex, hex.begin(),
                         [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
  return hex;
}

}  // namespace latcrypt::lab
