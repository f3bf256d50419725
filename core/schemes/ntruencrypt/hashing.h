// The stages of SVES that hash: IGF-2, which yields the positions of r, and the blocks of MGF-TP-1.
// Each takes a fixed time for its set, whatever the message and its length.
#pragma once

#include <cstdint>

#include "core/schemes/ntruencrypt/params.h"
#include "core/schemes/rejection.h"

namespace latcrypt::ntruencrypt {

constexpr int seed_room = 320;  // IGF-2's input: the OID, the message, the salt and the head of h
constexpr int most_hashes = 64;
constexpr int most_candidates = 1568;

struct alignas(64) Hashing {
  std::uint8_t input[sha32::Pending::room(1536 / 4)];  // zeros follow it
  std::uint8_t stream[most_hashes * 32 + 64];
  std::int16_t candidates[most_candidates];
  sha32::Pending pending;
  std::int32_t length;  // of the message
};

struct HashWork {
  Params params;
  Round round;
  Hashing* items;

  [[nodiscard]] LC_HD Hashing& own(std::uint32_t slot) const { return items[round.item(slot)]; }
};

// For IGF-2, the input is the seed. For the mask, it is R modulo 4, whose hash is the seed.
struct StartStream : HashWork {
  bool for_mask;

  LC_HD void operator()(std::uint32_t slot) const {
    const Params& p = params;
    Hashing& item = own(slot);
    const int shortest = for_mask ? (p.n + 3) / 4 : 3 + 2 * p.salt_size;
    item.pending.start(p.hash, item.input, for_mask ? shortest : shortest + item.length, shortest,
                       for_mask ? shortest : shortest + p.message_size(), for_mask ? 0 : 2);
    if (for_mask) {
      for (int at = 0; at < 64; at += 8) {
        store_word(item.input + at, std::uint64_t{0});
      }
      item.pending.finish<std::uint32_t>(p.hash, 0, false, item.input);
      item.pending.start(p.hash, item.input, p.digest_size(), p.digest_size(), p.digest_size(), 2);
    }
  }
};

// A thread hashes as many counters as Word has lanes.
template <class Word>
struct FillStream : HashWork {
  static constexpr std::uint32_t lanes = sizeof(Word) / 4;
  std::uint32_t threads;  // for each item
  bool big_endian;

  LC_HD void operator()(std::uint32_t thread) const {
    Hashing& item = own(thread / threads);
    const std::uint32_t first = thread % threads * lanes;
    item.pending.finish<Word>(params.hash, first, big_endian,
                              item.stream + static_cast<int>(first) * params.digest_size());
  }
};

template <class Exec>
void fill_stream(Exec& x, const HashWork& work, bool for_mask, int hashes) {
  using Fill = FillStream<typename Exec::Words>;
  const std::uint32_t threads = (static_cast<std::uint32_t>(hashes) - 1) / Fill::lanes + 1;
  x.items(work.round.slots(), StartStream{work, for_mask});
  x.items(work.round.slots() * threads, Fill{work, threads, for_mask});
}

// libntru reads the first hashes as one little-endian number, and takes c bits at a time from its
// top. The few bits left over stay at the bottom when it puts each further hash above them.
struct ReadCandidates : HashWork {
  LC_HD void operator()(std::uint32_t slot) const {
    const Params& p = params;
    Hashing& item = own(slot);
    const std::uint8_t* piece = item.stream;
    int piece_size = p.first_hashes * p.digest_size();
    const auto bits_from = [&](int bit) {
      const std::uint8_t* from = piece + bit / 8;
      return (from[0] | from[1] << 8 | from[2] << 16) >> bit % 8;
    };
    std::int32_t left = 0;
    int left_bits = 0;
    LC_ROLLED
    for (int k = 0; k < p.candidates; piece += piece_size, piece_size = p.digest_size()) {
      const std::int32_t bottom = (bits_from(0) & 0xffff) << left_bits | left;
      int bits = 8 * piece_size + left_bits;
      for (; bits >= p.c && k < p.candidates; ++k) {
        bits -= p.c;
        const std::int32_t top = bits >= left_bits ? bits_from(bits - left_bits) : bottom >> bits;
        item.candidates[k] = p.position(top & ((1 << p.c) - 1), p.c);
      }
      left_bits = bits % p.c;
      left = bottom & ((1 << left_bits) - 1);
    }
  }
};

}  // namespace latcrypt::ntruencrypt
