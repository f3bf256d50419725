// The vectors of latcrypt's own instantiations, as in testvectors/schemes.json.
#include <map>

#include "formats/encoding/text.h"
#include "formats/error.h"
#include "lab/kat/kat.h"
#include "latcrypt/key_parts.h"

namespace latcrypt::lab {
namespace {

using formats::append;
using formats::Bytes;
using formats::FormatError;
using formats::Json;
using formats::printable;
using formats::quote;
using formats::refusal;

bool is_section(const Json& member) { return member.type() == Json::Type::array; }

class CaseReader {
 public:
  explicit CaseReader(const Algorithm* wanted) : wanted_(wanted) {}

  void read(const Json& vector, const std::string& name, std::vector<KatCase>& entries) {
    const std::string& set = vector.at("set").string();
    const Algorithm* algorithm = find_algorithm(set);
    if (wanted_ != nullptr && wanted_ != algorithm) {
      throw refusal(quote(set), wanted_->name, "leave --algorithm out");
    }
    const auto hex = [&](std::string_view member) { return vector.at(member).hex(); };
    const auto size = [&](std::string_view member) {
      const Json* value = vector.find(member);
      return value != nullptr ? std::optional(value->integer()) : std::nullopt;
    };
    const auto add = [&](checks::KnownAnswer known) {
      entries.push_back({name, std::move(known), {}});
    };
    if (algorithm == nullptr) {
      entries.push_back({name, {}, "the parameter set " + quote(set) + " is not supported"});
    } else if (algorithm->kind != "encryption") {
      vector.allow_only({"set", "seed", "message", "pk_bytes", "pk_sha256", "sig_bytes",
                         "sig_sha256", "salsa_key", "attempt"});
      add(checks::DigestedCase{algorithm, hex("seed"), hex("message"), hex("pk_sha256"),
                               hex("sig_sha256"), size("pk_bytes"), size("sig_bytes")});
    } else if (vector.find("seed") != nullptr) {
      vector.allow_only(
          {"set", "seed", "message", "coins", "pk_sha256", "sk_sha256", "ct_sha256", "attempt"});
      add(checks::DigestedEncryption{algorithm, hex("seed"), hex("message"), hex("coins"),
                                     hex("pk_sha256"), hex("sk_sha256"), hex("ct_sha256")});
    } else if (const Json* cases = vector.find("cases")) {
      vector.allow_only({"set", "sk", "pk", "cases", "made_by"});
      if (cases->array().empty()) {
        throw refusal("a key without cases", "at least one");
      }
      Bytes& key = keys_[algorithm] = hex("sk");
      append(key, hex("pk"));
      for (std::size_t i = 0; i < cases->array().size(); ++i) {
        const Json& one = cases->array()[i];
        one.allow_only({"ciphertext", "plaintext"});
        add(checks::DecryptCase{algorithm, key, one.at("ciphertext").hex(),
                                one.at("plaintext").hex()});
        entries.back().name += " case " + std::to_string(i);
      }
    } else {
      vector.allow_only({"set", "ciphertext", "change", "libntru_accepts"});
      const Bytes ciphertext = hex("ciphertext");
      if (vector.find("change") == nullptr || !keys_.contains(algorithm)) {
        throw refusal("a lone ciphertext", R"(its "change", and a key of its set)");
      }
      add(checks::DecryptCase{algorithm, keys_[algorithm], ciphertext, {}});
    }
  }

 private:
  const Algorithm* wanted_;
  // The last of each set, which its altered ciphertexts are for.
  std::map<const Algorithm*, Bytes> keys_;
};

}  // namespace

bool is_scheme_vectors(const Json& document) {
  return document.type() == Json::Type::object &&
         std::ranges::any_of(document.members(), [](const Json& member) {
           return is_section(member) && !member.array().empty() &&
                  member.array()[0].find("set") != nullptr;
         });
}

std::vector<KatCase> read_scheme_vectors(const Json& document, const Algorithm* algorithm) {
  std::vector<KatCase> entries;
  // Altered ciphertexts go last, so that the order of the sections does not matter.
  CaseReader reader(algorithm);
  for (const bool altered : {false, true}) {
    for (const Json& section : document.members()) {
      if (!is_section(section) && section.name() != "about") {
        throw refusal("the member " + quote(section.name()), R"(arrays of cases, and "about")");
      }
      for (std::size_t i = 0; is_section(section) && i < section.array().size(); ++i) {
        const std::string name = printable(section.name()) + " " + std::to_string(i);
        try {
          if ((section.array()[i].find("ciphertext") != nullptr) == altered) {
            reader.read(section.array()[i], name, entries);
          }
        } catch (const FormatError& error) {
          throw FormatError(name + ": " + error.what(), error.hint());
        }
      }
    }
  }
  return entries;
}

}  // namespace latcrypt::lab
