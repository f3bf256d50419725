// The cases of ML-DSA, ML-KEM and SLH-DSA.
#include "lab/kat/acvp_question.h"

#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/x509/slh_dsa.h"
#include "lab/kat/signed_message.h"

namespace latcrypt::lab::acvp {
namespace {

using checks::Message;
using checks::Replay;
using formats::append;
using formats::Bytes;
using formats::quote;
using formats::refusal;
using Answers = std::vector<Answer>;

NotRun unsupported(std::string_view what, std::string_view name) {
  return {"the " + std::string(what) + " " + quote(name) + " is not supported"};
}

Prehash prehash_named(const std::string& name) {
  const auto* found = std::ranges::find(hash_names, name);
  if (found == hash_names.end()) {
    throw unsupported("hash function", name);
  }
  return static_cast<Prehash>(found - hash_names.begin() + 1);
}

Message message_of(Case& test) {
  if (test.says("signatureInterface", "external")) {
    const Json* context = test.find_input("context");
    const bool pure = test.says("preHash", "pure") || !test.says("preHash", "preHash");
    return {Message::Form::external, test.input("message").hex(),
            context != nullptr ? context->hex() : Bytes{},
            pure ? Prehash::none : prehash_named(test.input("hashAlg").string())};
  }
  test.says("signatureInterface", "internal");  // the first revision had no other, and names none
  if (const Json* external_mu = test.find_input("externalMu");
      external_mu != nullptr && external_mu->boolean()) {
    return {Message::Form::digest, test.input("mu").hex()};
  }
  return {Message::Form::internal, test.input("message").hex()};
}

const Algorithm& parameter_set(Case& test, const Given& given, std::string_view family) {
  const Algorithm* algorithm = given.algorithm;
  if (algorithm == nullptr || test.find_input("parameterSet") != nullptr) {
    const std::string& name = test.input("parameterSet").string();
    if (find_algorithm(name) == nullptr) {
      throw unsupported("parameter set", name);
    }
    algorithm = given.agreeing(find_algorithm(name));
  }
  if (!algorithm->name.starts_with(family)) {
    throw refusal(algorithm->name, "a parameter set of the file's algorithm");
  }
  return *algorithm;
}

// What a family calls its keys. ML-KEM's seed comes in two halves.
struct KeyNames {
  std::string_view public_key;
  std::string_view secret_key;
  std::string_view seed;
  std::string_view rest_of_seed{};
};

constexpr KeyNames kem_keys{"ek", "dk", "d", "z"};
constexpr KeyNames signature_keys{"pk", "sk", "seed"};

Bytes seed_of(Case& test, const KeyNames& names) {
  Bytes seed = test.input(names.seed).hex();
  if (!names.rest_of_seed.empty()) {
    const Bytes rest = test.input(names.rest_of_seed).hex();
    if (rest.size() != seed.size()) {
      throw NotRun{"the halves of the seed differ in length", true};
    }
    append(seed, rest);
  }
  return seed;
}

Question key_question(Case& test, const KeyNames& names, const Algorithm& set) {
  return {{names.public_key, names.secret_key},
          [&set, seed = seed_of(test, names)](Replay& replay) {
            const auto made = replay.generate(set, seed);
            checks::require(made.has_value(), "key generation failed");
            return Answers{made->public_key, made->expanded_key};
          }};
}

Bytes secret_key_of(Case& test, const KeyNames& names) {
  const bool by_seed =
      test.says("keyFormat", "seed") ||
      (!test.says("keyFormat", "expanded") && test.find_input(names.secret_key) == nullptr &&
       test.find_input(names.seed) != nullptr);
  return by_seed ? seed_of(test, names) : test.input(names.secret_key).hex();
}

// Empty, unless the case gives its key in more than one form.
std::function<void()> other_keys(Case& test, const KeyNames& names, const Algorithm& set) {
  const auto given = [&](std::string_view member) {
    const formats::Json* value = test.find_anywhere(member);
    return value != nullptr ? std::optional(value->hex()) : std::nullopt;
  };
  const std::optional<Bytes> public_key = given(names.public_key);
  const std::optional<Bytes> secret_key = given(names.secret_key);
  const bool has_seed = test.find_input(names.seed) != nullptr;
  if (!has_seed && !(public_key && secret_key)) {
    return {};
  }
  return [=, &set, source = has_seed ? seed_of(test, names) : *secret_key] {
    const SecretKey key(set, source);
    if (public_key) {
      expect_field(names.public_key, key.public_key().bytes(), *public_key);
    }
    if (secret_key) {
      expect_field(names.secret_key, key.expanded(), *secret_key);
    }
  };
}

Question kem_question(Case& test, const Algorithm& set) {
  const std::string& function = test.input("function").string();
  test.says("keyFormat", "none");
  if (function == "encapsulation") {
    const formats::Json* receiver = test.find_anywhere("dk");
    return {{"c", "k"},
            [&set, key = test.input("ek").hex(), random = test.input("m").hex(),
             secret_key = receiver != nullptr ? receiver->hex() : Bytes()](Replay& replay) {
              const checks::Encapsulation sent = replay.encapsulate(set, key, random);
              if (!secret_key.empty()) {
                expect_field("dk", replay.decapsulate(set, secret_key, sent.ciphertext),
                             sent.shared_secret);
              }
              return Answers{sent.ciphertext, sent.shared_secret};
            }};
  }
  if (function == "decapsulation") {
    return {{"k"},
            [&set, key = secret_key_of(test, kem_keys), ciphertext = test.input("c").hex()](
                Replay& replay) { return Answers{replay.decapsulate(set, key, ciphertext)}; }};
  }
  const bool secret = function == "decapsulationKeyCheck";
  if (!secret && function != "encapsulationKeyCheck") {
    throw unsupported("function", function);
  }
  return {{"testPassed"},
          [&set, secret, key = secret ? secret_key_of(test, kem_keys) : test.input("ek").hex()](
              Replay& replay) { return Answers{replay.is_accepted(set, key, secret)}; }};
}

Question signing_question(Case& test, const Algorithm& set) {
  const bool hedged = !test.input("deterministic").boolean();
  const Bytes random = hedged ? test.input("rnd").hex() : Bytes{};
  if (hedged && random.empty()) {
    throw NotRun{"the randomness has the wrong length", true};
  }
  return {{"signature"},
          [&set, random, key = secret_key_of(test, signature_keys), message = message_of(test)](
              Replay& replay) { return Answers{replay.sign(set, key, message, random)}; }};
}

Question verifying_question(Case& test, const Algorithm& set) {
  return {{"testPassed"},
          [&set, key = test.input("pk").hex(), message = message_of(test),
           signature = test.input("signature").hex()](Replay& replay) {
            return Answers{replay.verify(set, key, message, signature)};
          }};
}

Question slh_dsa_question(Case& test) {
  const std::string& name = test.input("parameterSet").string();
  const auto set = formats::x509::SlhDsa::named(name);
  if (!set) {
    throw unsupported("parameter set", name);
  }
  const Message message = message_of(test);
  const Bytes key = test.input("pk").hex();
  test.find_anywhere("additionalRandomness");
  const formats::Json* secret = test.find_anywhere("sk");
  Question question{{"testPassed"},
                    [=, signature = test.input("signature").hex()](Replay& /*replay*/) {
                      return Answers{message.context.size() <= 255 &&
                                     set->verify_encoded(key, encoded_message(message), signature)};
                    }};
  if (secret != nullptr) {  // it ends with the public key
    question.check_other_keys = [key, whole = secret->hex()] {
      expect_field("sk", ByteView(whole).last(whole.size() / 2), key);
    };
  }
  return question;
}

}  // namespace

Question read_question(const formats::Json& set, Case& test, const Given& given) {
  const std::string& name = set.at("algorithm").string();
  if (name == "ML-DSA" || name == "ML-KEM") {
    const bool kem = name == "ML-KEM";
    const std::string& mode = set.at("mode").string();
    const KeyNames& names = kem ? kem_keys : signature_keys;
    const Algorithm& algorithm = parameter_set(test, given, kem ? "ml-kem" : "ml-dsa");
    Question question = mode == "keyGen"              ? key_question(test, names, algorithm)
                        : kem && mode == "encapDecap" ? kem_question(test, algorithm)
                        : !kem && mode == "sigGen"    ? signing_question(test, algorithm)
                        : !kem && mode == "sigVer"    ? verifying_question(test, algorithm)
                                                      : throw unsupported("mode", mode);
    question.algorithm = &algorithm;
    question.check_other_keys = mode == "keyGen" ? nullptr : other_keys(test, names, algorithm);
    return question;
  }
  const auto hash = checks::HashFunction::named(name);
  if (given.algorithm != nullptr || (given.hash && given.hash != hash)) {
    throw refusal(quote(name), given.hash ? "the hash that was given" : given.algorithm->name,
                  "leave --algorithm out");
  }
  if (!hash && name != "SLH-DSA") {
    throw unsupported("algorithm", name);
  }
  const formats::Json* mode = set.find("mode");
  if (const std::string stated = mode != nullptr ? mode->string() : "";
      stated != (hash ? "" : "sigVer")) {
    throw unsupported("mode", stated);
  }
  return hash ? read_hash_question(set, test, *hash) : slh_dsa_question(test);
}

}  // namespace latcrypt::lab::acvp
