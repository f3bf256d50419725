// NIST's ACVP vector sets for ML-DSA, ML-KEM, SHA-3 and SHAKE.
#include <array>
#include <map>
#include <set>
#include <utility>

#include "formats/encoding/text.h"
#include "formats/error.h"
#include "lab/kat/acvp_case.h"
#include "lab/kat/kat.h"

namespace latcrypt::lab {
namespace {

using formats::append;
using formats::Bytes;
using formats::counted;
using formats::FormatError;
using formats::Json;
using formats::quote;
using formats::refusal;

using acvp::Case;
using acvp::NotRun;
using acvp::Place;
using checks::Message;

// The server's files wrap the set in an array, after an object about the protocol or the session.
const Json& vector_set(const Json& document) {
  const Json* set = &document;
  if (document.type() == Json::Type::array) {
    const auto is_set = [](const Json& element) { return element.find("testGroups") != nullptr; };
    const auto count = static_cast<std::uint64_t>(std::ranges::count_if(document.array(), is_set));
    if (count != 1) {
      throw refusal(counted(count, "vector set"), "one in a file");
    }
    for (const Json& element : document.array()) {
      if (is_set(element)) {
        set = &element;
      } else {
        element.allow_only({"acvVersion", "time", "url", "vectorSetUrls"});
      }
    }
  }
  if (set->find("testGroups") != nullptr) {  // otherwise its absence is the better message
    set->allow_only(
        {"vsId", "algorithm", "mode", "revision", "isSample", "showExpected", "testGroups"});
  }
  return *set;
}

checks::HashCase hash_case(Case& test, bool shake, int bits) {
  if (test.says("testType", "MCT") || test.says("testType", "LDT")) {
    throw NotRun{"Monte Carlo and large-data tests are not supported"};
  }
  const std::uint64_t length = test.input("len").integer();
  // SHAKE's must be stated, or else any prefix of the answer would do.
  const Json* stated = shake ? &test.input("outLen") : test.find_anywhere("outLen");
  const auto out_length = stated != nullptr ? stated->integer() : static_cast<std::uint64_t>(bits);
  if (length % 8 != 0 || out_length % 8 != 0) {
    throw NotRun{"lengths that are not whole bytes are not supported"};
  }
  checks::HashCase known{shake, bits, test.input("msg").hex(), test.answer("md").hex()};
  if (length == 0 && known.message == Bytes{0}) {
    known.message.clear();  // as some revisions spell it
  }
  if (known.message.size() != length / 8) {
    throw refusal(R"(a "msg" of another length)", R"(that of "len")");
  }
  if (known.digest.size() != out_length / 8) {
    throw NotRun{"the digest has the wrong length", true};
  }
  return known;
}

Prehash prehash_named(const std::string& name) {
  constexpr std::array<std::string_view, 12> names{
      "SHA2-224", "SHA2-256", "SHA2-384", "SHA2-512", "SHA2-512/224", "SHA2-512/256",
      "SHA3-224", "SHA3-256", "SHA3-384", "SHA3-512", "SHAKE-128",    "SHAKE-256"};
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw NotRun{"the hash function " + quote(name) + " is not supported"};
  }
  return static_cast<Prehash>(found - names.begin() + 1);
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

const Algorithm* parameter_set(Case& test, const Algorithm* algorithm, std::string_view family) {
  if (algorithm == nullptr || test.find_input("parameterSet") != nullptr) {
    const std::string& name = test.input("parameterSet").string();
    if (algorithm != nullptr && algorithm != find_algorithm(name)) {
      throw refusal(quote(name), algorithm->name, "leave --algorithm out");
    }
    algorithm = find_algorithm(name);
    if (algorithm == nullptr) {
      throw NotRun{"the parameter set " + quote(name) + " is not supported"};
    }
  }
  if (!algorithm->name.starts_with(family)) {
    throw refusal(algorithm->name, "a parameter set of the file's algorithm");
  }
  return algorithm;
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

checks::KeyCase key_case(Case& test, const KeyNames& names, const Algorithm* algorithm) {
  return {algorithm, seed_of(test, names), test.answer(names.public_key).hex(),
          test.answer(names.secret_key).hex()};
}

Bytes secret_key_of(Case& test, const KeyNames& names) {
  const bool by_seed =
      test.says("keyFormat", "seed") ||
      (!test.says("keyFormat", "expanded") && test.find_input(names.secret_key) == nullptr &&
       test.find_input(names.seed) != nullptr);
  return by_seed ? seed_of(test, names) : test.input(names.secret_key).hex();
}

// Nothing, unless the case gives its key in more than one form.
std::optional<checks::MatchingKeys> keys_of(Case& test, const KeyNames& names,
                                            const Algorithm* algorithm) {
  const auto given = [&](std::string_view member) {
    const Json* value = test.find_anywhere(member);
    return value != nullptr ? std::optional(value->hex()) : std::nullopt;
  };
  const std::optional<Bytes> public_key = given(names.public_key);
  const std::optional<Bytes> secret_key = given(names.secret_key);
  if (test.find_input(names.seed) != nullptr) {
    return checks::MatchingKeys{algorithm, seed_of(test, names), public_key, secret_key};
  }
  if (public_key && secret_key) {
    return checks::MatchingKeys{algorithm, *secret_key, public_key, {}};
  }
  return {};
}

void read_kem_case(Case& test, const std::string& mode, const Algorithm* algorithm,
                   KatCase& entry) {
  if (mode == "keyGen") {
    entry.known = key_case(test, kem_keys, algorithm);
    return;
  }
  if (mode != "encapDecap") {
    throw NotRun{"the mode " + quote(mode) + " is not supported"};
  }
  entry.keys = keys_of(test, kem_keys, algorithm);
  const std::string& function = test.input("function").string();
  if (function == "encapsulation") {
    entry.known = checks::KemCase{algorithm,
                                  test.input("ek").hex(),
                                  entry.keys ? entry.keys->secret_key : Bytes{},
                                  test.input("m").hex(),
                                  {test.answer("c").hex(), test.answer("k").hex()}};
  } else if (function == "decapsulation") {
    entry.known = checks::KemCase{algorithm,
                                  {},
                                  secret_key_of(test, kem_keys),
                                  {},
                                  {test.input("c").hex(), test.answer("k").hex()}};
  } else if (const bool secret = function == "decapsulationKeyCheck";
             secret || function == "encapsulationKeyCheck") {
    const bool valid = test.answer("testPassed").boolean();
    entry.known = checks::KeyCheckCase{
        algorithm, secret ? secret_key_of(test, kem_keys) : test.input("ek").hex(), secret, valid};
    if (!valid) {
      entry.keys.reset();  // a bad key has no other half
    }
  } else {
    throw NotRun{"the function " + quote(function) + " is not supported"};
  }
}

void read_signature_case(Case& test, const std::string& mode, const Algorithm* algorithm,
                         KatCase& entry) {
  if (mode == "keyGen") {
    entry.known = key_case(test, signature_keys, algorithm);
    return;
  }
  if (mode == "sigGen") {
    const bool hedged = !test.input("deterministic").boolean();
    const Bytes random = hedged ? test.input("rnd").hex() : Bytes{};
    if (hedged && random.empty()) {
      throw NotRun{"the randomness has the wrong length", true};
    }
    entry.known = checks::SignCase{algorithm, secret_key_of(test, signature_keys), message_of(test),
                                   random, test.answer("signature").hex()};
  } else if (mode == "sigVer") {
    entry.known =
        checks::VerifyCase{algorithm, test.input("pk").hex(), message_of(test),
                           test.input("signature").hex(), test.answer("testPassed").boolean()};
  } else {
    throw NotRun{"the mode " + quote(mode) + " is not supported"};
  }
  entry.keys = keys_of(test, signature_keys, algorithm);
}

void read_case(const Json& set, Case& test, const Algorithm* algorithm, KatCase& entry) {
  const std::string& name = set.at("algorithm").string();
  if (name == "ML-DSA") {
    read_signature_case(test, set.at("mode").string(), parameter_set(test, algorithm, "ml-dsa"),
                        entry);
    return;
  }
  if (name == "ML-KEM") {
    read_kem_case(test, set.at("mode").string(), parameter_set(test, algorithm, "ml-kem"), entry);
    return;
  }
  if (algorithm != nullptr) {
    throw refusal(quote(name), algorithm->name, "leave --algorithm out");
  }
  for (const int bits : {128, 224, 256, 384, 512}) {
    const bool shake = (bits == 128 || bits == 256) && name == "SHAKE-" + std::to_string(bits);
    if (shake || (bits != 128 && name == "SHA3-" + std::to_string(bits))) {
      if (const Json* mode = set.find("mode"); mode != nullptr && !mode->string().empty()) {
        throw NotRun{"the mode " + quote(mode->string()) + " is not supported"};
      }
      entry.known = hash_case(test, shake, bits);
      return;
    }
  }
  throw NotRun{"the algorithm " + quote(name) + " is not supported"};
}

using CaseId = std::pair<std::uint64_t, std::uint64_t>;

std::string name_of(CaseId id) {
  return "tgId " + std::to_string(id.first) + " tcId " + std::to_string(id.second);
}

template <class F>
void each_case(const Json& set, std::string_view what, F f) {
  std::set<CaseId> seen;
  for (const Json& group : set.at("testGroups").array()) {
    for (const Json& test : group.at("tests").array()) {
      const CaseId id{group.at("tgId").integer(), test.at("tcId").integer()};
      if (!seen.insert(id).second) {
        throw refusal("two " + std::string(what) + " for " + name_of(id), "one");
      }
      f(id, Place{&test, &group});
    }
  }
}

std::map<CaseId, Place> index_answers(const Json& set, const Json& expected) {
  for (const std::string_view member : {"algorithm", "mode", "revision", "vsId"}) {
    const Json* ours = set.find(member);
    const Json* theirs = expected.find(member);
    if (ours != nullptr && theirs != nullptr && !acvp::same_value(*ours, *theirs)) {
      throw refusal("expected results for another " + quote(member), "those of this prompt");
    }
  }
  std::map<CaseId, Place> answers;
  each_case(expected, "expected results", [&](CaseId id, Place place) { answers[id] = place; });
  return answers;
}

}  // namespace

std::vector<KatCase> read_acvp(const Json& prompt, const Json* expected,
                               const Algorithm* algorithm) {
  const Json& set = vector_set(prompt);
  std::map<CaseId, Place> answers;
  if (expected != nullptr) {
    answers = index_answers(set, vector_set(*expected));
  }
  std::vector<KatCase> entries;
  each_case(set, "cases", [&](CaseId id, Place place) {
    KatCase& entry = entries.emplace_back(KatCase{name_of(id)});
    const auto answer = answers.extract(id);
    try {
      if (expected != nullptr && !answer) {
        throw NotRun{"the expected results lack it", true};
      }
      Case test(place, answer ? answer.mapped() : Place{});
      read_case(set, test, algorithm, entry);
      test.finish();
    } catch (const NotRun& why) {
      entry = {name_of(id), {}, why.reason, why.failed};
    } catch (const FormatError& error) {
      throw FormatError(entry.name + ": " + error.what(), error.hint());
    }
  });
  for (const auto& unused : answers) {
    entries.push_back({name_of(unused.first), {}, "the prompt lacks it", true});
  }
  return entries;
}

}  // namespace latcrypt::lab
