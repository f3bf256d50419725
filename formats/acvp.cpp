// NIST's ACVP vector sets for ML-DSA, ML-KEM, SHA-3 and SHAKE.
#include <array>
#include <map>
#include <utility>

#include "formats/error.h"
#include "formats/kat.h"
#include "formats/text.h"

namespace latcrypt::formats {
namespace {

using checks::Message;

// A well-formed case that we cannot run.
struct Skip {
  std::string reason;
};

// A member of a case is looked for among its answers, in the case, and then in its group.
class Case {
 public:
  Case(const Json& group, const Json& test, const Json* answers)
      : places_{answers, &test, &group} {}

  [[nodiscard]] const Json* find(std::string_view member) const {
    for (const Json* place : places_) {
      if (const Json* value = place != nullptr ? place->find(member) : nullptr) {
        return value;
      }
    }
    return nullptr;
  }

  [[nodiscard]] const Json& at(std::string_view member) const {
    const Json* value = find(member);
    if (value == nullptr) {
      throw refusal("no member " + quote(member), "one",
                    places_[0] == nullptr ? "a prompt needs its answers in --expected FILE" : "");
    }
    return *value;
  }

  [[nodiscard]] bool says(std::string_view member, std::string_view value) const {
    return find(member) != nullptr && at(member).string() == value;
  }

 private:
  std::array<const Json*, 3> places_;
};

// The server's files wrap the set in an array, after an object with the protocol's version.
const Json& vector_set(const Json& document) {
  if (document.type() != Json::Type::array) {
    return document;  // NOLINT(bugprone-return-const-ref-from-parameter): the caller keeps it
  }
  const auto is_set = [](const Json& element) { return element.find("testGroups") != nullptr; };
  const auto count = static_cast<std::uint64_t>(std::ranges::count_if(document.array(), is_set));
  if (count != 1) {
    throw refusal(counted(count, "vector set"), "one in a file");
  }
  return *std::ranges::find_if(document.array(), is_set);
}

checks::HashCase hash_case(const Case& test, bool shake, int bits) {
  if (test.says("testType", "MCT") || test.says("testType", "LDT")) {
    throw Skip{"Monte Carlo and large-data tests are not supported"};
  }
  const std::uint64_t length = test.at("len").integer();
  const Json* out_length = test.find("outLen");
  if (length % 8 != 0 || (out_length != nullptr && out_length->integer() % 8 != 0)) {
    throw Skip{"lengths that are not whole bytes are not supported"};
  }
  checks::HashCase known{shake, bits, test.at("msg").hex(), test.at("md").hex()};
  if (length == 0) {
    known.message.clear();  // some revisions spell it "00"
  }
  if (known.message.size() != length / 8 ||
      (out_length != nullptr && known.digest.size() != out_length->integer() / 8)) {
    throw refusal("a \"msg\" or \"md\" of another length", "that of \"len\" and \"outLen\"");
  }
  return known;
}

Prehash prehash_named(const std::string& name) {
  constexpr std::array<std::string_view, 12> names{
      "SHA2-224", "SHA2-256", "SHA2-384", "SHA2-512", "SHA2-512/224", "SHA2-512/256",
      "SHA3-224", "SHA3-256", "SHA3-384", "SHA3-512", "SHAKE-128",    "SHAKE-256"};
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw Skip{"the hash function " + quote(name) + " is not supported"};
  }
  return static_cast<Prehash>(found - names.begin() + 1);
}

Message message_of(const Case& test) {
  if (const Json* external_mu = test.find("externalMu");
      external_mu != nullptr && external_mu->boolean()) {
    return {Message::Form::digest, test.at("mu").hex()};
  }
  if (!test.says("signatureInterface", "external")) {  // the first revision had no other
    return {Message::Form::internal, test.at("message").hex()};
  }
  return {
      Message::Form::external, test.at("message").hex(),
      test.find("context") != nullptr ? test.at("context").hex() : Bytes{},
      test.says("preHash", "preHash") ? prehash_named(test.at("hashAlg").string()) : Prehash::none};
}

const Algorithm* parameter_set(const Case& test, const Algorithm* algorithm,
                               std::string_view kind) {
  if (algorithm == nullptr || test.find("parameterSet") != nullptr) {
    const std::string& name = test.at("parameterSet").string();
    if (algorithm != nullptr && algorithm != find_algorithm(name)) {
      throw refusal(quote(name), algorithm->name, "leave --algorithm out");
    }
    algorithm = find_algorithm(name);
    if (algorithm == nullptr) {
      throw Skip{"the parameter set " + quote(name) + " is not supported"};
    }
  }
  if (algorithm->kind != kind) {
    throw refusal(algorithm->name, "a parameter set of the file's algorithm");
  }
  return algorithm;
}

checks::KnownAnswer kem_case(const Case& test, const std::string& mode,
                             const Algorithm* algorithm) {
  const auto seed = [&] {
    Bytes both = test.at("d").hex();
    append(both, test.at("z").hex());
    return both;
  };
  const auto if_given = [&](std::string_view member) {
    return test.find(member) != nullptr ? test.at(member).hex() : Bytes{};
  };
  if (mode == "keyGen") {
    return checks::KeyCase{algorithm, seed(), test.at("ek").hex(), test.at("dk").hex()};
  }
  if (mode != "encapDecap") {
    throw Skip{"the mode " + quote(mode) + " is not supported"};
  }
  const std::string& function = test.at("function").string();
  if (function == "encapsulation") {
    return checks::KemCase{algorithm,
                           test.at("ek").hex(),
                           if_given("dk"),
                           test.at("m").hex(),
                           {test.at("c").hex(), test.at("k").hex()}};
  }
  if (function == "decapsulation") {
    return checks::KemCase{algorithm,
                           if_given("ek"),
                           test.says("keyFormat", "seed") ? seed() : test.at("dk").hex(),
                           {},
                           {test.at("c").hex(), test.at("k").hex()}};
  }
  const bool secret = function == "decapsulationKeyCheck";
  if (secret || function == "encapsulationKeyCheck") {
    return checks::KeyCheckCase{algorithm, test.at(secret ? "dk" : "ek").hex(), secret,
                                test.at("testPassed").boolean()};
  }
  throw Skip{"the function " + quote(function) + " is not supported"};
}

checks::KnownAnswer signature_case(const Case& test, const std::string& mode,
                                   const Algorithm* algorithm) {
  if (mode == "keyGen") {
    return checks::KeyCase{algorithm, test.at("seed").hex(), test.at("pk").hex(),
                           test.at("sk").hex()};
  }
  if (mode == "sigGen") {
    return checks::SignCase{algorithm, test.at(test.find("sk") != nullptr ? "sk" : "seed").hex(),
                            message_of(test),
                            test.at("deterministic").boolean() ? Bytes{} : test.at("rnd").hex(),
                            test.at("signature").hex()};
  }
  if (mode == "sigVer") {
    return checks::VerifyCase{algorithm, test.at("pk").hex(), message_of(test),
                              test.at("signature").hex(), test.at("testPassed").boolean()};
  }
  throw Skip{"the mode " + quote(mode) + " is not supported"};
}

checks::KnownAnswer known_answer(const Json& set, const Case& test, const Algorithm* algorithm) {
  const std::string& name = set.at("algorithm").string();
  if (name == "ML-DSA") {
    return signature_case(test, set.at("mode").string(),
                          parameter_set(test, algorithm, "signature"));
  }
  if (name == "ML-KEM") {
    return kem_case(test, set.at("mode").string(), parameter_set(test, algorithm, "kem"));
  }
  if (algorithm != nullptr) {
    throw refusal(quote(name), algorithm->name, "leave --algorithm out");
  }
  for (const int bits : {128, 224, 256, 384, 512}) {
    const bool shake = (bits == 128 || bits == 256) && name == "SHAKE-" + std::to_string(bits);
    if (shake || (bits != 128 && name == "SHA3-" + std::to_string(bits))) {
      return hash_case(test, shake, bits);
    }
  }
  throw Skip{"the algorithm " + quote(name) + " is not supported"};
}

using CaseId = std::pair<std::uint64_t, std::uint64_t>;

std::string name_of(CaseId id) {
  return "tgId " + std::to_string(id.first) + " tcId " + std::to_string(id.second);
}

template <class F>
void each_case(const Json& set, F f) {
  for (const Json& group : set.at("testGroups").array()) {
    for (const Json& test : group.at("tests").array()) {
      f(CaseId{group.at("tgId").integer(), test.at("tcId").integer()}, group, test);
    }
  }
}

std::map<CaseId, const Json*> index_answers(const Json& set, const Json& expected) {
  for (const std::string_view member : {"algorithm", "mode"}) {
    const Json* ours = set.find(member);
    const Json* theirs = expected.find(member);
    if (ours != nullptr && theirs != nullptr && ours->string() != theirs->string()) {
      throw refusal("expected results for " + quote(theirs->string()), quote(ours->string()));
    }
  }
  std::map<CaseId, const Json*> answers;
  each_case(expected, [&](CaseId id, const Json& /*group*/, const Json& test) {
    if (!answers.emplace(id, &test).second) {
      throw refusal("two expected results for " + name_of(id), "one");
    }
  });
  return answers;
}

}  // namespace

std::vector<KatEntry> read_acvp(const Json& prompt, const Json* expected,
                                const Algorithm* algorithm) {
  const Json& set = vector_set(prompt);
  std::map<CaseId, const Json*> answers;
  if (expected != nullptr) {
    answers = index_answers(set, vector_set(*expected));
  }
  std::vector<KatEntry> entries;
  each_case(set, [&](CaseId id, const Json& group, const Json& test) {
    KatEntry& entry = entries.emplace_back(KatEntry{name_of(id), {}, {}});
    const auto answer = answers.extract(id);
    try {
      if (expected != nullptr && !answer) {
        throw Skip{"the expected results lack it"};
      }
      entry.known = known_answer(set, {group, test, answer ? answer.mapped() : nullptr}, algorithm);
    } catch (const Skip& skip) {
      entry.why_skipped = skip.reason;
    } catch (const FormatError& error) {
      throw FormatError(entry.name + ": " + error.what(), error.hint());
    }
  });
  for (const auto& unused : answers) {
    entries.push_back({name_of(unused.first), {}, "the prompt lacks it"});
  }
  return entries;
}

}  // namespace latcrypt::formats
