// The message representative mu = H(tr || 0 || len(ctx) || ctx || M) of short messages (FIPS 204,
// Algorithms 2 and 7). Long and pre-hashed messages arrive as mu already.
#pragma once

#include <cstdint>

#include "core/primitives/sponge_stage.h"
#include "core/schemes/mldsa/params.h"
#include "core/schemes/randomness.h"
#include "core/schemes/task.h"

namespace latcrypt::mldsa {

struct MessageInput {
  const std::uint8_t* tr;
  const std::uint8_t* context;
  const std::uint8_t* message;
  int start;  // of the message, counted from the end of tr
  int end;

  [[nodiscard]] LC_HD int words() const { return (hash_size + end) / 8 + 1; }

  [[nodiscard]] LC_HD std::uint8_t byte(int at) const {
    if (at >= end) {
      return at == end ? keccak::shake_suffix : 0;
    }
    if (at >= start) {
      return message[at - start];
    }
    return at >= 2 ? context[at - 2] : static_cast<std::uint8_t>(at * (start - 2));
  }

  [[nodiscard]] LC_HD std::uint64_t word(int index) const {
    const int at = 8 * index - hash_size;
    if (at < 0) {
      return load_word<std::uint64_t>(tr + 8 * index);
    }
    if (at >= start && at + 8 <= end) {
      return load_unaligned(message + (at - start));
    }
    std::uint64_t bytes = 0;
    LC_ROLLED
    for (int i = 0; i < 8 && at + i <= end; ++i) {
      bytes |= std::uint64_t{byte(at + i)} << (8 * i);
    }
    return bytes;
  }
};

template <class Key>
struct HashMessage {
  static constexpr int rate = keccak::shake256_rate;
  KeyLookup<Key> keys;
  Column context;
  Column messages;
  Output mu;

  LC_HD MessageInput input(std::uint32_t i) const {
    const int start = 2 + static_cast<int>(context.width);
    return {keys[i].tr, context.data, messages.row(i), start,
            start + static_cast<int>(messages.size(i))};
  }
  LC_HD Squeeze<hash_size> output(std::uint32_t i) const { return {mu.row(i), 0}; }
};

template <class Exec, class Key>
void represent_messages(Exec& x, const Task& task, KeyLookup<Key> keys, Output mu) {
  if (task.digests) {
    x.items(task.count, CopyRows<hash_size>{task.messages, mu});
  } else {
    x.sponges(task.count, HashMessage<Key>{keys, task.context, task.messages, mu});
  }
}

}  // namespace latcrypt::mldsa
