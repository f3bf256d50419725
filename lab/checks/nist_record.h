// What NIST's generator of known answers, PQCgenKAT, makes of a seed.
#pragma once

#include "lab/checks/replay.h"

namespace latcrypt::checks {

// How NTRU Prime asks the generator for an array of words.
enum class DrbgPattern : std::uint8_t { per_word, one_shot };

// A key pair, and then a signature on a message, its encryption, or an encapsulation.
struct NistRecord {
  KeyPair keys;
  Bytes signature{};
  Encapsulation encapsulation{};  // an encryption has only the ciphertext
};

NistRecord make_record(Replay& replay, const Algorithm& algorithm, ByteView seed,
                       const Message& message, DrbgPattern pattern);

// The key pair of a test seed, which is the scheme's own if it has one, and else that of a record.
// The outputs have the sizes of one row of Engine::generate.
std::size_t test_seed_size(const Algorithm& algorithm);
Status generate_from_test_seed(Engine& engine, const Algorithm& algorithm, ByteView seed,
                               std::span<std::uint8_t> public_key,
                               std::span<std::uint8_t> secret_key);

}  // namespace latcrypt::checks
