// Known answers, whatever file they came from, and the running of them on a chosen device.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "core/checks/drbg.h"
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

struct Message {
  enum class Form : std::uint8_t {
    external,  // as a user gives it, with a context and perhaps pre-hashing
    internal,  // FIPS 204's M', which has those applied
    digest,
  };

  Form form = Form::external;
  Bytes bytes;
  Bytes context{};
  Prehash prehash = Prehash::none;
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

// A record of NIST's generator: its seed gives a key pair, and then a signature on its message.
struct RecordCase {
  const Algorithm* algorithm;
  Bytes seed;
  Bytes message;
  Bytes public_key{};
  Bytes expanded_key{};
  Bytes signature{};
  bool signs_alike = true;  // else the signature is in a form that we verify but do not write
};

using KnownAnswer = std::variant<HashCase, KeyCase, SignCase, VerifyCase, RecordCase>;

// What came out wrong, or nothing if the case passes. Keys go through both the prepared and the
// one-time path. Throws DeviceError.
std::string check(Engine& engine, const KnownAnswer& known);

// The key pair of a test seed, which is the scheme's own if it has one, and else that of a record.
// The outputs have the sizes of one row of Engine::generate.
std::size_t test_seed_size(const Algorithm& algorithm);
Status generate_from_test_seed(Engine& engine, const Algorithm& algorithm, ByteView seed,
                               std::span<std::uint8_t> public_key,
                               std::span<std::uint8_t> secret_key);

// Fills in the record's keys and signature.
void complete(Engine& engine, RecordCase& record);

}  // namespace latcrypt::checks
