#include <algorithm>
#include <atomic>
#include <string>

#include "core/batch/host.h"
#include "core/batch/key_data.h"
#include "core/batch/registry.h"
#include "core/primitives/ct.h"
#include "latcrypt/composite.h"
#include "latcrypt/key_parts.h"

namespace latcrypt {
namespace detail {
namespace {

std::atomic<std::size_t> prepared_bytes{0};

bool reserve(std::size_t bytes) {
  if (prepared_bytes.fetch_add(bytes) + bytes <= prepared_key_budget) {
    return true;
  }
  prepared_bytes -= bytes;
  return false;
}

Task key_task(Op op, ByteView encoded, SecretBytes& prepared, Result& result) {
  Task task;
  task.op = op;
  task.count = 1;
  task.key_count = 1;
  task.encoded_keys = {encoded.data(), nullptr, 0, encoded.size()};
  task.prepared_keys_out = {prepared.data(), prepared.size()};
  task.results = &result;
  return task;
}

[[noreturn]] void wrong_size(const Algorithm& algorithm, const char* what, std::size_t found,
                             const std::string& wanted) {
  throw Error("found " + std::to_string(found) + " bytes, wanted " + wanted + " for the " + what +
              " of " + std::string(algorithm.name));
}

bool size_fits(const Algorithm& algorithm, std::size_t size, std::size_t stated) {
  return size == stated || (algorithm.is_composite && size < stated);
}

}  // namespace

KeyData::KeyData(const Scheme& scheme, ByteView encoded, bool secret)
    : scheme_(scheme), encoded_(encoded.begin(), encoded.end()) {
  if (secret) {
    load_secret();
  } else {
    load_public();
  }
}

KeyData::~KeyData() { prepared_bytes -= prepared_.size(); }

// A signing key's public half is expanded on first use, since many are only read, compared or
// written. Checking any other expands it.
void KeyData::load_public() {
  const Algorithm& algorithm = scheme_.algorithm;
  if (!size_fits(algorithm, encoded_.size(), algorithm.public_key_size)) {
    wrong_size(algorithm, "public key", encoded_.size(), std::to_string(algorithm.public_key_size));
  }
  if (scheme_.digest.bind_key != nullptr) {
    binding_ = scheme_.digest.bind_key(encoded_);
    return;
  }
  SecretBytes prepared(scheme_.prepared_public_size);
  Result result;
  run_on_host(scheme_, best_cpu_target(), key_task(Op::prepare_public, encoded_, prepared, result));
  if (result.status != Status::ok) {
    throw Error("the " + std::string(algorithm.name) + " public key is malformed: " +
                (algorithm.is_composite
                     ? "its classical half is not one of that combination"
                     : "a header, a coefficient or a spare bit is out of range"));
  }
  keep(std::move(prepared));
}

// Checking a secret key expands it.
void KeyData::load_secret() {
  const Algorithm& algorithm = scheme_.algorithm;
  if (!size_fits(algorithm, encoded_.size(), algorithm.secret_key_size) &&
      encoded_.size() != algorithm.expanded_key_size) {
    std::string wanted = std::to_string(algorithm.secret_key_size);
    if (algorithm.expanded_key_size != algorithm.secret_key_size) {
      wanted.append(" or ").append(std::to_string(algorithm.expanded_key_size));
    }
    wrong_size(algorithm, "secret key", encoded_.size(), wanted);
  }
  SecretBytes prepared(scheme_.prepared_secret_size);
  std::vector<std::uint8_t> public_key(algorithm.public_key_size);
  expanded_.resize(algorithm.expanded_key_size);
  Result result;
  Task task = key_task(Op::prepare_secret, encoded_, prepared, result);
  task.public_keys_out = {public_key.data(), public_key.size()};
  task.expanded_keys_out = {expanded_.data(), expanded_.size()};
  run_on_host(scheme_, best_cpu_target(), task);
  if (result.status != Status::ok) {
    throw Error("the " + std::string(algorithm.name) +
                " secret key is inconsistent: its parts do not belong together");
  }
  public_key.resize(algorithm.is_composite ? result.size : public_key.size());
  ct::declassify_bytes(public_key.data(), static_cast<int>(public_key.size()));  // by definition
  public_key_.emplace(algorithm, public_key);
  keep(std::move(prepared));
}

void KeyData::keep(SecretBytes prepared) {
  std::call_once(prepare_once_, [&] {
    if (reserve(prepared.size())) {
      prepared_ = std::move(prepared);
    }
  });
}

const std::uint8_t* KeyData::prepared() const {
  std::call_once(prepare_once_, [&] {
    SecretBytes prepared(scheme_.prepared_public_size);
    if (reserve(prepared.size())) {
      Result result;  // the prepared form records it too
      run_on_host(scheme_, best_cpu_target(),
                  key_task(Op::prepare_public, encoded_, prepared, result));
      prepared_ = std::move(prepared);  // last, so that no forked child finds it half made
    }
  });
  return prepared_.empty() ? nullptr : prepared_.data();
}

}  // namespace detail

// A scheme checks a public key as it prepares it.
bool is_public_key(const Algorithm& algorithm, ByteView encoded) {
  if (!detail::size_fits(algorithm, encoded.size(), algorithm.public_key_size)) {
    return false;
  }
  const Scheme& scheme = scheme_of(algorithm);
  thread_local SecretBytes prepared;
  prepared.resize(scheme.prepared_public_size);
  Result result;
  Task task;
  task.op = Op::prepare_public;
  task.count = task.key_count = 1;
  task.encoded_keys = {encoded.data(), nullptr, 0, encoded.size()};
  task.prepared_keys_out = {prepared.data(), prepared.size()};
  task.results = &result;
  run_on_host(scheme, best_cpu_target(), task);
  return result.status == Status::ok;
}

std::size_t own_part_size(const Algorithm& algorithm) {
  return algorithm.secret_key_size -
         (algorithm.kind == "encryption" ? algorithm.public_key_size : 0);
}

ByteView own_part(const Algorithm& algorithm, ByteView secret_key) {
  if (algorithm.is_composite) {
    return secret_key.first(
        combinations()[static_cast<std::size_t>(scheme_of(algorithm).set)].secret_key_size(
            secret_key));
  }
  return secret_key.first(secret_key.size() -
                          (algorithm.secret_key_size - own_part_size(algorithm)));
}

SecretBytes join_key_parts(const Algorithm& algorithm, ByteView own, ByteView public_key) {
  if (algorithm.is_composite) {
    return {own.begin(), own.end()};
  }
  if (own.size() != own_part_size(algorithm)) {
    detail::wrong_size(algorithm, "secret key", own.size(),
                       std::to_string(own_part_size(algorithm)));
  }
  if (public_key.size() != algorithm.public_key_size) {
    detail::wrong_size(algorithm, "public key", public_key.size(),
                       std::to_string(algorithm.public_key_size));
  }
  SecretBytes key(algorithm.secret_key_size);
  std::copy_n(public_key.begin(), key.size() - own.size(), std::ranges::copy(own, key.begin()).out);
  return key;
}

PublicKey::PublicKey(const Algorithm& algorithm, ByteView encoded)
    : data_(std::make_shared<detail::KeyData>(scheme_of(algorithm), encoded, false)) {}

const Algorithm& PublicKey::algorithm() const { return data_->scheme().algorithm; }

ByteView PublicKey::bytes() const { return data_->encoded(); }

SecretKey::SecretKey(const Algorithm& algorithm, ByteView encoded)
    : data_(std::make_shared<detail::KeyData>(scheme_of(algorithm), encoded, true)) {}

SecretKey SecretKey::from_seed(const Algorithm& algorithm, ByteView seed) {
  if (algorithm.is_composite) {
    throw Error("no seed determines a key of " + std::string(algorithm.name));
  }
  if (seed.size() != algorithm.seed_size) {
    detail::wrong_size(algorithm, "seed", seed.size(), std::to_string(algorithm.seed_size));
  }
  SecretBytes encoded(algorithm.secret_key_size);
  Result result;
  Task task;
  task.op = Op::generate;
  task.count = 1;
  // A scheme that draws more than a seed gets it as item 0 of a batch does.
  const Scheme& scheme = scheme_of(algorithm);
  Column& source =
      Draws::total(scheme.draws.generating) == seed.size() ? task.random : task.batch_seed;
  source = {seed.data(), nullptr, 0, seed.size()};
  task.secret_keys_out = {encoded.data(), encoded.size()};
  task.results = &result;
  run_on_host(scheme, best_cpu_target(), task);
  if (result.status != Status::ok) {
    throw Error("key generation failed");
  }
  return {algorithm, encoded};
}

const Algorithm& SecretKey::algorithm() const { return data_->scheme().algorithm; }

ByteView SecretKey::bytes() const { return data_->encoded(); }

ByteView SecretKey::expanded() const { return data_->expanded(); }

const PublicKey& SecretKey::public_key() const { return data_->public_key(); }

}  // namespace latcrypt
