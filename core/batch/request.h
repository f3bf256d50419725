// A whole batch, checked, as the dispatcher takes it. The known-answer tests and the self-test make
// requests themselves, to fix the randomness that the public interface always draws afresh.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/batch/key_data.h"
#include "core/schemes/scheme.h"

namespace latcrypt::detail {

struct Request {
  const Scheme* scheme = nullptr;
  std::size_t count = 0;
  Task columns;  // of all the items; its `count` and its choice of keys are left to each chunk
  std::vector<const KeyData*> key_table;  // if empty, columns.encoded_keys has a key per item
  std::span<const std::uint32_t> key_index;
  Prehash prehash = Prehash::none;

  // Whether chunks may have to expand as many keys as they have items.
  [[nodiscard]] bool has_many_keys(std::size_t few) const {
    return key_table.empty() || key_table.size() > few;
  }
  [[nodiscard]] double microseconds_per_item() const;

  void set_batch_seed(std::span<const std::uint8_t, batch_seed_size> seed) {
    columns.batch_seed = {seed.data(), nullptr, 0, seed.size()};
  }
};

// Each marks all results failed, then throws Error if the columns do not fit together. The requests
// have no randomness yet, which stands for zeros.
Request generate_request(const Algorithm& algorithm, std::span<std::uint8_t> public_keys,
                         std::span<std::uint8_t> secret_keys, std::span<Result> results);
Request sign_request(const Algorithm& algorithm, const SignBatch& batch,
                     std::span<std::uint8_t> signatures, std::span<Result> results);
Request verify_request(const Algorithm& algorithm, const VerifyBatch& batch,
                       std::span<Result> results);
Request encapsulate_request(const Algorithm& algorithm, const Keys<PublicKey>& keys,
                            std::span<std::uint8_t> ciphertexts,
                            std::span<std::uint8_t> shared_secrets, std::span<Result> results);
Request decapsulate_request(const Algorithm& algorithm, const Keys<SecretKey>& keys,
                            const Rows& ciphertexts, std::span<std::uint8_t> shared_secrets,
                            std::span<Result> results);
// With `unpadded`, the rows of messages have the sizes of Scheme::unpadded.
Request encrypt_request(const Algorithm& algorithm, const Keys<PublicKey>& keys,
                        const Rows& messages, std::span<std::uint8_t> ciphertexts,
                        std::span<Result> results, bool unpadded = false);
Request decrypt_request(const Algorithm& algorithm, const Keys<SecretKey>& keys,
                        const Rows& ciphertexts, std::span<std::uint8_t> messages,
                        std::span<Result> results, bool unpadded = false);

}  // namespace latcrypt::detail
