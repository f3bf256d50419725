// Single operations with their randomness given, on an engine's device. Each throws Error, with
// what went wrong, unless it succeeds. Keys go through both the prepared and the one-time path.
#pragma once

#include <cstdint>
#include <optional>

#include "lab/checks/drbg.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::checks {

void require(bool holds, const char* otherwise);

struct KeyPair {
  Bytes public_key;
  Bytes stored_key;
  Bytes expanded_key;
};

// Nothing, if the scheme would draw again.
std::optional<KeyPair> generate(Engine& engine, const Algorithm& algorithm, ByteView random);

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

// `random` is empty for deterministic signing.
Bytes sign(Engine& engine, const Algorithm& algorithm, ByteView secret_key, const Message& message,
           ByteView random);
bool verify(Engine& engine, const Algorithm& algorithm, ByteView public_key, const Message& message,
            ByteView signature);

struct Encapsulation {
  Bytes ciphertext;
  Bytes shared_secret;

  bool operator==(const Encapsulation&) const = default;
};

Encapsulation encapsulate(Engine& engine, const Algorithm& algorithm, ByteView public_key,
                          ByteView random);
Bytes decapsulate(Engine& engine, const Algorithm& algorithm, ByteView secret_key,
                  ByteView ciphertext);

Bytes encrypt(Engine& engine, const Algorithm& algorithm, ByteView public_key, ByteView message,
              ByteView random);
// Nothing, if the ciphertext is refused.
std::optional<Bytes> decrypt(Engine& engine, const Algorithm& algorithm, ByteView secret_key,
                             ByteView ciphertext);

// Whether a KEM's key passes its checks.
bool is_accepted(Engine& engine, const Algorithm& algorithm, ByteView key, bool secret);

}  // namespace latcrypt::checks
