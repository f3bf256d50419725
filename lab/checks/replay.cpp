#include "lab/checks/replay.h"

#include <map>

#include "core/batch/registry.h"
#include "core/schemes/sha3/family.h"
#include "lab/checks/steps.h"

namespace latcrypt::checks {
namespace {

// Not an Error, so no check catches it.
struct NotThereYet {};

Bytes bytes_from(ByteView view) { return {view.begin(), view.end()}; }

Bytes checked_random(const Draws::Sizes& draws, ByteView random) {
  require(random.size() == Draws::total(draws), "the randomness has the wrong length");
  return bytes_from(random);
}

const Scheme& hash_scheme(bool shake, int bits) {
  static const auto schemes = [] {
    std::map<std::pair<bool, int>, Scheme> all;
    for (const int size : {128, 224, 256, 384, 512}) {
      all[{false, size}] = sha3::scheme(false, size);
      all[{true, size}] = sha3::scheme(true, size);
    }
    return all;
  }();
  return schemes.at({shake, bits});
}

}  // namespace

void require(bool holds, const char* otherwise) {
  if (!holds) {
    throw Error(otherwise);
  }
}

const Step& Replay::take(Step request) {
  if (next_ == steps_.size()) {
    steps_.push_back(std::move(request));
    throw NotThereYet{};
  }
  return steps_[next_++];
}

const Step::Outputs& Replay::outputs_of(Step request) {
  const Step& step = take(std::move(request));
  require(step.fault.empty(), step.fault.c_str());
  return step.made;
}

const std::array<Bytes, 3>& Replay::once(const std::function<std::array<Bytes, 3>()>& compute) {
  if (next_ == steps_.size()) {
    steps_.push_back({.op = Op::hash, .scheme = nullptr, .made = {Status::ok, compute()}});
  }
  return steps_[next_++].made.parts;
}

std::optional<KeyPair> Replay::generate(const Algorithm& algorithm, ByteView random) {
  const Scheme& scheme = scheme_of(algorithm);
  require(random.size() == Draws::total(scheme.draws.generating), "the seed has the wrong length");
  const auto& [status, parts] =
      outputs_of({.op = Op::generate, .scheme = &scheme, .random = bytes_from(random)});
  return status == Status::ok ? std::optional(KeyPair{parts[0], parts[1], parts[2]}) : std::nullopt;
}

Bytes Replay::sign(const Algorithm& algorithm, ByteView secret_key, const Message& message,
                   ByteView random) {
  const Scheme& scheme = scheme_of(algorithm);
  const bool deterministic = random.empty() && algorithm.has_signing_modes;
  const auto& [status, parts] =
      outputs_of({Op::sign,
                  &scheme,
                  bytes_from(secret_key),
                  message,
                  {},
                  deterministic ? Bytes() : checked_random(scheme.draws.operating, random)});
  require(status == Status::ok, "signing failed");
  return parts[0];
}

bool Replay::verify(const Algorithm& algorithm, ByteView public_key, const Message& message,
                    ByteView signature) {
  const Status status = outputs_of({Op::verify, &scheme_of(algorithm), bytes_from(public_key),
                                    message, bytes_from(signature)})
                            .status;
  require(status == Status::ok || status == Status::invalid, "verification failed");
  return status == Status::ok;
}

Encapsulation Replay::encapsulate(const Algorithm& algorithm, ByteView public_key,
                                  ByteView random) {
  const Scheme& scheme = scheme_of(algorithm);
  const auto& [status, parts] = outputs_of({Op::encapsulate,
                                            &scheme,
                                            bytes_from(public_key),
                                            {},
                                            {},
                                            checked_random(scheme.draws.operating, random)});
  require(status == Status::ok, "encapsulation failed");
  return {parts[0], parts[1]};
}

Bytes Replay::decapsulate(const Algorithm& algorithm, ByteView secret_key, ByteView ciphertext) {
  const auto& [status, parts] = outputs_of(
      {Op::decapsulate, &scheme_of(algorithm), bytes_from(secret_key), {}, bytes_from(ciphertext)});
  require(status == Status::ok, "decapsulation failed");
  return parts[0];
}

bool Replay::is_accepted(const Algorithm& algorithm, ByteView key, bool secret) {
  const Step& step = take({secret ? Op::decapsulate : Op::encapsulate,
                           &scheme_of(algorithm),
                           bytes_from(key),
                           {},
                           Bytes(algorithm.ciphertext_size)});
  require(step.key_is_refused || step.fault.empty(), step.fault.c_str());
  return !step.key_is_refused;
}

Bytes Replay::encrypt(const Algorithm& algorithm, ByteView public_key, ByteView message,
                      ByteView random) {
  const Scheme& scheme = scheme_of(algorithm);
  const auto& [status, parts] = outputs_of({Op::encrypt,
                                            &scheme,
                                            bytes_from(public_key),
                                            {.bytes = bytes_from(message)},
                                            {},
                                            checked_random(scheme.draws.operating, random)});
  require(status == Status::ok, "encryption failed");
  return parts[0];
}

std::optional<Bytes> Replay::decrypt(const Algorithm& algorithm, ByteView secret_key,
                                     ByteView ciphertext) {
  const auto& [status, parts] = outputs_of(
      {Op::decrypt, &scheme_of(algorithm), bytes_from(secret_key), {}, bytes_from(ciphertext)});
  require(status == Status::ok || status == Status::invalid, "decryption failed");
  return status == Status::ok ? std::optional(parts[0]) : std::nullopt;
}

Bytes Replay::hash(bool shake, int bits, ByteView message, std::size_t digest_size) {
  const auto& [status, parts] = outputs_of({.op = Op::hash,
                                            .scheme = &hash_scheme(shake, bits),
                                            .message = {.bytes = bytes_from(message)},
                                            .digest_size = digest_size});
  require(status == Status::ok, "hashing failed");
  return parts[0];
}

std::vector<std::string> run_together(Engine& engine, std::span<const Check> checks) {
  std::vector<std::string> faults(checks.size());
  std::vector<std::optional<Replay>> replays(checks.size(), Replay());  // of those that go on
  for (std::vector<Step*> open;; open.clear()) {
    for (std::size_t i = 0; i < checks.size(); ++i) {
      try {
        if (auto& replay = replays[i]) {
          replay->next_ = 0;
          checks[i](*replay);
        }
      } catch (const NotThereYet&) {
        open.push_back(&replays[i]->steps_.back());
        continue;
      } catch (const Error& wrong) {
        faults[i] = wrong.what();
      }
      replays[i].reset();
    }
    if (open.empty()) {
      return faults;
    }
    run_steps(engine, open);
  }
}

void run_alone(Engine& engine, const Check& check) {
  const std::string fault = run_together(engine, {&check, 1})[0];
  require(fault.empty(), fault.c_str());
}

}  // namespace latcrypt::checks
