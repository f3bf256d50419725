#include "lab/checks/nist_record.h"

#include <algorithm>

#include "core/batch/registry.h"

namespace latcrypt::checks {
namespace {

// The randomness of key generation, after so many attempts have failed, and of what follows it.
std::array<Bytes, 3> record_draws(const Draws& draws, ByteView seed, DrbgPattern pattern,
                                  int failures) {
  Drbg drbg(seed);
  const auto draw = [&](const Draws::Sizes& sizes) {
    Bytes all;
    for (const std::size_t size : sizes) {
      const std::size_t piece =
          size == draws.of_words && pattern == DrbgPattern::per_word ? 4 : size;
      for (std::size_t done = 0; done < size; done += piece) {
        const Bytes drawn = drbg.draw(piece);
        all.insert(all.end(), drawn.begin(), drawn.end());
      }
    }
    return all;
  };
  for (int i = 0; i < failures; ++i) {
    draw({draws.generating[0]});
  }
  return {draw(draws.generating), draw(draws.operating)};
}

// Also gives the randomness of the operation.
std::pair<KeyPair, Bytes> record_keys(Replay& replay, const Algorithm& algorithm, ByteView seed,
                                      DrbgPattern pattern) {
  constexpr int most_attempts = 64;
  for (int failures = 0; failures < most_attempts; ++failures) {
    const auto& drawn = replay.once(
        [&] { return record_draws(scheme_of(algorithm).draws, seed, pattern, failures); });
    if (auto made = replay.generate(algorithm, drawn[0])) {
      return {std::move(*made), drawn[1]};
    }
  }
  throw Error("key generation failed");
}

}  // namespace

NistRecord make_record(Replay& replay, const Algorithm& algorithm, ByteView seed,
                       const Message& message, DrbgPattern pattern) {
  const auto [keys, random] = record_keys(replay, algorithm, seed, pattern);
  NistRecord record{keys};
  if (algorithm.kind == "kem") {
    record.encapsulation = replay.encapsulate(algorithm, keys.public_key, random);
  } else if (algorithm.kind == "encryption") {
    record.encapsulation.ciphertext =
        replay.encrypt(algorithm, keys.public_key, message.bytes, random);
  } else {
    record.signature = replay.sign(algorithm, keys.expanded_key, message, random);
  }
  return record;
}

std::size_t test_seed_size(const Algorithm& algorithm) {
  return scheme_of(algorithm).has_standard_seed ? algorithm.seed_size : Drbg::seed_size;
}

Status generate_from_test_seed(Engine& engine, const Algorithm& algorithm, ByteView seed,
                               std::span<std::uint8_t> public_key,
                               std::span<std::uint8_t> secret_key) {
  require(seed.size() == test_seed_size(algorithm), "the seed has the wrong length");
  std::optional<KeyPair> made;
  run_alone(engine, [&](Replay& replay) {
    made = scheme_of(algorithm).has_standard_seed
               ? replay.generate(algorithm, seed)
               : record_keys(replay, algorithm, seed, DrbgPattern::per_word).first;
  });
  if (!made) {
    return Status::failed;
  }
  std::ranges::copy(made->public_key, public_key.begin());
  std::ranges::copy(made->stored_key, secret_key.begin());
  return Status::ok;
}

}  // namespace latcrypt::checks
