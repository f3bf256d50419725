// Records of ML-DSA and ML-KEM that spell out their inputs, as post-quantum-cryptography/KAT,
// Bouncy Castle, BoringSSL and OpenSSL publish them.
#include "core/primitives/prehash.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "lab/kat/record_layouts.h"
#include "lab/kat/signed_message.h"

namespace latcrypt::lab {
namespace {

using checks::Message;
using checks::Replay;
using formats::Bytes;
using formats::refusal;

// Whichever forms of one key a record has.
struct RecordKeys {
  const Algorithm* set;
  std::optional<Bytes> seed;
  std::optional<HexField> public_key;
  std::optional<HexField> secret_key;
  std::optional<std::uint64_t> category;

  RecordKeys(Record& record, const Algorithm& algorithm, std::optional<Bytes> own_seed)
      : set(&algorithm),
        seed(std::move(own_seed)),
        public_key(record.take_hex(field_names::public_key)),
        secret_key(record.take_hex(field_names::secret_key)),
        category(record.take_number({"Security-Category"})) {
    if (!seed && !public_key && !secret_key) {
      throw refusal("no field for a key or its seed", "a whole record");
    }
  }

  [[nodiscard]] bool has_secret() const { return seed || secret_key; }

  // Holds them to each other, and gives the two halves as far as they are known.
  checks::KeyPair check(Replay& replay) const {
    const std::string_view name = set->name;
    if (category && *category != (name.ends_with("512")                           ? 1U
                                  : name.ends_with("44")                          ? 2U
                                  : name.ends_with("65") || name.ends_with("768") ? 3U
                                                                                  : 5U)) {
      fail_field("Security-Category");
    }
    checks::KeyPair keys{
        public_key ? public_key->bytes : Bytes(), {}, secret_key ? secret_key->bytes : Bytes()};
    if (seed) {
      keys = replay.generate(*set, *seed).value_or(checks::KeyPair{});
    } else if (secret_key && public_key) {
      keys.public_key =
          replay.once([&] { return std::array<Bytes, 3>{public_key_of(*set, *secret_key)}; })[0];
    }
    for (const auto& [field, made] :
         {std::pair{&public_key, &keys.public_key}, {&secret_key, &keys.expanded_key}}) {
      if (*field) {
        expect_field((*field)->name, *made, (*field)->bytes);
      }
    }
    return keys;
  }

  // A record of keys alone must have one to compare.
  [[nodiscard]] checks::Check check_alone() const {
    if (!seed || (!public_key && !secret_key)) {
      throw refusal("only a seed or only keys", "a whole record");
    }
    return [keys = *this](Replay& replay) { keys.check(replay); };
  }

  static Bytes public_key_of(const Algorithm& set, const HexField& secret) try {
    return formats::copy_of<Bytes>(SecretKey(set, secret.bytes).public_key().bytes());
  } catch (const Error& error) {
    throw Error(formats::quote(secret.name) + ": " + error.what());
  }
};

std::optional<bool> take_truth(Record& record, std::string_view field, FieldNames yes,
                               FieldNames no) {
  const auto text = record.take({field});
  if (text && !is_among(*text, yes) && !is_among(*text, no)) {
    throw refusal(formats::quote(*text) + " in " + formats::quote(field),
                  std::string(*yes.begin()).append(" or ").append(*no.begin()));
  }
  return text ? std::optional(is_among(*text, yes)) : std::nullopt;
}

std::optional<bool> take_flag(Record& record, std::string_view field) {
  return take_truth(record, field, {"true", "True", "1"}, {"false", "False", "0"});
}

// Sets the form and the context.
Message take_message(Record& record, const Algorithm& set, const Given& given, Bytes bytes) {
  Message message{.bytes = std::move(bytes)};
  std::optional<Interface> stated;
  bool has_context = false;
  if (const auto word = record.peek({"context"});
      word == "none" || word == "zero_length") {  // Bouncy Castle's
    record.take({"context"});
    has_context = word == "zero_length";
    stated = has_context ? Interface::pure : Interface::internal;
  } else if (const auto context = record.take_hex({"ctx", "context", "hexcontext-string"})) {
    message.context = context->bytes;
    has_context = true;
    if (record.has({"sm"}) && context->name == "context") {
      stated = Interface::pure;
    }
  }
  if (record.has({"message_prime"})) {
    stated = Interface::prehash;
  } else if (record.has({"Sign-Message", "Verify-Message-Public"})) {
    stated = take_flag(record, "message-encoding").value_or(true) ? Interface::pure
                                                                  : Interface::internal;
    if (take_flag(record, "mu").value_or(false)) {
      message.form = Message::Form::digest;
      return has_context && !message.context.empty() ? throw refusal("a context beside mu", "none")
                                                     : message;
    }
  } else if (record.has({"revision"}) && !has_context) {
    stated = Interface::internal;  // ACVP's first sets, as Bouncy Castle flattens them
  }
  if (stated && given.interface && stated != given.interface) {
    throw refusal("a record of another interface", "that of --interface", "leave --interface out");
  }
  if (!stated && !given.interface) {
    throw refusal("a record that does not say how it was signed", "--interface",
                  has_context ? "give --interface pure or prehash"
                              : "give --interface internal, pure or prehash");
  }
  const Interface interface = stated ? *stated : *given.interface;
  if (interface == Interface::internal && !message.context.empty()) {
    throw refusal("a context", "none for --interface internal");
  }
  message.form =
      interface == Interface::internal ? Message::Form::internal : Message::Form::external;
  if (interface == Interface::prehash) {
    // Each publisher has its own habit.
    const Prehash by_level = set.name.ends_with("44")   ? Prehash::sha256
                             : set.name.ends_with("65") ? Prehash::sha384
                                                        : Prehash::sha512;
    message.prehash = given.prehash != Prehash::none ? given.prehash
                      : stated                       ? Prehash::sha512
                      : record.has({"xi"})
                          ? by_level
                          : throw refusal("a record that names no hash", "--prehash");
  }
  return message;
}

struct SignatureRecord {
  RecordKeys keys;
  Message message;
  HexField signature;
  Bytes random{};
  std::optional<bool> verdict{};  // if it is only to be verified
  std::optional<SignedMessage> joined{};
  std::optional<HexField> hash{};
  std::optional<HexField> encoded{};

  void operator()(Replay& replay) const {
    const Algorithm& set = *keys.set;
    const checks::KeyPair made = keys.check(replay);
    if (hash || encoded) {
      const Bytes whole = encoded_message(message);
      expect_field(hash.value().name,
                   ByteView(whole).subspan(2 + message.context.size() + Prehasher::oid_size),
                   hash->bytes);
      expect_field(encoded.value().name, whole, encoded->bytes);
    }
    const Bytes bare =
        joined ? joined->signature(set, signature.bytes, message.bytes) : signature.bytes;
    if (!verdict) {
      expect_field(signature.name, replay.sign(set, made.expanded_key, message, random), bare);
    }
    if (!made.public_key.empty()) {
      checks::require(replay.verify(set, made.public_key, message, bare) == verdict.value_or(true),
                      verdict.value_or(true) ? "a good signature was refused"
                                             : "a bad signature was not refused");
    }
  }
};

}  // namespace

checks::Check read_signature_record(Record& record, const Algorithm& algorithm,
                                    const Given& given) {
  if (record.has({"xi"})) {
    record.take({"seed"});  // which the other inputs were drawn from
  }
  const auto seed =
      record.has({"xi"}) ? record.take_hex({"xi"}) : record.take_hex({"seed", "hexseed"});
  const RecordKeys keys(record, algorithm, seed ? std::optional(seed->bytes) : std::nullopt);
  if (!record.has({"msg", "message", "Input", "signature", "sm", "Output"})) {
    return keys.check_alone();
  }
  SignatureRecord read{
      keys, take_message(record, algorithm, given, record.hex({"msg", "message", "Input"}).bytes),
      record.hex({"sm", "signature", "Output"})};
  if (read.signature.name == "sm") {
    read.joined = {record.number({"mlen"}), record.number({"smlen"}), !record.has({"xi"})};
    // Bouncy Castle's is that of M'.
    if (record.has({"context"}) &&
        read.joined->message_size == encoded_message(read.message).size()) {
      read.joined->message_size = read.message.bytes.size();
    }
  }
  if (read.message.prehash != Prehash::none && record.has({"message_prime"})) {
    read.hash = record.hex({"message_hash"});
    read.encoded = record.hex({"message_prime"});
  }
  read.verdict = record.has({"Verify-Message-Public"})
                     ? take_truth(record, "Result", {"SUCCESS"}, {"VERIFY_ERROR"}).value_or(true)
                     : take_flag(record, "testPassed");
  if (read.verdict ? !keys.public_key : !keys.has_secret()) {
    throw refusal(read.verdict ? "no public key" : "no secret key, and no \"testPassed\"",
                  "a whole record");
  }
  if (!read.verdict) {
    const auto random = record.take_hex({"rng", "rnd", "hextest-entropy"});
    // OpenSSL sets both, and then the entropy wins.
    const bool deterministic = take_flag(record, "deterministic").value_or(!random);
    if (random ? random->bytes.empty() || (deterministic && random->name != "hextest-entropy")
               : !deterministic) {
      throw refusal("randomness that does not go with \"deterministic\"", "a whole record");
    }
    read.random = random ? random->bytes : Bytes();
  }
  return read;
}

checks::Check read_kem_record(Record& record, const Algorithm& algorithm) {
  constexpr std::size_t part = 32;
  std::optional<Bytes> seed;
  std::optional<HexField> random = record.take_hex({"m", "msg", "entropy", "Entropy"});
  if (record.has({"d"})) {
    record.take({"seed"});  // which the other inputs were drawn from
    formats::append(seed.emplace(record.hex({"d"}).bytes), record.hex({"z"}).bytes);
  } else if (const auto all = random ? std::nullopt : record.take_hex({"random"})) {  // d, z and m
    const ByteView first = ByteView(all->bytes).first(std::min(all->bytes.size(), 2 * part));
    seed = formats::copy_of<Bytes>(first);
    random = {all->name, formats::copy_of<Bytes>(ByteView(all->bytes).subspan(first.size()))};
  } else if (const auto whole = record.take_hex({"seed", "hexseed"})) {
    seed = whole->bytes;
  }
  const RecordKeys keys(record, algorithm, seed);
  if (!random && !record.has(field_names::ciphertext) && !record.has(field_names::shared_secret) &&
      !record.has({"Input", "Output"})) {
    return keys.check_alone();
  }
  if (!random && record.has({"pk"}) &&
      record.has({"ct"})) {  // as the generator names a whole exchange
    throw refusal("no field \"seed\", and no other randomness", "a whole record");
  }
  if (random ? !keys.seed && !keys.public_key : !keys.has_secret()) {
    throw refusal(random ? "no public key" : "no secret key, and no randomness", "a whole record");
  }
  const HexField ciphertext =
      record.has({"Input"}) ? record.hex({"Input"}) : record.hex(field_names::ciphertext);
  const HexField secret =
      record.has({"Output"}) ? record.hex({"Output"}) : record.hex(field_names::shared_secret);
  const auto passes = record.has({"Kem"})
                          ? take_truth(record, "Result", {"SUCCESS"},
                                       {"TEST_PARSE_PUBLIC_KEY_ERROR",
                                        "TEST_PARSE_PRIVATE_KEY_ERROR", "TEST_DECAPSULATE_ERROR"})
                          : take_truth(record, "result", {"pass"}, {"fail"});
  if (!passes.value_or(true)) {
    return [=](Replay& replay) {
      const bool usable =
          random
              ? replay.is_accepted(*keys.set, keys.public_key.value_or(HexField{}).bytes, false)
              : replay.is_accepted(*keys.set, keys.secret_key.value_or(HexField{}).bytes, true) &&
                    ciphertext.bytes.size() == keys.set->ciphertext_size;
      checks::require(!usable, "a bad key or ciphertext was not refused");
    };
  }
  const auto altered = keys.has_secret() ? record.take_hex({"ct_n"}) : std::nullopt;
  const auto rejection = altered ? std::optional(record.hex({"ss_n"})) : std::nullopt;
  return [=](Replay& replay) {
    const checks::KeyPair made = keys.check(replay);
    if (random) {
      const checks::Encapsulation sent =
          replay.encapsulate(*keys.set, made.public_key, random->bytes);
      expect_field(ciphertext.name, sent.ciphertext, ciphertext.bytes);
      expect_field(secret.name, sent.shared_secret, secret.bytes);
    }
    if (keys.has_secret()) {
      expect_field(secret.name, replay.decapsulate(*keys.set, made.expanded_key, ciphertext.bytes),
                   secret.bytes);
    }
    if (altered) {
      expect_field(rejection->name,
                   replay.decapsulate(*keys.set, made.expanded_key, altered->bytes),
                   rejection->bytes);
    }
  };
}

}  // namespace latcrypt::lab
