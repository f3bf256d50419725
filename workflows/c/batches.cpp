// The engine's calls, for C.
#include <algorithm>
#include <vector>

#include "workflows/c/boundary.h"

namespace latcrypt::c {
namespace {

std::span<std::uint8_t> output_of(latcrypt_buffer buffer) {
  return span_of(buffer.data, buffer.size);
}

// One call. Its parts last until it returns.
class Batch {
 public:
  Batch(latcrypt_result* results, std::size_t count) : results_(results), count_(count) {}

  // `call` gets the results to fill.
  template <class Call>
  latcrypt_status run(const Call& call) noexcept {
    if (results_ == nullptr || count_ == 0) {
      return report(LATCRYPT_BAD_ARGUMENT, "a batch needs at least one result");
    }
    try {
      std::vector<Result> made(count_);
      call(std::span(made));
      constexpr std::array statuses{LATCRYPT_FAILED, LATCRYPT_OK, LATCRYPT_INVALID,
                                    LATCRYPT_BAD_KEY};
      latcrypt_status worst = LATCRYPT_OK;
      for (std::size_t i = 0; i < count_; ++i) {
        const latcrypt_status status = statuses.at(static_cast<std::size_t>(made[i].status));
        results_[i] = {status, made[i].size};
        worst = std::max(worst, status);
      }
      return report(worst, worst == LATCRYPT_OK ? "" : "an item did not succeed");
    } catch (...) {
      const latcrypt_status status = report_exception(LATCRYPT_BAD_ARGUMENT);
      std::fill_n(results_, count_, latcrypt_result{status, 0});
      return status;
    }
  }

  Rows rows(const latcrypt_rows* given) {
    const latcrypt_rows& column = present(given);
    const ByteView data = span_of(column.data, column.size);
    if (column.offsets != nullptr) {
      return Rows::ragged(data, {column.offsets, count_ + 1});
    }
    if (data.size() % count_ != 0 || data.size() / count_ != column.width) {
      throw std::invalid_argument("the size of some rows is not their count times their width");
    }
    if (data.empty()) {
      zeros_.resize(count_ + 1);
      return Rows::ragged(data, zeros_);
    }
    return Rows::fixed(data, column.width);
  }

  template <class Key>
  Keys<Key> keys(const latcrypt_keys* given, const latcrypt_mode* mode = nullptr) {
    auto& table = std::get<std::vector<Key>>(tables_);
    const latcrypt_keys& set = present(given);
    for (const latcrypt_key* key : span_of(set.table, set.table_size)) {
      if (mode == nullptr || mode->digests == 0) {
        check_prehash(present(key), mode_of(mode));
      }
      if constexpr (std::is_same_v<Key, PublicKey>) {
        table.push_back(present(key).public_half);
      } else {
        table.push_back(present(key).secret_half
                            ? *key->secret_half
                            : throw std::invalid_argument("this call needs secret keys"));
      }
    }
    return {table, span_of(set.index, set.index != nullptr ? count_ : 0),
            set.one_time.data != nullptr ? rows(&set.one_time) : Rows()};
  }

 private:
  latcrypt_result* results_;
  std::size_t count_;
  std::vector<std::uint64_t> zeros_;  // the offsets of empty rows
  std::tuple<std::vector<PublicKey>, std::vector<SecretKey>> tables_;
};

}  // namespace
}  // namespace latcrypt::c

namespace c = latcrypt::c;
using latcrypt::PublicKey;
using latcrypt::SecretKey;
using Results = std::span<latcrypt::Result>;

latcrypt_status latcrypt_generate(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                  latcrypt_buffer public_keys, latcrypt_buffer secret_keys,
                                  latcrypt_result* results, size_t count) {
  return c::Batch(results, count).run([&](Results made) {
    c::present(engine).generate(c::algorithm_of(algorithm), c::output_of(public_keys),
                                c::output_of(secret_keys), made);
  });
}

latcrypt_status latcrypt_sign(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                              const latcrypt_keys* keys, const latcrypt_mode* mode,
                              const latcrypt_rows* messages, latcrypt_buffer signatures,
                              latcrypt_result* results, size_t count) {
  c::Batch batch(results, count);
  return batch.run([&](Results made) {
    c::present(engine).sign(
        c::algorithm_of(algorithm),
        {batch.keys<SecretKey>(keys, mode), batch.rows(messages), c::mode_of(mode),
         mode != nullptr && mode->digests != 0, mode != nullptr && mode->deterministic != 0},
        c::output_of(signatures), made);
  });
}

latcrypt_status latcrypt_verify(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                const latcrypt_keys* keys, const latcrypt_mode* mode,
                                const latcrypt_rows* messages, const latcrypt_rows* signatures,
                                latcrypt_result* results, size_t count) {
  c::Batch batch(results, count);
  return batch.run([&](Results made) {
    c::present(engine).verify(
        c::algorithm_of(algorithm),
        {batch.keys<PublicKey>(keys, mode), batch.rows(messages), batch.rows(signatures),
         c::mode_of(mode), mode != nullptr && mode->digests != 0},
        made);
  });
}

latcrypt_status latcrypt_encapsulate(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                     const latcrypt_keys* keys, latcrypt_buffer ciphertexts,
                                     latcrypt_buffer shared_secrets, latcrypt_result* results,
                                     size_t count) {
  c::Batch batch(results, count);
  return batch.run([&](Results made) {
    c::present(engine).encapsulate(c::algorithm_of(algorithm), batch.keys<PublicKey>(keys),
                                   c::output_of(ciphertexts), c::output_of(shared_secrets), made);
  });
}

latcrypt_status latcrypt_decapsulate(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                     const latcrypt_keys* keys, const latcrypt_rows* ciphertexts,
                                     latcrypt_buffer shared_secrets, latcrypt_result* results,
                                     size_t count) {
  c::Batch batch(results, count);
  return batch.run([&](Results made) {
    c::present(engine).decapsulate(c::algorithm_of(algorithm), batch.keys<SecretKey>(keys),
                                   batch.rows(ciphertexts), c::output_of(shared_secrets), made);
  });
}

latcrypt_status latcrypt_encrypt(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                 const latcrypt_keys* keys, const latcrypt_rows* messages,
                                 latcrypt_buffer ciphertexts, latcrypt_result* results,
                                 size_t count) {
  c::Batch batch(results, count);
  return batch.run([&](Results made) {
    c::present(engine).encrypt(c::algorithm_of(algorithm), batch.keys<PublicKey>(keys),
                               batch.rows(messages), c::output_of(ciphertexts), made);
  });
}

latcrypt_status latcrypt_decrypt(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                 const latcrypt_keys* keys, const latcrypt_rows* ciphertexts,
                                 latcrypt_buffer messages, latcrypt_result* results, size_t count) {
  c::Batch batch(results, count);
  return batch.run([&](Results made) {
    c::present(engine).decrypt(c::algorithm_of(algorithm), batch.keys<SecretKey>(keys),
                               batch.rows(ciphertexts), c::output_of(messages), made);
  });
}
