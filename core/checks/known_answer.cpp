#include "core/checks/known_answer.h"

#include <algorithm>

#include "core/batch/access.h"
#include "core/batch/dispatcher.h"
#include "core/batch/registry.h"
#include "core/primitives/sponge.h"
#include "core/schemes/sha3/family.h"

namespace latcrypt::checks {
namespace {

using detail::Access;
using detail::Dispatcher;
using detail::Request;

void require(bool holds, const char* otherwise) {
  if (!holds) {
    throw Error(otherwise);
  }
}

Column shared_row(ByteView bytes) { return {bytes.data(), nullptr, 0, bytes.size()}; }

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

KeyCase generate(Dispatcher& dispatcher, const Algorithm& algorithm, const Bytes& seed) {
  require(seed.size() == algorithm.seed_size, "the seed has the wrong length");
  KeyCase made{&algorithm, seed, Bytes(algorithm.public_key_size),
               Bytes(algorithm.expanded_key_size)};
  Bytes stored(algorithm.secret_key_size);
  Result result;
  Request request = detail::generate_request(algorithm, made.public_key, stored, {&result, 1});
  request.columns.random = shared_row(seed);
  request.columns.expanded_keys_out = {made.expanded_key.data(), made.expanded_key.size()};
  dispatcher.run(request);
  require(result.status == Status::ok, "key generation failed");
  return made;
}

Bytes sign(Dispatcher& dispatcher, const SignCase& known) {
  const Algorithm& algorithm = *known.algorithm;
  std::size_t random_size = 0;
  for (const std::size_t draw : scheme_of(algorithm).signing_draws) {
    random_size += draw;
  }
  require(
      known.random.size() == random_size || (known.random.empty() && algorithm.has_signing_modes),
      "the randomness has the wrong length");
  const SecretKey key(algorithm, known.secret_key);
  const auto sign_with = [&](const Keys<SecretKey>& keys) {
    SignBatch batch{.keys = keys};
    Bytes digest;
    set_message(batch, known.message, key.public_key(), digest);
    Bytes signature(algorithm.signature_size);
    Result result;
    Request request = detail::sign_request(algorithm, batch, signature, {&result, 1});
    request.columns.random = known.random.empty() ? Column{} : shared_row(known.random);
    dispatcher.run(request);
    require(result.status == Status::ok, "signing failed");
    signature.resize(result.size);
    return signature;
  };
  Bytes signature = sign_with({.table = {&key, 1}});
  require(signature == sign_with({.one_time = Rows::one(known.secret_key)}),
          "a prepared and a one-time key sign differently");
  return signature;
}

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
  request.columns.messages = shared_row(known.message);
  request.columns.digests_out = {digest.data(), digest.size()};
  request.columns.results = &result;
  Access::dispatcher(engine).run(request);
  require(result.status == Status::ok && digest == known.digest, "the batch's digest differs");
}

void run(Engine& engine, const KeyCase& known) {
  const KeyCase made = generate(Access::dispatcher(engine), *known.algorithm, known.seed);
  require(made.public_key == known.public_key, "the public key differs");
  require(made.expanded_key == known.expanded_key, "the secret key differs");
}

void run(Engine& engine, const SignCase& known) {
  require(sign(Access::dispatcher(engine), known) == known.signature, "the signature differs");
}

void run(Engine& engine, const VerifyCase& known) {
  const PublicKey key(*known.algorithm, known.public_key);
  for (const Keys<PublicKey>& keys : {Keys<PublicKey>{.table = {&key, 1}},
                                      Keys<PublicKey>{.one_time = Rows::one(known.public_key)}}) {
    VerifyBatch batch{.keys = keys, .signatures = Rows::one(known.signature)};
    Bytes digest;
    set_message(batch, known.message, key, digest);
    Result result;
    engine.verify(*known.algorithm, batch, {&result, 1});
    require(result.status == (known.valid ? Status::ok : Status::invalid),
            known.valid ? "a good signature was refused" : "a bad signature was not refused");
  }
}

void run(Engine& engine, const RecordCase& known) {
  RecordCase made = known;
  complete(engine, made);
  require(made.public_key == known.public_key, "the public key differs");
  require(made.expanded_key == known.expanded_key, "the secret key differs");
  require(made.signature == known.signature || !known.signs_alike, "the signature differs");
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
  const bool standard = scheme_of(algorithm).has_standard_seed;
  const Bytes drawn = standard ? Bytes{} : Drbg(seed).draw(algorithm.seed_size);
  Result result;
  Request request = detail::generate_request(algorithm, public_key, secret_key, {&result, 1});
  request.columns.random = shared_row(standard ? seed : drawn);
  Access::dispatcher(engine).run(request);
  return result.status;
}

void complete(Engine& engine, RecordCase& record) {
  const Algorithm& algorithm = *record.algorithm;
  Dispatcher& dispatcher = Access::dispatcher(engine);
  Drbg drbg(record.seed);
  KeyCase keys = generate(dispatcher, algorithm, drbg.draw(algorithm.seed_size));
  SignCase signing{&algorithm, keys.expanded_key, {.bytes = record.message}, {}, {}};
  for (const std::size_t size : scheme_of(algorithm).signing_draws) {
    const Bytes draw = drbg.draw(size);
    signing.random.insert(signing.random.end(), draw.begin(), draw.end());
  }
  record.signature = sign(dispatcher, signing);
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
