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

inline Bytes random_certificate(std::mt19937& random, bool is_ca = false) {
  const Algorithm& algorithm = *find_algorithm("ml-dsa-44");
  const Bytes key = random_bytes(random, 40 + random() % 200);
  const tools::Draft draft{random(), "CA", "a.example", key, is_ca, is_ca ? "example" : ""};
  return copy_of<Bytes>(tools::write_certificate(algorithm,
                                                 tools::write_signed_part(algorithm, draft),
                                                 random_bytes(random, 64 + random() % 900)));
}

}  // namespace latcrypt::formats
