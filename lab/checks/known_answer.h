// Known answers, whatever file they came from, and the running of them on a chosen device.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "lab/checks/replay.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::checks {

struct HashCase {
  bool shake;
  int bits;  // the number in the function's name
  Bytes message;
  Bytes digest;
};

struct KeyCase {
  const Algorithm* algorithm;
  Bytes seed;
  Bytes public_key;
  Bytes expanded_key;
};

// Forms of one key that must belong together.
struct MatchingKeys {
  const Algorithm* algorithm;
  Bytes secret_key;
  std::optional<Bytes> public_key;
  std::optional<Bytes> expanded_key;
};

struct SignCase {
  const Algorithm* algorithm;
  Bytes secret_key;
  Message message;
  Bytes random;  // empty for deterministic signing
  Bytes signature;
};

struct VerifyCase {
  const Algorithm* algorithm;
  Bytes public_key;
  Message message;
  Bytes signature;
  bool valid;
};

// Without randomness, the case is one of decapsulation only. Without a secret key, it is one of
// encapsulation only.
struct KemCase {
  const Algorithm* algorithm;
  Bytes public_key;
  Bytes secret_key;
  std::optional<Bytes> random;
  Encapsulation encapsulation;
};

// A deterministic signature, known by SHA-256 digests.
struct DigestedCase {
  const Algorithm* algorithm;
  Bytes seed;
  Bytes message;
  Bytes public_key_digest;
  Bytes signature_digest;
  std::optional<std::uint64_t> public_key_size;
  std::optional<std::uint64_t> signature_size;
};

// An encryption, known in the same way. Its secret key's digest is of the own part.
struct DigestedEncryption {
  const Algorithm* algorithm;
  Bytes seed;
  Bytes message;
  Bytes random;
  Bytes public_key_digest;
  Bytes secret_key_digest;
  Bytes ciphertext_digest;
};

// Without a message, the ciphertext must be refused.
struct DecryptCase {
  const Algorithm* algorithm;
  Bytes secret_key;
  Bytes ciphertext;
  std::optional<Bytes> message;
};

struct KeyCheckCase {
  const Algorithm* algorithm;
  Bytes key;
  bool secret;
  bool valid;
};

// How NTRU Prime asks the generator for an array of words.
enum class DrbgPattern : std::uint8_t { per_word, one_shot };

// A record of NIST's generator: its seed gives a key pair, and then a signature on its message, its
// encryption, or an encapsulation.
struct RecordCase {
  const Algorithm* algorithm;
  Bytes seed;
  Bytes message{};
  Bytes public_key{};
  Bytes expanded_key{};
  Bytes signature{};
  bool padded = false;            // the signature is filled with zeros to a fixed size
  Encapsulation encapsulation{};  // an encryption has only the ciphertext
};

using KnownAnswer =
    std::variant<HashCase, KeyCase, SignCase, VerifyCase, DigestedCase, KemCase, DigestedEncryption,
                 DecryptCase, KeyCheckCase, RecordCase, MatchingKeys>;

// What came out wrong, or nothing if the case passes. Throws DeviceError.
std::string check(Engine& engine, const KnownAnswer& known);

// The key pair of a test seed, which is the scheme's own if it has one, and else that of a record.
// The outputs have the sizes of one row of Engine::generate.
std::size_t test_seed_size(const Algorithm& algorithm);
Status generate_from_test_seed(Engine& engine, const Algorithm& algorithm, ByteView seed,
                               std::span<std::uint8_t> public_key,
                               std::span<std::uint8_t> secret_key);

// Fills in the record's keys, and its signature or ciphertext.
void complete(Engine& engine, RecordCase& record, DrbgPattern pattern);

}  // namespace latcrypt::checks
