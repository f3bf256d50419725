// What every signature scheme does with a task. A scheme S provides:
//   Secret, Public             its prepared keys, each with a member `valid`
//   expand_secret(x, task, keys), expand_public(x, task, keys)   from task.encoded_keys
//   generate(x, task), sign(x, task, keys), verify(x, task, keys)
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

template <class S>
std::size_t signature_scratch(Op op, std::uint32_t items, std::uint32_t encoded_keys,
                              std::uint32_t width) {
  if (op == Op::generate) {
    return S::generate_scratch(items);
  }
  if (op == Op::prepare_secret || op == Op::sign) {
    return encoded_keys * (sizeof(typename S::Secret) + S::secret_key_scratch) +
           (op == Op::sign ? S::sign_scratch(items, width) : 0);
  }
  return encoded_keys * (sizeof(typename S::Public) + S::public_key_scratch) +
         (op == Op::verify ? items * S::verify_scratch : 0);
}

// Where the task's encoded keys are expanded to. Null if its keys are prepared already.
template <class Key, class Exec>
Key* place_for_keys(Exec& x, const Task& task) {
  if (task.prepared_keys != nullptr) {
    return nullptr;
  }
  return task.prepared_keys_out.data != nullptr
             ? reinterpret_cast<Key*>(task.prepared_keys_out.data)
             : x.template scratch<Key>(task.key_count);
}

template <class S, class Exec>
void run_signature_task(Exec& x, const Task& task) {
  if (task.op == Op::generate) {
    S::generate(x, task);
  } else if (task.has_secrets()) {
    auto* keys = place_for_keys<typename S::Secret>(x, task);
    if (keys != nullptr) {
      S::expand_secret(x, task, keys);
    }
    task.op == Op::sign ? S::sign(x, task, {task, keys})
                        : x.items(task.count, ReportKey<typename S::Secret>{keys, task.results});
  } else {
    auto* keys = place_for_keys<typename S::Public>(x, task);
    if (keys != nullptr) {
      S::expand_public(x, task, keys);
    }
    task.op == Op::verify ? S::verify(x, task, {task, keys})
                          : x.items(task.count, ReportKey<typename S::Public>{keys, task.results});
  }
}

}  // namespace latcrypt
