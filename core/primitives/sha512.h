// SHA-512 (FIPS 180-4) of a short message, in one thread of the host or the device.
#pragma once

#include <cstdint>

#include "core/primitives/outlined.h"
#include "core/primitives/words.h"

namespace latcrypt::sha512 {

// The fractional parts of the cube roots of the first primes, and of their square roots.
LC_TABLE std::uint64_t round_constants[80] = {
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc,
    0x3956c25bf348b538, 0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118,
    0xd807aa98a3030242, 0x12835b0145706fbe, 0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2,
    0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235, 0xc19bf174cf692694,
    0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5,
    0x983e5152ee66dfab, 0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4,
    0xc6e00bf33da88fc2, 0xd5a79147930aa725, 0x06ca6351e003826f, 0x142929670a0e6e70,
    0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed, 0x53380d139d95b3df,
    0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30,
    0xd192e819d6ef5218, 0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8,
    0x19a4c116b8d2d0c8, 0x1e376c085141ab53, 0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8,
    0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373, 0x682e6ff3d6b2b8a3,
    0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b,
    0xca273eceea26619c, 0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178,
    0x06f067aa72176fba, 0x0a637dc5a2c898a6, 0x113f9804bef90dae, 0x1b710b35131c471b,
    0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc, 0x431d67c49c100d4c,
    0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};
LC_TABLE std::uint64_t initial_state[8] = {
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

// Word is std::uint64_t, or a vector with one for each of several messages.
template <class Word>
LC_HD Word turn(Word x, int by) {
  return x >> by | x << (64 - by);
}

// Section 6.4.2. The schedule is a ring of 16 words, and the names a to h move instead of the
// values.
template <class Word>
LC_HD void compress(Word (&state)[8], Word (&w)[16]) {
  Word v[8];
  LC_UNROLL
  for (int i = 0; i < 8; ++i) {
    v[i] = state[i];
  }
  LC_ROLLED
  for (int start = 0; start < 80; start += 16) {
    LC_UNROLL
    for (int t = 0; t < 16; ++t) {
      const auto name = [&](int i) -> Word& { return v[(i + 16 - t) % 8]; };
      if (start != 0) {
        const Word early = w[(t + 1) % 16];
        const Word late = w[(t + 14) % 16];
        w[t] += (turn(early, 1) ^ turn(early, 8) ^ early >> 7) + w[(t + 9) % 16] +
                (turn(late, 19) ^ turn(late, 61) ^ late >> 6);
      }
      const Word a = name(0);
      const Word e = name(4);
      const Word t1 = name(7) + (turn(e, 14) ^ turn(e, 18) ^ turn(e, 41)) +
                      (name(6) ^ (e & (name(5) ^ name(6)))) + round_constants[start + t] + w[t];
      name(3) += t1;
      name(7) = t1 + (turn(a, 28) ^ turn(a, 34) ^ turn(a, 39)) +
                (name(1) ^ ((a ^ name(1)) & (name(1) ^ name(2))));
    }
  }
  LC_UNROLL
  for (int i = 0; i < 8; ++i) {
    state[i] += v[i];
  }
}

// The bytes of a body past its whole words, and the first of the padding.
LC_HD std::uint64_t last_word(const std::uint8_t* body, int size) {
  const int whole = size / 8 * 8;
  return load_partial(body + whole, size - whole) | std::uint64_t{0x80} << 8 * (size - whole);
}

// The hash of a byte and a body, whose big-endian words, padding included, are body_word(offset).
template <class Word, class BodyWord>
LC_HD void digest(Word (&state)[8], Word prefix, int size, BodyWord body_word) {
  LC_UNROLL
  for (int i = 0; i < 8; ++i) {
    state[i] = Word{} + initial_state[i];
  }
  const int padded_size = (1 + size + 17 + 127) / 128 * 128;
  Word previous = prefix;
  LC_ROLLED
  for (int at = 0; at < padded_size; at += 128) {
    Word block[16];
    LC_DEVICE_UNROLL
    for (int i = 0; i < 16; ++i) {
      const Word next = body_word(at + 8 * i);
      block[i] = previous << 56 | next >> 8;
      previous = next;
    }
    block[15] |= at + 128 == padded_size ? 8 * static_cast<std::uint64_t>(1 + size) : 0;
    compress(state, block);
  }
}

// The first 32 bytes of the hash of prefix || body. Both arrays are aligned.
LC_SHARED void hash_with_prefix(std::uint8_t* out, std::uint8_t prefix, const std::uint8_t* body,
                                int size) {
  const int whole = size / 8 * 8;
  const std::uint64_t last = last_word(body, size);
  std::uint64_t state[8];
  digest(state, std::uint64_t{prefix}, size, [&](int at) {
    return swap_bytes(at < whole ? load_word<std::uint64_t>(body + at) : (at == whole ? last : 0));
  });
  LC_UNROLL
  for (int i = 0; i < 4; ++i) {
    store_word(out + 8 * i, swap_bytes(state[i]));
  }
}

struct Job {  // NOLINT(clang-analyzer-optin.performance.Padding): in the order of a call
  std::uint8_t* out;
  std::uint8_t prefix;
  const std::uint8_t* body;
  int size;
};

LC_HD void hash(Job job) { hash_with_prefix(job.out, job.prefix, job.body, job.size); }

// A hashing stage returns item i's Job from first(i), and may have a second(i) that uses the
// result. Sizes are the same for all items.
template <class Stage>
concept HasSecond = requires(Stage stage) {
  stage.second(0U);
};

template <class Stage>
struct InTurn : Stage {
  LC_HD void operator()(std::uint32_t i) const {
    hash(this->first(i));
    if constexpr (HasSecond<Stage>) {
      hash(this->second(i));
    }
  }
};

// An executor with vectors hashes several items at once.
template <class Exec, class Stage>
void run_stage(Exec& x, std::uint32_t count, const Stage& stage) {
  if constexpr (requires { x.hashes(count, stage); }) {
    x.hashes(count, stage);
  } else {
    x.items(count, InTurn<Stage>{stage});
  }
}

}  // namespace latcrypt::sha512
