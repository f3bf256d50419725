// What every signature scheme does with a task. Beside what keyed.h lists, a scheme S provides
// sign(x, task, keys), verify(x, task, keys), and the scratch memory of each.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/schemes/keyed.h"

namespace latcrypt {

template <class S>
std::size_t signature_scratch(Op op, std::uint32_t items, std::uint32_t encoded_keys,
                              std::uint32_t width) {
  return key_scratch<S>(op, items, encoded_keys) +
         (op == Op::sign ? S::sign_scratch(items, width) : 0) +
         (op == Op::verify ? items * S::verify_scratch : 0);
}

template <class S, class Exec>
void run_signature_task(Exec& x, const Task& task) {
  run_keyed_task<S>(
      x, task, [&](auto keys) { S::sign(x, task, keys); },
      [&](auto keys) { S::verify(x, task, keys); });
}

}  // namespace latcrypt
