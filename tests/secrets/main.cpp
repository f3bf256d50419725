// marked-secrets: runs every operation that has secrets, with those marked as undefined, so that
// Valgrind reports any branch, address or division that depends on one.
#include <valgrind/memcheck.h>

#include <array>
#include <cstdio>

#include "core/batch/dispatcher.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

void mark_secret(ByteView bytes) { VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size()); }
void mark_public(ByteView bytes) { VALGRIND_MAKE_MEM_DEFINED(bytes.data(), bytes.size()); }

// Marks that were lost on the way would make the whole run pass for nothing.
void require_secret(ByteView bytes) {
  Bytes undefined(bytes.size());
  if (VALGRIND_GET_VBITS(bytes.data(), undefined.data(), bytes.size()) != 1 ||
      all_zero(undefined)) {
    throw Error("a secret result is not marked");
  }
}

class Trial {
 public:
  Trial(const Algorithm& algorithm, CpuTarget target)
      : algorithm_(algorithm), dispatcher_({Device::cpu, 1}, {.target = target}) {}

  void run() {
    Bytes public_keys(count * algorithm_.public_key_size);
    Bytes secret_keys(count * algorithm_.secret_key_size);
    submit(detail::generate_request(algorithm_, public_keys, secret_keys, results_));
    require_secret(secret_keys);
    mark_public(public_keys);
    mark_secret(secret_keys);
    const Rows stored = Rows::fixed(secret_keys, algorithm_.secret_key_size);
    use({.one_time = stored}, {.one_time = Rows::fixed(public_keys, algorithm_.public_key_size)});

    Bytes expanded(algorithm_.expanded_key_size);
    std::ranges::copy(SecretKey(algorithm_, stored[0]).expanded(), expanded.begin());
    mark_secret(expanded);
    const SecretKey key(algorithm_, expanded);
    use({.table = {&key, 1}}, {.table = {&key.public_key(), 1}});
  }

 private:
  static constexpr std::size_t count = 2;  // so that vectors have busy and idle lanes

  void submit(detail::Request request, Status last = Status::ok) {
    const Bytes seed = seeded_bytes(batch_seed_size, ++calls_);
    mark_secret(seed);
    request.set_batch_seed(ByteView(seed).first<batch_seed_size>());
    dispatcher_.run(request);
    if (results_[0].status != Status::ok || results_.back().status != last) {
      throw Error("an operation failed");
    }
  }

  // The last ciphertext is spoiled.
  void use(const Keys<SecretKey>& secret, const Keys<PublicKey>& open) {
    const Bytes messages = seeded_bytes(32 * count, 1);
    Bytes made(count * (algorithm_.signature_size + algorithm_.ciphertext_size));
    Bytes opened(count * (algorithm_.shared_secret_size + algorithm_.message_size));
    const Rows sent = Rows::fixed(messages, 32);
    if (algorithm_.kind == "signature") {
      submit(detail::sign_request(algorithm_, {secret, sent}, made, results_));
      return;
    }
    const bool is_kem = algorithm_.kind == "kem";
    mark_secret(messages);
    submit(is_kem ? detail::encapsulate_request(algorithm_, open, made, opened, results_)
                  : detail::encrypt_request(algorithm_, open, sent, made, results_));
    mark_public(made);
    made[algorithm_.ciphertext_size] ^= 1;
    const Rows ciphertexts = Rows::fixed(made, algorithm_.ciphertext_size);
    submit(is_kem ? detail::decapsulate_request(algorithm_, secret, ciphertexts, opened, results_)
                  : detail::decrypt_request(algorithm_, secret, ciphertexts, opened, results_),
           is_kem ? Status::ok : Status::invalid);
    require_secret(opened);
  }

  const Algorithm& algorithm_;
  detail::Dispatcher dispatcher_;
  std::array<Result, count> results_;
  std::size_t calls_ = 0;
};

// Each kind of leak must be reported, or else a clean run means nothing.
void leak_on_purpose() {
  const Bytes secret = seeded_bytes(1, 1);
  mark_secret(secret);
  static volatile unsigned table[256] = {7};
  const auto reported = [](const char* kind, auto leak) {
    const auto before = VALGRIND_COUNT_ERRORS;
    leak();
    std::printf("%s: %s\n", kind, VALGRIND_COUNT_ERRORS > before ? "reported" : "missed");
  };
  reported("branch", [&] {
    if (secret[0] > 9) {
      table[1] = 1;
    }
  });
  reported("address", [&] { table[1] = table[secret[0]]; });
  reported("division", [&] { table[1] = secret[0] / table[0]; });
}

}  // namespace
}  // namespace latcrypt::test

// The arguments are prefixes of the names of sets.
int main(int argc, char** argv) {
  using namespace latcrypt;
  try {
    const std::vector<std::string_view> words(argv + 1, argv + argc);
    if (words.size() == 1 && words[0] == "--leak") {
      test::leak_on_purpose();
      return 0;
    }
    int trials = 0;
    for (const Algorithm* algorithm : algorithms()) {
      const auto names_it = [&](std::string_view word) {
        return algorithm->name.starts_with(word);
      };
      for (const CpuTarget target : cpu_targets()) {
        // The classical half of a composite is libcrypto's.
        if (!algorithm->is_composite && (words.empty() || std::ranges::any_of(words, names_it))) {
          std::printf("%s %s\n", std::string(algorithm->name).c_str(),
                      std::string(name_of(target)).c_str());
          test::Trial(*algorithm, target).run();
          ++trials;
        }
      }
    }
    return trials != 0 ? 0 : 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "marked-secrets: %s\n", error.what());
    return 2;
  }
}
