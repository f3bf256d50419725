// Certificates whose keys and signatures are random bytes, for tests of the readers.
#pragma once

#include <random>

#include "lab/tools/test_certificate.h"

namespace latcrypt::formats {

inline Bytes random_bytes(std::mt19937& random, std::size_t size) {
  Bytes bytes(size);
  std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
  return bytes;
}

// With any bytes in the place of an ML-DSA-44 key and signature.
inline Bytes certificate_around(tools::Draft draft, ByteView key, ByteView signature) {
  const Algorithm& algorithm = *find_algorithm("ml-dsa-44");
  const SecretBytes identifier = tools::identifier_of(algorithm);
  const SecretBytes spki = write_spki({{&algorithm}, key});
  draft.spki = spki;
  return copy_of<Bytes>(
      tools::write_certificate(identifier, tools::write_signed_part(identifier, draft), signature));
}

inline Bytes random_certificate(std::mt19937& random, bool is_ca = false) {
  const Bytes key = random_bytes(random, 40 + random() % 200);
  const tools::Draft draft{random(), "CA", "a.example", {}, is_ca, is_ca ? "example" : ""};
  return certificate_around(draft, key, random_bytes(random, 64 + random() % 900));
}

}  // namespace latcrypt::formats
