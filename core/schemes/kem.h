// What every KEM does with a task, and the stages that they share. Beside what keyed.h lists, a
// scheme S provides:
//   Item                       the scratch memory of one operation
//   encapsulate(x, task, work), decapsulate(x, task, work)   with a KemWork
// A bad key or ciphertext is computed on like any other, and its status is set at the end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/primitives/sponge_stage.h"
#include "core/primitives/team.h"
#include "core/schemes/key_rows.h"
#include "core/schemes/keyed.h"
#include "core/schemes/randomness.h"

namespace latcrypt {

constexpr int shared_secret_size = 32;

// An executor that does a whole chunk in one thread, so that its items can share serial work.
template <class Exec>
concept OneThread = requires {
  typename std::enable_if_t<Exec::width() == 1>;
};

// Hashes one aligned place of each row into another.
template <class Function, int InBytes, int OutBytes>
struct HashRows {
  static constexpr int rate = Function::rate;
  Output from;
  Output to;

  LC_HD auto input(std::uint32_t i) const {
    constexpr int whole = InBytes / 8 * 8;
    const std::uint64_t tail = load_partial(from.row(i) + whole, InBytes - whole);
    return Concatenation<whole, 0, InBytes - whole, Function::suffix>{from.row(i), nullptr, tail};
  }
  LC_HD Squeeze<OutBytes> output(std::uint32_t i) const { return {to.row(i), 0}; }
};

// SHA-3's input of two aligned arrays of 32 bytes.
LC_HD Concatenation<32, 32, 0, keccak::sha3_suffix> sha3_of_pair(const std::uint8_t* first,
                                                                 const std::uint8_t* second) {
  return {first, second, 0};
}

// What the stages of one operation share.
template <class Key, class Item, int Degree = 256>
struct KemWork {
  static constexpr int degree = Degree;
  KeyLookup<Key> keys;
  Item* items;
  Column ciphertexts;
  Output ciphertexts_out;
  Output shared_secrets;

  KemWork(const Task& task, KeyLookup<Key> lookup, Item* scratch)
      : keys(lookup),
        items(scratch),
        ciphertexts(task.ciphertexts),
        ciphertexts_out(task.ciphertexts_out),
        shared_secrets(task.shared_secrets_out) {}

  // The column of a place in the first item.
  [[nodiscard]] static Output column(std::uint8_t* first) { return {first, sizeof(Item)}; }
};

template <class Key>
struct Conclude {
  KeyLookup<Key> keys;
  Column ciphertexts;
  std::size_t ciphertext_size;
  Result* results;

  LC_HD void operator()(std::uint32_t i) const {
    const Status of_item = ciphertexts.size(i) == ciphertext_size ? Status::ok : Status::invalid;
    results[i].status = keys[i].valid ? of_item : Status::bad_key;
  }
};

template <class S>
std::size_t kem_scratch(Op op, std::uint32_t items, std::uint32_t encoded_keys,
                        std::uint32_t /*width*/) {
  return key_scratch<S>(op, items, encoded_keys) +
         (op == Op::encapsulate || op == Op::decapsulate ? items * sizeof(typename S::Item) : 0);
}

template <class S, class Exec>
void run_kem_task(Exec& x, const Task& task) {
  using Item = typename S::Item;
  using Secret = typename S::Secret;
  using Public = typename S::Public;
  run_keyed_task<S>(
      x, task,
      [&](KeyLookup<Secret> keys) {
        S::decapsulate(x, task, {task, keys, x.template scratch<Item>(task.count)});
        x.items(task.count,
                Conclude<Secret>{keys, task.ciphertexts, S::ciphertext_size, task.results});
      },
      [&](KeyLookup<Public> keys) {
        S::encapsulate(x, task, {task, keys, x.template scratch<Item>(task.count)});
        x.items(task.count, Conclude<Public>{keys, {}, 0, task.results});
      });
}

// A family's entry point. Each of its schemes has a number, `set`.
template <class... S, class Exec>
void run_kem_set(Exec& x, int set, const Task& task) {
  ((set == S::set ? run_kem_task<S>(x, task) : void()), ...);
}

}  // namespace latcrypt
