// The test vectors of draft-connolly-cfrg-xwing-kem, in JSON.
#include "formats/error.h"
#include "lab/kat/kat.h"

namespace latcrypt::lab {

using formats::FormatError;
using formats::Json;
using formats::refusal;

bool is_xwing_vectors(const Json& document) {
  return document.type() == Json::Type::array && !document.array().empty() &&
         document.array()[0].find("eseed") != nullptr;
}

std::vector<KatCase> read_xwing_vectors(const Json& document, const Algorithm* algorithm) {
  const Algorithm* hybrid = find_algorithm("mlkem768x25519");
  if (algorithm != nullptr && algorithm != hybrid) {
    throw refusal("vectors for " + std::string(hybrid->name), algorithm->name,
                  "leave --algorithm out");
  }
  std::vector<KatCase> entries;
  for (const Json& vector : document.array()) {
    const std::string name = "vector " + std::to_string(entries.size() / 2);
    const auto hex = [&](std::string_view member) { return vector.at(member).hex(); };
    try {
      vector.allow_only({"seed", "sk", "pk", "eseed", "ct", "ss"});
      entries.push_back(
          {name + " keys", checks::KeyCase{hybrid, hex("seed"), hex("pk"), hex("sk")}, {}});
      entries.push_back(
          {name + " exchange",
           checks::KemCase{hybrid, hex("pk"), hex("sk"), hex("eseed"), {hex("ct"), hex("ss")}},
           {}});
    } catch (const FormatError& error) {
      throw FormatError(name + ": " + error.what());
    }
  }
  return entries;
}

}  // namespace latcrypt::lab
