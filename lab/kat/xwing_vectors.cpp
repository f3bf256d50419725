// The test vectors of draft-connolly-cfrg-xwing-kem, in JSON.
#include "formats/error.h"
#include "lab/kat/kat.h"

namespace latcrypt::lab {

using formats::FormatError;
using formats::Json;

bool is_xwing_vectors(const Json& document) {
  return document.type() == Json::Type::array && !document.array().empty() &&
         document.array()[0].find("eseed") != nullptr;
}

std::vector<KatCase> read_xwing_vectors(const Json& document, const Given& given) {
  const Algorithm* hybrid = given.agreeing(find_algorithm("mlkem768x25519"));
  std::vector<KatCase> entries;
  for (const Json& vector : document.array()) {
    const std::string name = "vector " + std::to_string(entries.size() / 2);
    const auto hex = [&](std::string_view member) { return vector.at(member).hex(); };
    try {
      vector.allow_only({"seed", "sk", "pk", "eseed", "ct", "ss"});
      const formats::Bytes public_key = hex("pk");
      const formats::Bytes secret_key = hex("sk");
      entries.push_back({name + " keys", [=, seed = hex("seed")](checks::Replay& replay) {
                           const checks::KeyPair made =
                               replay.generate(*hybrid, seed).value_or(checks::KeyPair{});
                           expect_field("pk", made.public_key, public_key);
                           expect_field("sk", made.expanded_key, secret_key);
                         }});
      entries.push_back(
          {name + " exchange", [=, random = hex("eseed"), ciphertext = hex("ct"),
                                secret = hex("ss")](checks::Replay& replay) {
             const checks::Encapsulation sent = replay.encapsulate(*hybrid, public_key, random);
             expect_field("ct", sent.ciphertext, ciphertext);
             expect_field("ss", sent.shared_secret, secret);
             expect_field("ss", replay.decapsulate(*hybrid, secret_key, ciphertext), secret);
           }});
    } catch (const FormatError& error) {
      throw FormatError(name + ": " + error.what());
    }
  }
  return entries;
}

}  // namespace latcrypt::lab
