// GLP's entry point, which each back end instantiates with its executor.
#pragma once

#include <algorithm>
#include <span>

#include "core/schemes/glp/constants.h"
#include "core/schemes/glp/keys.h"
#include "core/schemes/glp/signing.h"

namespace latcrypt::glp {

constexpr std::uint32_t slots_for(int n, Op op, std::uint32_t items, std::uint32_t encoded_keys,
                                  std::uint32_t width) {
  return std::max(encoded_keys,
                  op == Op::sign ? attempt_slots(items, std::min(width, widest_round(n))) : items);
}

constexpr std::size_t scratch_size(int n, Op op, std::uint32_t items, std::uint32_t encoded_keys,
                                   std::uint32_t width) {
  const std::uint32_t keys = op == Op::generate ? items : encoded_keys;
  return Constants::scratch_size(n) +
         slots_for(n, op, items, keys, width) * (Slot::size(n) + sizeof(bool)) +
         keys * (Key::size(n, has_secret_keys(op)) + sizeof(void*)) +
         items * sizeof(deterministic::Message) +
         rejection_scratch(items, deterministic::most_attempts);
}

// A set is named by its row.
template <class Exec>
void run(Exec& x, int row, const Task& given) {
  const Set& set = sets[row];
  const Constants& constants = constants_of(row);
  Task task = given.op == Op::generate ? deterministic::draw_seeds(x, given) : given;
  const bool encoded = task.prepared_keys == nullptr;
  const std::size_t slot_size = Slot::size(set.params.n);
  const std::uint32_t slots =
      slots_for(set.params.n, task.op, task.count, encoded ? task.key_count : 0, x.width());
  const Work work{set.params,
                  constants.tables.on(x),
                  x.constant(std::span(constants.a)),
                  {x.template scratch<std::uint8_t>(slots * slot_size), slot_size}};
  if (encoded) {
    task.prepared_keys = expand_keys(x, set, task, work);
  }
  if (task.op != Op::sign && task.op != Op::verify) {
    return;
  }
  const KeyLookup<Key> keys(task, nullptr);
  deterministic::Message* messages = deterministic::hash_messages(x, set.name, task, keys);
  const Signing signing{work, keys, messages};
  if (task.op == Op::sign) {
    x.sponges(task.count, deterministic::DeriveKey<Key>{{set.name, "sign"}, keys, messages});
    sign(x, set, task, signing, slots);
  }
  verify(x, set, task, signing);
}

}  // namespace latcrypt::glp
