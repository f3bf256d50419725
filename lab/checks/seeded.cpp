#include "lab/checks/seeded.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/batch/registry.h"
#include "core/primitives/sponge.h"
#include "core/primitives/words.h"

namespace latcrypt::checks {
namespace {

constexpr std::size_t table_size = 5;
constexpr std::size_t message_lengths = 150;  // past one block of SHAKE256
constexpr std::array<std::uint8_t, 3> context{'c', 't', 'x'};

class Workload {
 public:
  Workload(detail::Dispatcher& dispatcher, const Algorithm& algorithm, std::size_t count,
           std::uint64_t seed)
      : dispatcher_(dispatcher), algorithm_(algorithm), results_(count) {
    store_word(seed_.data(), seed);
    const std::size_t lengths =
        algorithm.message_size != 0 ? algorithm.message_size + 1 : message_lengths;
    for (std::size_t i = 0; i < count; ++i) {
      offsets_.push_back(offsets_.back() + i * 7 % lengths);
      index_.push_back(static_cast<std::uint32_t>(i % std::min(table_size, count)));
    }
    messages_.resize(offsets_.back());
    Sponge sponge = Sponge::shake(128);
    sponge.absorb(seed_);
    sponge.squeeze(messages_);
  }

  Transcript run() {
    const std::size_t count = results_.size();
    generate();
    const Bytes secret_keys_in_turn = in_turn(made_.secret_keys, algorithm_.secret_key_size);
    const Bytes public_keys_in_turn = in_turn(made_.public_keys, algorithm_.public_key_size);
    const Rows secret_rows = Rows::fixed(secret_keys_in_turn, algorithm_.secret_key_size);
    const Rows public_rows = Rows::fixed(public_keys_in_turn, algorithm_.public_key_size);
    std::vector<SecretKey> secret_keys;
    std::vector<PublicKey> public_keys;
    for (std::size_t i = 0; i < std::min(table_size, count); ++i) {
      secret_keys.emplace_back(algorithm_, secret_rows[i]);
      public_keys.emplace_back(algorithm_, public_rows[i]);
    }
    if (count != 0) {
      use_keys({.table = {secret_keys.data(), 1}}, {.table = {public_keys.data(), 1}});
      use_keys({secret_keys, index_}, {public_keys, index_});
    }
    use_keys({.one_time = secret_rows}, {.one_time = public_rows});
    return std::move(made_);
  }

 private:
  void generate() {
    const std::size_t count = results_.size();
    const Costs& costs = scheme_of(algorithm_).costs;
    const auto uses = static_cast<std::size_t>(std::ceil(costs.generate / costs.with_secret_key));
    const std::size_t keys = std::min(count, table_size + count / uses);
    made_.public_keys.resize(keys * algorithm_.public_key_size);
    made_.secret_keys.resize(keys * algorithm_.secret_key_size);
    results_.resize(keys);
    run_all(detail::generate_request(algorithm_, made_.public_keys, made_.secret_keys, results_),
            "key generation failed");
    results_.resize(count);
  }

  // A row for each item.
  [[nodiscard]] Bytes in_turn(const Bytes& rows, std::size_t width) const {
    Bytes all;
    while (all.size() < results_.size() * width) {
      all.insert(all.end(), rows.begin(), rows.end());
    }
    all.resize(results_.size() * width);
    return all;
  }

  void run_all(detail::Request request, const char* otherwise) {
    ++seed_.back();
    request.set_batch_seed(seed_);
    dispatcher_.run(request);
    if (!std::ranges::all_of(results_, [](Result r) { return r.status == Status::ok; })) {
      throw Error(otherwise);
    }
  }

  void use_keys(const Keys<SecretKey>& secret, const Keys<PublicKey>& open) {
    if (algorithm_.kind == "signature") {
      sign_and_verify(secret, open);
    } else if (algorithm_.kind == "kem") {
      exchange_secrets(secret, open);
    } else {
      exchange_messages(secret, open);
    }
  }

  void record(const Bytes& rows) {
    made_.outputs.insert(made_.outputs.end(), rows.begin(), rows.end());
  }

  void record_and_spoil(Bytes& ciphertexts) {
    record(ciphertexts);
    const std::size_t width = algorithm_.ciphertext_size;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (is_spoiled(i)) {
        spoil(std::span(ciphertexts).subspan(i * width, width), i);
      }
    }
  }

  void exchange_messages(const Keys<SecretKey>& receivers, const Keys<PublicKey>& senders) {
    const Rows sent = Rows::ragged(messages_, offsets_);
    Bytes ciphertexts(results_.size() * algorithm_.ciphertext_size);
    Bytes received(results_.size() * algorithm_.message_size);
    run_all(detail::encrypt_request(algorithm_, senders, sent, ciphertexts, results_),
            "encryption failed");
    record_and_spoil(ciphertexts);
    dispatcher_.run(detail::decrypt_request(algorithm_, receivers,
                                            Rows::fixed(ciphertexts, algorithm_.ciphertext_size),
                                            received, results_));
    record(received);
    for (std::size_t i = 0; i < results_.size(); ++i) {
      const ByteView row = Rows::fixed(received, algorithm_.message_size)[i];
      if (is_spoiled(i) && results_[i].status != Status::invalid) {
        throw Error("an altered ciphertext was not refused");
      }
      if (!is_spoiled(i) && (results_[i].status != Status::ok ||
                             !std::ranges::equal(row.first(results_[i].size), sent[i]))) {
        throw Error("a message did not come back");
      }
    }
  }

  void exchange_secrets(const Keys<SecretKey>& receivers, const Keys<PublicKey>& senders) {
    const std::size_t width = algorithm_.ciphertext_size;
    const std::size_t size = algorithm_.shared_secret_size;
    Bytes ciphertexts(results_.size() * width);
    Bytes sent(results_.size() * size);
    Bytes received(sent.size());
    run_all(detail::encapsulate_request(algorithm_, senders, ciphertexts, sent, results_),
            "encapsulation failed");
    record_and_spoil(ciphertexts);
    run_all(detail::decapsulate_request(algorithm_, receivers, Rows::fixed(ciphertexts, width),
                                        received, results_),
            "decapsulation failed");
    record(received);
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (std::equal(&sent[i * size], &sent[i * size] + size, &received[i * size]) ==
          is_spoiled(i)) {
        throw Error(is_spoiled(i) ? "an altered ciphertext gave the shared secret"
                                  : "the shared secrets differ");
      }
    }
  }

  void sign_and_verify(const Keys<SecretKey>& signers, const Keys<PublicKey>& verifiers) {
    const Rows messages = Rows::ragged(messages_, offsets_);
    const Mode mode{algorithm_.has_signing_modes || algorithm_.is_composite ? ByteView(context)
                                                                            : ByteView{}};
    Bytes rows(results_.size() * algorithm_.signature_size);
    run_all(detail::sign_request(algorithm_, {signers, messages, mode}, rows, results_),
            "signing failed");
    record(rows);

    Bytes signatures;
    std::vector<std::uint64_t> offsets{0};
    for (std::size_t i = 0; i < results_.size(); ++i) {
      const std::uint8_t* row = rows.data() + i * algorithm_.signature_size;
      signatures.insert(signatures.end(), row, row + results_[i].size);
      if (is_spoiled(i)) {
        spoil(std::span(signatures).last(results_[i].size), i);
      }
      offsets.push_back(signatures.size());
    }
    dispatcher_.run(detail::verify_request(
        algorithm_, {verifiers, messages, Rows::ragged(signatures, offsets), mode}, results_));
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (results_[i].status != (is_spoiled(i) ? Status::invalid : Status::ok)) {
        throw Error(is_spoiled(i) ? "a bad signature was not refused"
                                  : "a good signature was refused");
      }
    }
  }

  static bool is_spoiled(std::size_t item) { return item % 3 == 2; }

  // From the end, where the rules of encoding are.
  static void spoil(std::span<std::uint8_t> row, std::size_t item) {
    row[row.size() - 1 - item / 3 * 13 % row.size()] ^= 1 << item % 8;
  }

  detail::Dispatcher& dispatcher_;
  const Algorithm& algorithm_;
  std::array<std::uint8_t, batch_seed_size> seed_{};
  Bytes messages_;
  std::vector<std::uint64_t> offsets_{0};
  std::vector<std::uint32_t> index_;
  std::vector<Result> results_;
  Transcript made_;
};

}  // namespace

Transcript run_seeded(detail::Dispatcher& dispatcher, const Algorithm& algorithm, std::size_t count,
                      std::uint64_t seed) {
  return Workload(dispatcher, algorithm, count, seed).run();
}

std::vector<BackEnd> open_back_ends(const EngineOptions& options, bool every_cpu_target) {
  std::vector<BackEnd> back_ends;
  for (const CpuTarget target : cpu_targets()) {
    if (!every_cpu_target && target != best_cpu_target()) {
      continue;
    }
    back_ends.push_back({std::string(name_of(target)),
                         std::make_unique<detail::Dispatcher>(
                             EngineOptions{Device::cpu, options.threads, options.warn},
                             detail::Tuning{.target = target})});
  }
  detail::with_gpu_if_any(options, [&] {
    back_ends.push_back({"gpu", std::make_unique<detail::Dispatcher>(
                                    EngineOptions{Device::gpu, options.threads, options.warn})});
  });
  return back_ends;
}

std::vector<std::string> compare(std::vector<BackEnd>& back_ends, const Algorithm& algorithm,
                                 std::size_t count) {
  constexpr std::size_t block = 20000;  // bounds the memory, yet spans several chunks
  std::vector<std::string> faults(back_ends.size());
  for (std::size_t first = 0; first < count; first += block) {
    std::optional<Transcript> reference;
    for (std::size_t i = 0; i < back_ends.size(); ++i) {
      try {
        Transcript made =
            run_seeded(*back_ends[i].dispatcher, algorithm, std::min(block, count - first), first);
        if (i == 0) {
          reference = std::move(made);
        } else if (made != reference && !algorithm.is_composite) {
          faults[i] = "its bytes differ from those of " + back_ends[0].name;
        }
      } catch (const DeviceError&) {
        throw;
      } catch (const Error& wrong) {
        faults[i] = wrong.what();
      }
    }
  }
  return faults;
}

}  // namespace latcrypt::checks
