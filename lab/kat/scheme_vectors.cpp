// The vectors of latcrypt's own instantiations, as in testvectors/schemes.json.
#include <map>

#include "formats/encoding/sha256.h"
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

// A deterministic signature, or an encryption, known by SHA-256 digests.
struct DigestedCase {
  const Algorithm* set;
  Bytes seed;
  Bytes message;
  Bytes public_key_digest;
  Bytes answer_digest;
  std::optional<std::uint64_t> public_key_size{};
  std::optional<std::uint64_t> signature_size{};
  Bytes random{};
  Bytes secret_key_digest{};  // of its own part

  void operator()(checks::Replay& replay) const {
    const checks::KeyPair keys = replay.generate(*set, seed).value_or(checks::KeyPair{});
    expect_field("pk_sha256", formats::sha256(keys.public_key), public_key_digest);
    if (set->kind == "encryption") {
      expect_field("sk_sha256", formats::sha256(own_part(*set, keys.stored_key)),
                   secret_key_digest);
      const Bytes ciphertext = replay.encrypt(*set, keys.public_key, message, random);
      expect_field("ct_sha256", formats::sha256(ciphertext), answer_digest);
      checks::require(replay.decrypt(*set, keys.stored_key, ciphertext) == message,
                      "the decrypted message differs");
      return;
    }
    const Bytes signature = replay.sign(*set, seed, {.bytes = message}, {});
    expect_field("sig_sha256", formats::sha256(signature), answer_digest);
    if (public_key_size.value_or(keys.public_key.size()) != keys.public_key.size()) {
      fail_field("pk_bytes");
    }
    if (signature_size.value_or(signature.size()) != signature.size()) {
      fail_field("sig_bytes");
    }
    checks::require(replay.verify(*set, keys.public_key, {.bytes = message}, signature),
                    "a good signature was refused");
  }
};

// Without a plaintext, the ciphertext must be refused.
checks::Check decryption(const Algorithm& set, const Bytes& key, const Bytes& ciphertext,
                         const std::optional<Bytes>& plaintext) {
  return [=, &set](checks::Replay& replay) {
    checks::require(replay.decrypt(set, key, ciphertext) == plaintext,
                    plaintext ? "\"plaintext\" differs" : "a bad ciphertext was not refused");
  };
}

class CaseReader {
 public:
  explicit CaseReader(const Given& given) : given_(given) {}

  void read(const Json& vector, const std::string& name, std::vector<KatCase>& entries) {
    const std::string& set = vector.at("set").string();
    const Algorithm* algorithm = find_algorithm(set);
    static_cast<void>(given_.agreeing(algorithm));
    const auto hex = [&](std::string_view member) { return vector.at(member).hex(); };
    const auto size = [&](std::string_view member) {
      const Json* value = vector.find(member);
      return value != nullptr ? std::optional(value->integer()) : std::nullopt;
    };
    const auto add = [&](checks::Check check) {
      entries.push_back({name, std::move(check), algorithm});
    };
    if (algorithm == nullptr || algorithm->is_composite) {
      entries.push_back(
          {name, {}, nullptr, "the parameter set " + quote(set) + " is not supported"});
    } else if (algorithm->kind != "encryption") {
      vector.allow_only({"set", "seed", "message", "pk_bytes", "pk_sha256", "sig_bytes",
                         "sig_sha256", "salsa_key", "attempt"});
      add(DigestedCase{algorithm, hex("seed"), hex("message"), hex("pk_sha256"), hex("sig_sha256"),
                       size("pk_bytes"), size("sig_bytes")});
    } else if (vector.find("seed") != nullptr) {
      vector.allow_only(
          {"set", "seed", "message", "coins", "pk_sha256", "sk_sha256", "ct_sha256", "attempt"});
      add(DigestedCase{algorithm,
                       hex("seed"),
                       hex("message"),
                       hex("pk_sha256"),
                       hex("ct_sha256"),
                       {},
                       {},
                       hex("coins"),
                       hex("sk_sha256")});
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
        add(decryption(*algorithm, key, one.at("ciphertext").hex(), one.at("plaintext").hex()));
        entries.back().name += " case " + std::to_string(i);
      }
    } else {
      vector.allow_only({"set", "ciphertext", "change", "libntru_accepts"});
      const Bytes ciphertext = hex("ciphertext");
      if (vector.find("change") == nullptr || !keys_.contains(algorithm)) {
        throw refusal("a lone ciphertext", R"(its "change", and a key of its set)");
      }
      add(decryption(*algorithm, keys_[algorithm], ciphertext, {}));
    }
  }

 private:
  const Given& given_;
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

std::vector<KatCase> read_scheme_vectors(const Json& document, const Given& given) {
  std::vector<KatCase> entries;
  // Altered ciphertexts go last, so that the order of the sections does not matter.
  CaseReader reader(given);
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
