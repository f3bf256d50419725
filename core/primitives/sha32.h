// SHA-1 and SHA-256 (FIPS 180-4) of short messages, on the host or the device. A message's length
// may be secret, and it may end in a counter whose values share the work on all that comes before.
#pragma once

#include <cstdint>

#include "core/primitives/ct.h"
#include "core/primitives/sha512.h"

namespace latcrypt::sha32 {

// The value is the number of words in a digest.
enum class Function : std::uint8_t { sha1 = 5, sha256 = 8 };

LC_HD constexpr int digest_size(Function function) { return 4 * static_cast<int>(function); }

// Word is std::uint32_t or a vector of them. As in SHA-512, the names move instead of the values.
template <class Word>
LC_HD void rounds_of_sha256(Word (&v)[8], Word (&w)[16]) {
  LC_ROLLED
  for (int start = 0; start < 64; start += 16) {
    LC_UNROLL
    for (int t = 0; t < 16; ++t) {
      const auto name = [&](int i) -> Word& { return v[(i + 16 - t) % 8]; };
      if (start != 0) {
        const Word x = w[(t + 1) % 16];
        const Word y = w[(t + 14) % 16];
        w[t] += ((x >> 7 | x << 25) ^ (x >> 18 | x << 14) ^ x >> 3) + w[(t + 9) % 16] +
                ((y >> 17 | y << 15) ^ (y >> 19 | y << 13) ^ y >> 10);
      }
      const Word a = name(0);
      const Word e = name(4);
      const Word t1 = name(7) + ((e >> 6 | e << 26) ^ (e >> 11 | e << 21) ^ (e >> 25 | e << 7)) +
                      (name(6) ^ (e & (name(5) ^ name(6)))) + w[t] +
                      static_cast<std::uint32_t>(sha512::round_constants[start + t] >> 32);
      name(3) += t1;
      name(7) = t1 + ((a >> 2 | a << 30) ^ (a >> 13 | a << 19) ^ (a >> 22 | a << 10)) +
                (name(1) ^ ((a ^ name(1)) & (name(1) ^ name(2))));
    }
  }
}

template <int First, class Word>
LC_HD void twenty_rounds_of_sha1(Word (&v)[8], Word (&w)[16], std::uint32_t constant) {
  LC_UNROLL
  for (int t = First; t < First + 20; ++t) {
    const auto name = [&](int i) -> Word& { return v[(i + 80 - t) % 5]; };
    if (t >= 16) {
      const Word x = w[(t + 13) % 16] ^ w[(t + 8) % 16] ^ w[(t + 2) % 16] ^ w[t % 16];
      w[t % 16] = x << 1 | x >> 31;
    }
    const Word b = name(1);
    const Word c = name(2);
    const Word d = name(3);
    const Word f =
        First == 0 ? d ^ (b & (c ^ d)) : (First == 40 ? c ^ ((b ^ c) & (c ^ d)) : b ^ c ^ d);
    name(4) += (name(0) << 5 | name(0) >> 27) + f + constant + w[t % 16];
    name(1) = b << 30 | b >> 2;
  }
}

template <class Word>
LC_HD void compress(Function function, Word (&state)[8], Word (&block)[16]) {
  Word v[8];
  LC_UNROLL
  for (int i = 0; i < 8; ++i) {
    v[i] = state[i];
  }
  if (function == Function::sha256) {
    rounds_of_sha256(v, block);
  } else {
    twenty_rounds_of_sha1<0>(v, block, 0x5a827999);
    twenty_rounds_of_sha1<20>(v, block, 0x6ed9eba1);
    twenty_rounds_of_sha1<40>(v, block, 0x8f1bbcdc);
    twenty_rounds_of_sha1<60>(v, block, 0xca62c1d6);
  }
  LC_UNROLL
  for (int i = 0; i < 8; ++i) {
    state[i] += v[i];
  }
}

LC_TABLE std::uint32_t initial_sha1[8] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476,
                                          0xc3d2e1f0};

// A message whose last one or two blocks are yet to be hashed.
class Pending {
 public:
  // The bytes that `start` reads, for a message of up to `longest`.
  static constexpr int room(int longest) { return (longest / 64 + 1) * 64; }

  // `data` is aligned, and 0 from `size` on. `size` is secret, within the public bounds. Then come
  // `counter_size` bytes, 0 or 2.
  LC_HD void start(Function function, const std::uint8_t* data, std::int32_t size, int shortest,
                   int longest, int counter_size) {
    std::uint32_t state[8];
    std::uint32_t kept[8] = {};
    std::uint32_t last[16] = {};
    LC_UNROLL
    for (int i = 0; i < 8; ++i) {
      state[i] = function == Function::sha1
                     ? initial_sha1[i]
                     : static_cast<std::uint32_t>(sha512::initial_state[i] >> 32);
    }
    LC_ROLLED
    for (int index = 0; index <= longest / 64; ++index) {
      const auto is_last = static_cast<std::uint32_t>(ct::opaque(~ct::differ(index, size >> 6)));
      std::uint32_t block[16];
      LC_UNROLL
      for (int i = 0; i < 8; ++i) {
        const std::uint64_t pair = swap_bytes(load_word<std::uint64_t>(data + 64 * index + 8 * i));
        block[2 * i] = static_cast<std::uint32_t>(pair >> 32);
        block[2 * i + 1] = static_cast<std::uint32_t>(pair);
        last[2 * i] |= block[2 * i] & is_last;
        last[2 * i + 1] |= block[2 * i + 1] & is_last;
        kept[i] |= state[i] & is_last;
      }
      if (index < longest / 64) {
        compress(function, state, block);
      }
    }
    counter_at_ = size & 63;
    const std::int32_t end = counter_at_ + counter_size;
    spills_ = ct::opaque(ct::less(55, end));
    blocks_ = shortest == longest && longest % 64 + counter_size <= 55 ? 1 : 2;
    LC_DEVICE_UNROLL
    for (int i = 0; i < 32; ++i) {
      words_[i] = (i < 16 ? last[i % 16] : 0) | (0x80000000U >> 8 * (end & 3) & is(i, end >> 2));
      state_[i % 8] = kept[i % 8];
    }
    const std::int32_t bits = 8 * (size + counter_size);
    words_[15] |= static_cast<std::uint32_t>(bits & ~spills_);
    words_[31] |= static_cast<std::uint32_t>(bits & spills_);
  }

  // A digest for each lane of Word, one after another from the aligned `out`. The counters go up
  // from `first`, and stay below 256. A message that has none takes the first digest, from 0.
  template <class Word>
  LC_HD void finish(Function function, std::uint32_t first, bool big_endian,
                    std::uint8_t* out) const {
    constexpr int lanes = sizeof(Word) / 4;
    std::uint32_t values[lanes];
    Word counters;
    const std::int32_t at = counter_at_ + (big_endian ? 1 : 0);  // of the low byte
    const auto weight = static_cast<std::uint32_t>(ct::opaque(1 << 8 * (~at & 3)));
    for (int lane = 0; lane < lanes; ++lane) {
      values[lane] = (first + static_cast<std::uint32_t>(lane)) * weight;
    }
    std::memcpy(&counters, values, sizeof counters);
    Word state[8] = {};
    Word digest[8] = {};
    LC_UNROLL
    for (int i = 0; i < 8; ++i) {
      state[i] = Word{} + state_[i];
    }
    LC_ROLLED
    for (int index = 0; index < blocks_; ++index) {
      Word block[16];
      LC_UNROLL
      for (int i = 0; i < 16; ++i) {
        block[i] = (counters & is(16 * index + i, at >> 2)) | words_[16 * index + i];
      }
      compress(function, state, block);
      LC_UNROLL
      for (int i = 0; i < 8; ++i) {
        digest[i] |= state[i] & static_cast<std::uint32_t>(index == 0 ? ~spills_ : spills_);
      }
    }
    LC_UNROLL
    for (int i = 0; i < 8; ++i) {
      std::memcpy(values, &digest[i], sizeof values);
      for (int lane = 0; lane < lanes && 4 * i < digest_size(function); ++lane) {
        store_word(out + lane * digest_size(function) + 4 * i,
                   static_cast<std::uint32_t>(swap_bytes(values[lane]) >> 32));
      }
    }
  }

 private:
  LC_HD static std::uint32_t is(int index, std::int32_t secret) {
    return static_cast<std::uint32_t>(ct::opaque(~ct::differ(index, secret)));
  }

  std::uint32_t state_[8];
  std::uint32_t words_[32];  // padded, with 0 for the counter
  std::int32_t counter_at_;
  std::int32_t spills_;  // a mask of whether the second block counts
  int blocks_;           // 1 if that is publicly known not to be so
};

}  // namespace latcrypt::sha32
