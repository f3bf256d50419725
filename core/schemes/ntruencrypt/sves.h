// NTRUEncrypt's encryption and decryption, with SVES padding. Decryption encrypts again and
// compares bytes, so that every fault takes the same steps to the same answer.
//
// For benchmarks, the same stages also run unpadded, as the papers' e = r h + m and m = f e mod 3.
// A row to encrypt is then the block that gives m, and the bytes that stand for IGF-2's hashes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/schemes/ntruencrypt/hashing.h"
#include "core/schemes/ntruencrypt/keys.h"

namespace latcrypt::ntruencrypt {

// Keeps `wanted` bytes of a stream, after `skipped` others.
struct Window {
  std::uint8_t* to;
  int skipped;
  int wanted;

  [[nodiscard]] LC_HD bool done() const { return wanted == 0; }

  LC_HD void offer(std::int32_t byte) {
    if (skipped-- <= 0) {
      *to++ = static_cast<std::uint8_t>(byte);
      --wanted;
    }
  }
};

// The bytes that MGF-TP-1 always draws. Too few are accepted with a chance below 2^-128.
constexpr int mask_bytes(int capacity) { return capacity / 4 + 96; }

template <int N>
struct Sves {
  using Secret = PreparedSecret<N>;
  using Public = PreparedPublic<N>;
  static constexpr std::uint32_t most_attempts = 128;  // each fails with a chance below 1/4
  static constexpr int packed_room = N * log_q / 8;
  static constexpr int block_room = 3 * N / 16;
  static constexpr int mask_room = mask_bytes(N);

  struct alignas(64) Item {
    std::int16_t blinded[N];  // R, or m' after opening
    std::int8_t trits[5 * mask_room];
    std::uint8_t packed[packed_room];
    std::uint8_t block[block_room];  // the salt, the length and the message, and zeros
    std::uint8_t coins[seed_size];
    std::int32_t faults;
  };

  static std::size_t scratch(std::uint32_t items) {
    return items * (sizeof(Item) + sizeof(Hashing)) + rejection_scratch(items, most_attempts);
  }

  // What needs no key.
  struct Work {
    static constexpr int degree = stage_degree<N>;
    HashWork hashes;
    Item* items;
    bool padded;

    // The input of MGF-TP-1.
    template <class Team>
    LC_HD void write_residues(Team team, std::uint32_t index, Share<Team, N>& big_r) const {
      std::uint8_t* to = hashes.items[index].input;
      team.template each<N>([&](At i) { big_r[i] &= 3; });
      pack<2>(team, to, big_r);
      zero_bytes(team, to + N / 4, 64);
    }

    // Its output, in {0, 1, 2}. Returns a mask of whether the stream fell short.
    template <class Team>
    LC_HD std::int32_t read_mask(Team team, std::uint32_t index, Share<Team, N>& mask) const {
      if (!padded) {
        mask = {};
        return 0;
      }
      std::int8_t* trits = items[index].trits;
      Share<Team, mask_room> bytes;
      load(team, bytes, hashes.items[index].stream);
      team.template each<mask_room>([&](At i) { bytes[i] |= ~ct::less(bytes[i], 243); });
      const std::int32_t kept = compact(team, bytes);
      team.template each<mask_room>([&](At i) {
        LC_UNROLL
        for (int digit = 0; digit < 5; ++digit) {
          const std::int32_t rest = bytes[i] * 171 >> 9;
          trits[5 * i.index + digit] = static_cast<std::int8_t>(bytes[i] - 3 * rest);
          bytes[i] = rest;
        }
      });
      team.sync();
      load(team, mask, trits);
      team.sync();
      return ct::less(5 * kept, hashes.params.n);
    }
  };

  template <class Key>
  struct KeyedWork : Work {
    KeyLookup<Key> keys;
  };

  struct ImportMessage : Work {
    Column messages;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Params& p = this->hashes.params;
      std::uint8_t* block = this->items[index].block;
      const std::uint8_t* row = messages.row(index);
      const auto size = static_cast<int>(messages.size(index));
      if (this->padded) {
        place(team, block + p.salt_size + 1, block_room - p.salt_size - 1, row, size);
        if (team.lane() == 0) {
          block[p.salt_size] = static_cast<std::uint8_t>(size);
        }
      } else {
        place(team, block, block_room, row, p.block_size());
        copy_bytes(team, this->hashes.items[index].stream, row + p.block_size(),
                   size - p.block_size());
      }
    }
  };

  struct DrawSalt : Work {
    static constexpr int rate = keccak::shake256_rate;
    streams::Label label;

    LC_HD streams::Input input(std::uint32_t slot) const {
      return {&label, this->items[this->hashes.round.item(slot)].coins, seed_size};
    }
    LC_HD streams::Feeding<1, Window> output(std::uint32_t slot) const {
      const Round& round = this->hashes.round;
      const int size = this->hashes.params.salt_size;
      return {{this->items[round.item(slot)].block, static_cast<int>(round.made) * size, size}};
    }
  };

  // The seed of IGF-2. What follows the message is shifted there, since its length may be secret.
  template <class Key>
  struct WriteSeed : KeyedWork<Key> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t slot) const {
      const Params& p = this->hashes.params;
      const std::uint32_t index = this->hashes.round.item(slot);
      const std::uint8_t* block = this->items[index].block;
      const std::uint8_t* head = public_half(this->keys[index]).head;
      Hashing& to = this->hashes.items[index];
      Share<Team, seed_room> bytes;
      team.template each<seed_room>([&](At i) {
        const int at = i.index - 3;
        bytes[i] = at < 0 || at >= 2 * p.salt_size
                       ? 0
                       : (at < p.salt_size ? block[at] : head[at - p.salt_size]);
      });
      shift_up(team, bytes, block[p.salt_size], p.message_size());
      team.template each<seed_room>([&](At i) {
        if (i.index < 3) {
          bytes[i] = static_cast<std::int32_t>(p.oid >> 8 * (2 - i.index));
        } else if (i.index < 3 + p.message_size()) {
          bytes[i] |= block[p.salt_size + 1 + i.index - 3];
        }
      });
      save(team, to.input, bytes);
      if (team.lane() == 0) {
        to.length = block[p.salt_size];
      }
    }
  };

  // R = r h.
  template <class Key>
  struct Blind : KeyedWork<Key> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t slot) const {
      const Params& p = this->hashes.params;
      const std::uint32_t index = this->hashes.round.item(slot);
      Positions<Team, N> list(team, this->hashes.items[index].candidates, p.candidates);
      Share<Team, N> r;
      list.take(r, p, p.r, -1);
      Share<Team, N> h;
      load(team, h, public_half(this->keys[index]).h);
      p.multiply<small>(team, r, h, r);
      keep(team, index, r);
      if (team.lane() == 0) {
        this->items[index].faults = list.exhausted();
      }
    }

    template <class Team>
    LC_HD void keep(Team team, std::uint32_t index, Share<Team, N>& big_r) const {
      save(team, this->items[index].blinded, big_r);
      this->write_residues(team, index, big_r);
    }
  };

  // e = R + m', and whether m' is balanced enough.
  struct AddMessage : Work {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t slot) const {
      const Params& p = this->hashes.params;
      const std::uint32_t index = this->hashes.round.item(slot);
      Item& item = this->items[index];
      Share<Team, N> m;
      std::int32_t faults = this->read_mask(team, index, m);
      Share<Team, N / 2> triples;
      unpack<3>(team, triples, item.block);
      team.template each<N / 2>([&](At i) {
        const std::int32_t high = triples[i] * 11 >> 5;
        item.trits[2 * i.index] = static_cast<std::int8_t>(high);
        item.trits[2 * i.index + 1] = static_cast<std::int8_t>(triples[i] - 3 * high);
      });
      team.sync();
      // The ones in the low half, and the twos in the high one.
      const std::int32_t counts = total<N>(team, [&](At i) {
        const std::int32_t sum = (m[i] + item.trits[i.index]) & ct::less(i.index, p.n);
        const std::int32_t digit = sum - (ct::less(2, sum) & 3);
        m[i] = (item.blinded[i.index] + digit) & (q - 1);
        return (digit & 1) + (digit >> 1 << 16);
      });
      const std::int32_t ones = counts & 0xffff;
      const std::int32_t twos = counts >> 16;
      faults |= ct::less(ones, p.dm0) | ct::less(twos, p.dm0) | ct::less(p.n - ones - twos, p.dm0);
      pack<log_q>(team, item.packed, m);
      if (team.lane() == 0 && this->padded) {
        item.faults |= faults;
      }
    }
  };

  struct Release : KeyedWork<Public> {
    Output ciphertexts;
    Result* results;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t slot) const {
      const std::uint32_t index = this->hashes.round.item(slot);
      // Public: an attempt fails by its mask, which is fresh for each salt and is thrown away.
      if (ct::declassify(this->items[index].faults) != 0) {
        this->hashes.round.retry(team, index);
        return;
      }
      export_row(team, ciphertexts, index, this->items[index].packed);
      if (team.lane() == 0) {
        results[index].status = this->keys[index].valid ? Status::ok : Status::bad_key;
      }
    }
  };

  // m' = f e modulo 3, and R = e - m'.
  struct Open : KeyedWork<Secret> {
    Column ciphertexts;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Params& p = this->hashes.params;
      Item& item = this->items[index];
      import_row(team, item.packed, packed_room, ciphertexts, index, p.ciphertext_size());
      Share<Team, N> e;
      Share<Team, N> product;
      unpack<log_q>(team, e, item.packed);
      team.template each<N>([&](At i) { e[i] &= ct::less(i.index, p.n); });
      save(team, item.blinded, e);  // a warp has no registers to keep it in
      load(team, product, this->keys[index].big_f);
      p.multiply<small>(team, product, e, product);
      team.template each<N>([&](At i) {
        const std::int32_t value = item.blinded[i.index];
        const std::int32_t digit = ring::reduce<3>(lifted(value + 3 * product[i]));
        item.blinded[i.index] = static_cast<std::int16_t>(digit);
        e[i] = value - digit;
      });
      this->write_residues(team, index, e);
    }
  };

  // The block, with its length clamped and zeros after the message.
  struct RecoverBlock : Work {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Params& p = this->hashes.params;
      Item& item = this->items[index];
      Share<Team, N> m;
      this->read_mask(team, index, m);
      team.template each<N>([&](At i) {
        const std::int32_t difference = item.blinded[i.index] - m[i];
        m[i] = difference + (ct::negative(difference) & 3);
      });
      save(team, item.trits, m);
      team.sync();
      Share<Team, N / 2> triples;
      team.template each<N / 2>([&](At i) {
        triples[i] = (3 * item.trits[2 * i.index] + item.trits[2 * i.index + 1]) & 7;
      });
      pack<3>(team, item.block, triples);
      team.sync();
      if (this->padded) {
        const std::int32_t stated = item.block[p.salt_size];
        const std::int32_t length =
            ct::select(ct::opaque(ct::less(stated, p.message_size())), stated, p.message_size());
        team.sync();
        std::uint8_t* rest = item.block + p.salt_size;
        spread(team, block_room - p.salt_size, [&](int i) {
          rest[i] = static_cast<std::uint8_t>(i == 0 ? length : rest[i] & ct::less(i - 1, length));
        });
      }
    }
  };

  struct Compare : KeyedWork<Secret> {
    Column ciphertexts;
    Output messages;
    Result* results;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Params& p = this->hashes.params;
      const Item& item = this->items[index];
      bool good = ciphertexts.size(index) == static_cast<std::size_t>(p.ciphertext_size());
      if (good && this->padded) {
        // Public: the one answer that the caller gets.
        good = ct::declassify(item.faults | bytes_differ(team, item.packed, ciphertexts.row(index),
                                                         p.ciphertext_size())) == 0;
      }
      const bool usable = this->keys[index].valid;
      Result result{usable ? Status::invalid : Status::bad_key, 0};
      if (good && usable) {
        export_row(team, messages, index, item.block + (this->padded ? p.salt_size + 1 : 0));
        // Public: the length of a good message is part of that answer.
        result = {Status::ok, this->padded ? ct::declassify(std::uint32_t{item.block[p.salt_size]})
                                           : static_cast<std::uint32_t>(messages.stride)};
      }
      if (team.lane() == 0) {
        results[index] = result;
      }
    }
  };

  template <class Exec>
  static void draw_mask(Exec& x, const Work& work) {
    if (work.padded) {
      fill_stream(x, work.hashes, true, (mask_room - 1) / work.hashes.params.digest_size() + 1);
    }
  }

  // Enc(message, salt) of each block in the round.
  template <class Exec, class Key>
  static void seal(Exec& x, const KeyedWork<Key>& work) {
    const std::uint32_t count = work.hashes.round.slots();
    if (work.padded) {
      x.teams(count, WriteSeed<Key>{work});
      fill_stream(x, work.hashes, false, work.hashes.params.hashes());
    }
    x.items(count, ReadCandidates{work.hashes});
    x.teams(count, Blind<Key>{work});
    draw_mask(x, work);
    x.teams(count, AddMessage{work});
  }

  template <class Exec, class Key>
  static KeyedWork<Key> start(Exec& x, const Set& set, const Task& task, KeyLookup<Key> keys) {
    const Round all{nullptr, task.count, 1, 0, nullptr, nullptr};
    return {{{set.params, all, x.template scratch<Hashing>(task.count)},
             x.template scratch<Item>(task.count),
             !task.unpadded},
            keys};
  }

  template <class Exec>
  static void encrypt(Exec& x, const Set& set, const Task& task, KeyLookup<Public> keys) {
    KeyedWork<Public> work = start(x, set, task, keys);
    x.teams(task.count, ImportMessage{work, task.messages});
    if (work.padded) {
      draw_random<seed_size>(x, task, {work.items->coins, sizeof(Item)});
    }
    RejectionLoop(x, task.count, most_attempts, 1)
        .run(x, nullptr, task.count, [&](const Round& round) {
          work.hashes.round = round;
          if (work.padded) {
            x.sponges(round.slots(), DrawSalt{work, {set.name, "encrypt"}});
          }
          seal(x, work);
          x.teams(round.slots(), Release{work, task.ciphertexts_out, task.results});
        });
  }

  template <class Exec>
  static void decrypt(Exec& x, const Set& set, const Task& task, KeyLookup<Secret> keys) {
    const KeyedWork<Secret> work = start(x, set, task, keys);
    x.teams(task.count, Open{work, task.ciphertexts});
    draw_mask(x, work);
    x.teams(task.count, RecoverBlock{work});
    if (work.padded) {
      seal(x, work);
    }
    x.teams(task.count, Compare{work, task.ciphertexts, task.messages_out, task.results});
  }
};

}  // namespace latcrypt::ntruencrypt
