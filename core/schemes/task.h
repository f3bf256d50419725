// What a scheme is asked to do: one operation on one chunk of a batch, as plain pointers that are
// valid where the task runs.
//
// A scheme carries a task out as a sequence of stages, through an executor `x`:
//   x.scratch<T>(count)      uninitialised memory that lasts until the task ends
//   x.zero(data, bytes)
//   x.items(count, stage)    stage(i), one thread for each i
//   x.teams(count, stage)    stage(team, i), one team for each i (primitives/team.h)
//   x.sponges(count, stage)  one SHAKE call for each i (primitives/sponge_stage.h)
//   x.lanes(count, stage)    stage(shape, first, count), items in step (primitives/lanes.h)
//   x.read(counter)          waits for the stages so far and returns a counter's value
//   x.width()                how many items it takes to keep the executor busy
//   Exec::Words              std::uint32_t, or the vector of eight that a thread computes on
// Each stage sees all the writes of those before it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/primitives/annotations.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt {

enum class Op : std::uint8_t {
  generate,
  prepare_secret,
  prepare_public,
  sign,
  verify,
  encapsulate,
  decapsulate,
  encrypt,
  decrypt,
  hash,
};

constexpr bool has_secret_keys(Op op) {
  return op == Op::generate || op == Op::prepare_secret || op == Op::sign ||
         op == Op::decapsulate || op == Op::decrypt;
}

// The Algorithm::kind that has an operation on keys.
constexpr std::string_view kind_with(Op op) {
  if (op == Op::sign || op == Op::verify) {
    return "signature";
  }
  return op == Op::encrypt || op == Op::decrypt ? "encryption" : "kem";
}

// Ragged if it has offsets. With a stride of 0, all items share one row.
struct Column {
  const std::uint8_t* data = nullptr;  // row 0
  const std::uint64_t* offsets = nullptr;
  std::size_t stride = 0;
  std::size_t width = 0;

  [[nodiscard]] LC_HD const std::uint8_t* row(std::size_t i) const {
    return data + (offsets != nullptr ? offsets[i] - offsets[0] : i * stride);
  }
  [[nodiscard]] LC_HD std::size_t size(std::size_t i) const {
    return offsets != nullptr ? offsets[i + 1] - offsets[i] : width;
  }
};

// Null if it is not wanted.
struct Output {
  std::uint8_t* data = nullptr;
  std::size_t stride = 0;

  [[nodiscard]] LC_HD std::uint8_t* row(std::size_t i) const { return data + i * stride; }
};

constexpr std::size_t batch_seed_size = 32;

struct Task {
  Op op = Op::verify;
  std::uint32_t count = 0;

  // The keys are prepared already, or else encoded.
  std::uint32_t key_count = 0;
  const std::uint8_t* const* prepared_keys = nullptr;
  Column encoded_keys;
  const std::uint32_t* key_index = nullptr;  // if null, there is one key or one per item

  Column messages;
  bool digests = false;
  Column context;
  Column signatures;
  Column ciphertexts;
  bool unpadded = false;  // for benchmarks of an encryption scheme

  // Item i's randomness is derived from batch_seed and first + i if there is a seed, else it is
  // row i of `random`, else zero.
  Column batch_seed;
  std::uint64_t first = 0;
  Column random;

  Output public_keys_out;
  Output secret_keys_out;
  Output expanded_keys_out;
  Output prepared_keys_out;
  Output signatures_out;
  Output ciphertexts_out;
  Output shared_secrets_out;
  Output messages_out;
  Output digests_out;
  Output attempts_out;  // how many each signature took, as 32-bit words; NTRU-MLS and GLP only
  Result* results = nullptr;  // all `failed` at the start

  // The columns with a row per item, or a shared row.
  template <class F>
  void each_column(F f) {
    for (Column* column : {&messages, &context, &signatures, &ciphertexts, &batch_seed, &random}) {
      f(*column);
    }
  }

  template <class F>
  void each_output(F f) {
    for (Output* output : {&public_keys_out, &secret_keys_out, &expanded_keys_out,
                           &prepared_keys_out, &signatures_out, &ciphertexts_out,
                           &shared_secrets_out, &messages_out, &digests_out, &attempts_out}) {
      f(*output);
    }
  }

  [[nodiscard]] bool has_secrets() const { return op != Op::verify && op != Op::prepare_public; }
};

// Finds each item's key among those the task brought prepared, or those it expanded itself.
template <class Key>
struct KeyLookup {
  const std::uint8_t* const* prepared;
  const Key* expanded;
  const std::uint32_t* index;
  bool single;

  KeyLookup(const Task& task, const Key* expanded_keys)
      : prepared(task.prepared_keys),
        expanded(expanded_keys),
        index(task.key_index),
        single(task.key_count == 1) {}

  LC_HD const Key& operator[](std::uint32_t item) const {
    const std::uint32_t row = single ? 0 : (index != nullptr ? index[item] : item);
    return prepared != nullptr ? *reinterpret_cast<const Key*>(prepared[row]) : expanded[row];
  }
};

}  // namespace latcrypt
