#include "lab/checks/known_answer.h"

#include <sodium.h>

#include <algorithm>

#include "core/batch/access.h"
#include "core/batch/dispatcher.h"
#include "core/batch/registry.h"
#include "core/primitives/sponge.h"
#include "core/schemes/sha3/family.h"
#include "latcrypt/key_parts.h"

namespace latcrypt::checks {
namespace {

using detail::Access;
using detail::Request;

// The generator of one record, as its scheme draws from it.
class RecordStream {
 public:
  RecordStream(const Algorithm& algorithm, ByteView seed, DrbgPattern pattern)
      : algorithm_(algorithm), draws_(scheme_of(algorithm).draws), pattern_(pattern), drbg_(seed) {}

  KeyPair key_pair(Engine& engine) {
    constexpr int most_attempts = 64;
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
      const Drbg before = drbg_;
      if (auto made = generate(engine, algorithm_, draw(draws_.generating))) {
        return std::move(*made);
      }
      drbg_ = before;
      draw({draws_.generating[0]});
    }
    throw Error("key generation failed");
  }

  Bytes for_operation() { return draw(draws_.operating); }

 private:
  Bytes draw(const Draws::Sizes& sizes) {
    Bytes all;
    for (const std::size_t size : sizes) {
      const std::size_t piece =
          size == draws_.of_words && pattern_ == DrbgPattern::per_word ? 4 : size;
      for (std::size_t done = 0; done < size; done += piece) {
        const Bytes drawn = drbg_.draw(piece);
        all.insert(all.end(), drawn.begin(), drawn.end());
      }
    }
    return all;
  }

  const Algorithm& algorithm_;
  Draws draws_;
  DrbgPattern pattern_;
  Drbg drbg_;
};

void run(Engine& engine, const HashCase& known) {
  require(!known.digest.empty(), "the digest is empty");
  require(known.shake || known.digest.size() * 8 == static_cast<std::size_t>(known.bits),
          "the digest has the wrong length");
  Bytes digest(known.digest.size());
  Sponge sponge = known.shake ? Sponge::shake(known.bits) : Sponge::sha3(known.bits);
  sponge.absorb(known.message);
  sponge.squeeze(digest);
  require(digest == known.digest, "the digest differs");

  const Scheme scheme = sha3::scheme(known.shake, known.bits);
  std::fill(digest.begin(), digest.end(), 0);
  Result result;
  Request request;
  request.scheme = &scheme;
  request.count = 1;
  request.columns.op = Op::hash;
  request.columns.messages = {known.message.data(), nullptr, 0, known.message.size()};
  request.columns.digests_out = {digest.data(), digest.size()};
  request.columns.results = &result;
  Access::dispatcher(engine).run(request);
  require(result.status == Status::ok && digest == known.digest, "the batch's digest differs");
}

void run(Engine& engine, const KeyCase& known) {
  const std::optional<KeyPair> made = generate(engine, *known.algorithm, known.seed);
  require(made.has_value(), "key generation failed");
  require(made->public_key == known.public_key, "the public key differs");
  require(made->expanded_key == known.expanded_key, "the secret key differs");
}

void run(Engine& /*engine*/, const MatchingKeys& known) {
  const SecretKey key(*known.algorithm, known.secret_key);
  require(!known.public_key || std::ranges::equal(key.public_key().bytes(), *known.public_key),
          "the secret key has another public key");
  require(!known.expanded_key || std::ranges::equal(key.expanded(), *known.expanded_key),
          "the seed gives another secret key");
}

void run(Engine& engine, const SignCase& known) {
  require(sign(engine, *known.algorithm, known.secret_key, known.message, known.random) ==
              known.signature,
          "the signature differs");
}

void run(Engine& engine, const VerifyCase& known) {
  require(verify(engine, *known.algorithm, known.public_key, known.message, known.signature) ==
              known.valid,
          known.valid ? "a good signature was refused" : "a bad signature was not refused");
}

Bytes sha256(ByteView bytes) {
  Bytes digest(crypto_hash_sha256_BYTES);
  crypto_hash_sha256(digest.data(), bytes.data(), bytes.size());
  return digest;
}

void run(Engine& engine, const DigestedCase& known) {
  const std::optional<KeyPair> keys = generate(engine, *known.algorithm, known.seed);
  require(keys && sha256(keys->public_key) == known.public_key_digest, "the public key differs");
  const Message message{.bytes = known.message};
  const Bytes signature = sign(engine, *known.algorithm, known.seed, message, {});
  require(sha256(signature) == known.signature_digest, "the signature differs");
  require(known.public_key_size.value_or(keys->public_key.size()) == keys->public_key.size(),
          "the public key has another size");
  require(known.signature_size.value_or(signature.size()) == signature.size(),
          "the signature has another size");
  run(engine, VerifyCase{known.algorithm, keys->public_key, message, signature, true});
}

void run(Engine& engine, const DecryptCase& known) {
  require(decrypt(engine, *known.algorithm, known.secret_key, known.ciphertext) == known.message,
          known.message ? "the decrypted message differs" : "a bad ciphertext was not refused");
}

void run(Engine& engine, const DigestedEncryption& known) {
  const Algorithm& algorithm = *known.algorithm;
  const std::optional<KeyPair> keys = generate(engine, algorithm, known.seed);
  require(keys && sha256(keys->public_key) == known.public_key_digest, "the public key differs");
  require(sha256(own_part(algorithm, keys->stored_key)) == known.secret_key_digest,
          "the secret key differs");
  const Bytes ciphertext =
      encrypt(engine, algorithm, keys->public_key, known.message, known.random);
  require(sha256(ciphertext) == known.ciphertext_digest, "the ciphertext differs");
  run(engine, DecryptCase{&algorithm, keys->stored_key, ciphertext, known.message});
}

void compare(const Encapsulation& made, const Encapsulation& known) {
  require(made.ciphertext == known.ciphertext, "the ciphertext differs");
  require(made.shared_secret == known.shared_secret, "the shared secret differs");
}

void run(Engine& engine, const KemCase& known) {
  const Algorithm& algorithm = *known.algorithm;
  if (known.random) {
    compare(encapsulate(engine, algorithm, known.public_key, *known.random), known.encapsulation);
  }
  if (!known.random || !known.secret_key.empty()) {
    require(decapsulate(engine, algorithm, known.secret_key, known.encapsulation.ciphertext) ==
                known.encapsulation.shared_secret,
            "the decapsulated secret differs");
  }
}

void run(Engine& engine, const KeyCheckCase& known) {
  require(is_accepted(engine, *known.algorithm, known.key, known.secret) == known.valid,
          known.valid ? "a good key was refused" : "a bad key was not refused");
}

void run(Engine& engine, const RecordCase& known) {
  RecordCase made = known;
  complete(engine, made, DrbgPattern::per_word);
  if (made.public_key != known.public_key && scheme_of(*known.algorithm).draws.of_words != 0) {
    complete(engine, made, DrbgPattern::one_shot);
  }
  require(made.public_key == known.public_key, "the public key differs");
  require(made.expanded_key == known.expanded_key, "the secret key differs");
  if (known.algorithm->kind == "kem") {
    compare(made.encapsulation, known.encapsulation);
    run(engine,
        KemCase{known.algorithm, known.public_key, known.expanded_key, {}, known.encapsulation});
    return;
  }
  if (known.algorithm->kind == "encryption") {
    compare(made.encapsulation, known.encapsulation);
    run(engine, DecryptCase{known.algorithm, known.expanded_key, known.encapsulation.ciphertext,
                            known.message});
    return;
  }
  // A signer that pads starts again if its signature is too long, which ours need not.
  if (!known.padded || made.signature.size() <= known.signature.size()) {
    made.signature.resize(known.padded ? known.signature.size() : made.signature.size());
    require(made.signature == known.signature, "the signature differs");
  }
  const Message message{.bytes = known.message};
  run(engine, VerifyCase{known.algorithm, known.public_key, message, known.signature, true});
}

}  // namespace

std::size_t test_seed_size(const Algorithm& algorithm) {
  return scheme_of(algorithm).has_standard_seed ? algorithm.seed_size : Drbg::seed_size;
}

Status generate_from_test_seed(Engine& engine, const Algorithm& algorithm, ByteView seed,
                               std::span<std::uint8_t> public_key,
                               std::span<std::uint8_t> secret_key) {
  require(seed.size() == test_seed_size(algorithm), "the seed has the wrong length");
  const std::optional<KeyPair> made =
      scheme_of(algorithm).has_standard_seed
          ? generate(engine, algorithm, seed)
          : RecordStream(algorithm, seed, DrbgPattern::per_word).key_pair(engine);
  if (!made) {
    return Status::failed;
  }
  std::ranges::copy(made->public_key, public_key.begin());
  std::ranges::copy(made->stored_key, secret_key.begin());
  return Status::ok;
}

void complete(Engine& engine, RecordCase& record, DrbgPattern pattern) {
  const Algorithm& algorithm = *record.algorithm;
  RecordStream stream(algorithm, record.seed, pattern);
  KeyPair keys = stream.key_pair(engine);
  if (algorithm.kind == "kem") {
    record.encapsulation = encapsulate(engine, algorithm, keys.public_key, stream.for_operation());
  } else if (algorithm.kind == "encryption") {
    record.encapsulation.ciphertext =
        encrypt(engine, algorithm, keys.public_key, record.message, stream.for_operation());
  } else {
    record.signature = sign(engine, algorithm, keys.expanded_key, {.bytes = record.message},
                            stream.for_operation());
  }
  record.public_key = std::move(keys.public_key);
  record.expanded_key = std::move(keys.expanded_key);
}

std::string check(Engine& engine, const KnownAnswer& known) {
  try {
    std::visit([&](const auto& one) { run(engine, one); }, known);
  } catch (const DeviceError&) {
    throw;
  } catch (const Error& wrong) {
    return wrong.what();
  }
  return {};
}

}  // namespace latcrypt::checks
