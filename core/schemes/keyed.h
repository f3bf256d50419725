// How a task's keys get expanded, for schemes of every kind. A scheme S provides:
//   Secret, Public             its prepared keys, each with a member `valid`
//   expand_secret(x, task, keys), expand_public(x, task, keys)   from task.encoded_keys
//   generate(x, task)
//   and the scratch memory of each, beyond the prepared keys themselves
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/schemes/task.h"

namespace latcrypt {

template <class Key>
struct ReportKey {
  const Key* keys;
  Result* results;

  LC_HD void operator()(std::uint32_t i) const {
    results[i].status = keys[i].valid ? Status::ok : Status::bad_key;
  }
};

// What a task needs for its keys alone.
template <class S>
std::size_t key_scratch(Op op, std::uint32_t items, std::uint32_t encoded_keys) {
  if (op == Op::generate) {
    return S::generate_scratch(items);
  }
  return encoded_keys * (has_secret_keys(op) ? sizeof(typename S::Secret) + S::secret_key_scratch
                                             : sizeof(typename S::Public) + S::public_key_scratch);
}

// Calls expand(keys) unless the task's keys are prepared already, and then use(lookup) unless the
// task is only to prepare them.
template <class Key, class Exec, class Expand, class Use>
void with_keys(Exec& x, const Task& task, Expand expand, Use use) {
  Key* keys = nullptr;
  if (task.prepared_keys == nullptr) {
    keys = task.prepared_keys_out.data != nullptr
               ? reinterpret_cast<Key*>(task.prepared_keys_out.data)
               : x.template scratch<Key>(task.key_count);
    expand(keys);
    if (task.op == Op::prepare_secret || task.op == Op::prepare_public) {
      x.items(task.count, ReportKey<Key>{keys, task.results});
      return;
    }
  }
  use(KeyLookup<Key>(task, keys));
}

// A scheme whose sets are data gets its `set` as the last argument of the calls above.
template <class S, class Exec, class UseSecret, class UsePublic, class... Set>
void run_keyed_task(Exec& x, const Task& task, UseSecret use_secret, UsePublic use_public,
                    const Set&... set) {
  if (task.op == Op::generate) {
    S::generate(x, task, set...);
  } else if (has_secret_keys(task.op)) {
    with_keys<typename S::Secret>(
        x, task, [&](auto* keys) { S::expand_secret(x, task, keys, set...); }, use_secret);
  } else {
    with_keys<typename S::Public>(
        x, task, [&](auto* keys) { S::expand_public(x, task, keys, set...); }, use_public);
  }
}

}  // namespace latcrypt
