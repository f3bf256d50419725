// The stages that NTRU-MLS and GLP share (docs/instantiations.md): a secret key is a seed, attempts
// are numbered and take no fresh randomness, and the lowest accepted one wins.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/schemes/key_rows.h"
#include "core/schemes/randomness.h"
#include "core/schemes/rejection.h"
#include "core/schemes/streams.h"

namespace latcrypt::deterministic {

constexpr int seed_size = 32;  // Salsa20's key too
constexpr int hash_size = 64;  // tr and mu
constexpr std::uint32_t most_attempts = 1 << 20;

struct alignas(32) Message {
  std::uint8_t mu[hash_size];
  std::uint8_t key[seed_size];  // of its candidates
};

struct HashKey {
  static constexpr int rate = keccak::shake256_rate;
  streams::Label label;
  Output packed;
  int size;
  Output tr;

  [[nodiscard]] LC_HD streams::Input input(std::uint32_t i) const {
    return {&label, packed.row(i), size};
  }
  [[nodiscard]] LC_HD Squeeze<hash_size> output(std::uint32_t i) const { return {tr.row(i), 0}; }
};

template <class Key>
struct HashMessage {
  static constexpr int rate = keccak::shake256_rate;
  streams::Label label;
  KeyLookup<Key> keys;
  Column from;
  Message* messages;

  LC_HD streams::Input input(std::uint32_t i) const {
    return {&label, public_half(keys[i]).tr, hash_size, static_cast<int>(from.size(i)),
            from.row(i)};
  }
  LC_HD Squeeze<hash_size> output(std::uint32_t i) const { return {messages[i].mu, 0}; }
};

template <class Key>
struct DeriveKey {
  static constexpr int rate = keccak::shake256_rate;
  streams::Label label;
  KeyLookup<Key> keys;
  Message* messages;

  LC_HD streams::Input input(std::uint32_t i) const {
    return {&label, keys[i].seed, seed_size, hash_size, messages[i].mu};
  }
  LC_HD Squeeze<seed_size> output(std::uint32_t i) const { return {messages[i].key, 0}; }
};

// Each item's mu, in scratch memory.
template <class Exec, class Key>
Message* hash_messages(Exec& x, std::string_view set, const Task& task, KeyLookup<Key> keys) {
  auto* messages = x.template scratch<Message>(task.count);
  if (task.digests) {
    x.items(task.count, CopyRows<hash_size>{task.messages, {messages->mu, sizeof(Message)}});
  } else {
    x.sponges(task.count, HashMessage<Key>{{set, "msg"}, keys, task.messages, messages});
  }
  return messages;
}

// Draws the seeds of a task that generates keys, and returns the task that expands them.
template <class Exec>
Task draw_seeds(Exec& x, const Task& task) {
  const Output seeds = task.secret_keys_out;
  draw_random<seed_size>(x, task, seeds);
  Task expanding = task;
  expanding.key_count = task.count;
  expanding.encoded_keys = {seeds.data, nullptr, seeds.stride, seed_size};
  return expanding;
}

// Which slots of a round hold accepted attempts.
struct Acceptances {
  Round round;
  bool* accepted;
  Output attempts;

  // The slot of a pending item's lowest accepted attempt. Without one, it is -1 and the item is
  // retried.
  template <class Team>
  LC_HD int settle(Team team, std::uint32_t pending) const {
    const std::uint32_t index = round.pending_item(pending);
    const auto end = static_cast<int>((pending + 1) * round.ahead);
    auto slot = static_cast<int>(pending * round.ahead);
    while (slot < end && !team.any(slot + team.lane() < end && accepted[slot + team.lane()])) {
      slot += Team::size;
    }
    while (slot < end && !accepted[slot]) {
      ++slot;
    }
    if (slot >= end) {
      round.retry(team, index);
      return -1;
    }
    if (team.lane() == 0 && attempts.data != nullptr) {
      store_word(attempts.row(index), round.attempt(static_cast<std::uint32_t>(slot)) + 1);
    }
    return slot;
  }
};

// What a verifying stage reads and reports. A new signature too becomes good only there.
struct Claims {
  Column signatures;
  Result* results;
  Result good{Status::ok, 0};
  Status otherwise = Status::invalid;

  explicit Claims(const Task& task) : signatures(task.signatures), results(task.results) {
    if (task.op == Op::sign) {
      const Output made = task.signatures_out;
      signatures = {made.data, nullptr, made.stride, made.stride};
      good.size = static_cast<std::uint32_t>(made.stride);
      otherwise = Status::failed;
    }
  }

  LC_HD void report(std::uint32_t index, bool usable_key, bool holds) const {
    results[index] =
        usable_key && holds ? good : Result{usable_key ? otherwise : Status::bad_key, 0};
  }
};

}  // namespace latcrypt::deterministic
