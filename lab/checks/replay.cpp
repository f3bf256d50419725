#include "lab/checks/replay.h"

#include "core/batch/access.h"
#include "core/batch/dispatcher.h"
#include "core/batch/registry.h"
#include "core/primitives/sponge.h"

namespace latcrypt::checks {
namespace {

using detail::Access;
using detail::Request;

void run(Engine& engine, Request request, ByteView random) {
  if (!random.empty()) {
    request.columns.random = {random.data(), nullptr, 0, random.size()};
  }
  Access::dispatcher(engine).run(request);
}

void check_random(const Draws::Sizes& draws, ByteView random) {
  require(random.size() == Draws::total(draws), "the randomness has the wrong length");
}

// What operation(keys) gives, which must not depend on how the key is passed.
template <class Key, class Operation>
auto both_ways(const Key& key, Operation operation) {
  auto result = operation(Keys<Key>{.table = {&key, 1}});
  require(result == operation(Keys<Key>{.one_time = Rows::one(key.bytes())}),
          "a prepared and a one-time key disagree");
  return result;
}

// The batch's message column and mode. `digest` holds the column if it has to be computed.
template <class Batch>
void set_message(Batch& batch, const Message& message, const PublicKey& key, Bytes& digest) {
  batch.messages = Rows::one(message.bytes);
  batch.mode = {message.context, message.prehash};
  batch.digests = message.form != Message::Form::external;
  if (message.form == Message::Form::internal) {
    Sponge sponge = Sponge::shake(256);
    sponge.absorb(Access::data(key).binding());
    sponge.absorb(message.bytes);
    digest.resize(key.algorithm().digest_size);
    sponge.squeeze(digest);
    batch.messages = Rows::one(digest);
  }
}

}  // namespace

void require(bool holds, const char* otherwise) {
  if (!holds) {
    throw Error(otherwise);
  }
}

std::optional<KeyPair> generate(Engine& engine, const Algorithm& algorithm, ByteView random) {
  require(random.size() == Draws::total(scheme_of(algorithm).draws.generating),
          "the seed has the wrong length");
  KeyPair made{Bytes(algorithm.public_key_size), Bytes(algorithm.secret_key_size),
               Bytes(algorithm.expanded_key_size)};
  Result result;
  Request request =
      detail::generate_request(algorithm, made.public_key, made.stored_key, {&result, 1});
  request.columns.expanded_keys_out = {made.expanded_key.data(), made.expanded_key.size()};
  run(engine, request, random);
  return result.status == Status::ok ? std::optional(std::move(made)) : std::nullopt;
}

Bytes sign(Engine& engine, const Algorithm& algorithm, ByteView secret_key, const Message& message,
           ByteView random) {
  if (!random.empty() || !algorithm.has_signing_modes) {
    check_random(scheme_of(algorithm).draws.operating, random);
  }
  const SecretKey key(algorithm, secret_key);
  return both_ways(key, [&](const Keys<SecretKey>& keys) {
    SignBatch batch{.keys = keys};
    Bytes digest;
    set_message(batch, message, key.public_key(), digest);
    Bytes signature(algorithm.signature_size);
    Result result;
    run(engine, detail::sign_request(algorithm, batch, signature, {&result, 1}), random);
    require(result.status == Status::ok, "signing failed");
    signature.resize(result.size);
    return signature;
  });
}

bool verify(Engine& engine, const Algorithm& algorithm, ByteView public_key, const Message& message,
            ByteView signature) {
  const PublicKey key(algorithm, public_key);
  return both_ways(key, [&](const Keys<PublicKey>& keys) {
    VerifyBatch batch{.keys = keys, .signatures = Rows::one(signature)};
    Bytes digest;
    set_message(batch, message, key, digest);
    Result result;
    engine.verify(algorithm, batch, {&result, 1});
    require(result.status == Status::ok || result.status == Status::invalid, "verification failed");
    return result.status == Status::ok;
  });
}

Encapsulation encapsulate(Engine& engine, const Algorithm& algorithm, ByteView public_key,
                          ByteView random) {
  check_random(scheme_of(algorithm).draws.operating, random);
  return both_ways(PublicKey(algorithm, public_key), [&](const Keys<PublicKey>& keys) {
    Encapsulation made{Bytes(algorithm.ciphertext_size), Bytes(algorithm.shared_secret_size)};
    Result result;
    run(engine,
        detail::encapsulate_request(algorithm, keys, made.ciphertext, made.shared_secret,
                                    {&result, 1}),
        random);
    require(result.status == Status::ok, "encapsulation failed");
    return made;
  });
}

Bytes decapsulate(Engine& engine, const Algorithm& algorithm, ByteView secret_key,
                  ByteView ciphertext) {
  return both_ways(SecretKey(algorithm, secret_key), [&](const Keys<SecretKey>& keys) {
    Bytes secret(algorithm.shared_secret_size);
    Result result;
    engine.decapsulate(algorithm, keys, Rows::one(ciphertext), secret, {&result, 1});
    require(result.status == Status::ok, "decapsulation failed");
    return secret;
  });
}

Bytes encrypt(Engine& engine, const Algorithm& algorithm, ByteView public_key, ByteView message,
              ByteView random) {
  check_random(scheme_of(algorithm).draws.operating, random);
  return both_ways(PublicKey(algorithm, public_key), [&](const Keys<PublicKey>& keys) {
    Bytes ciphertext(algorithm.ciphertext_size);
    Result result;
    run(engine,
        detail::encrypt_request(algorithm, keys, Rows::one(message), ciphertext, {&result, 1}),
        random);
    require(result.status == Status::ok, "encryption failed");
    return ciphertext;
  });
}

std::optional<Bytes> decrypt(Engine& engine, const Algorithm& algorithm, ByteView secret_key,
                             ByteView ciphertext) {
  return both_ways(SecretKey(algorithm, secret_key), [&](const Keys<SecretKey>& keys) {
    Bytes message(algorithm.message_size);
    Result result;
    engine.decrypt(algorithm, keys, Rows::one(ciphertext), message, {&result, 1});
    require(result.status == Status::ok || result.status == Status::invalid, "decryption failed");
    message.resize(result.size);
    return result.status == Status::ok ? std::optional(message) : std::nullopt;
  });
}

bool is_accepted(Engine& engine, const Algorithm& algorithm, ByteView key, bool secret) {
  Bytes ciphertext(algorithm.ciphertext_size);
  Bytes shared_secret(algorithm.shared_secret_size);
  Result result;
  if (secret) {
    engine.decapsulate(algorithm, {.one_time = Rows::one(key)}, Rows::one(ciphertext),
                       shared_secret, {&result, 1});
  } else {
    engine.encapsulate(algorithm, {.one_time = Rows::one(key)}, ciphertext, shared_secret,
                       {&result, 1});
  }
  bool loads = true;
  try {
    const detail::KeyData loaded(scheme_of(algorithm), key, secret);
  } catch (const Error&) {
    loads = false;
  }
  require(loads == (result.status != Status::bad_key), "a prepared and a one-time key disagree");
  return loads;
}

}  // namespace latcrypt::checks
