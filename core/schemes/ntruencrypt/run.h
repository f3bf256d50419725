// NTRUEncrypt's entry point, which each back end instantiates with its executor.
#pragma once

#include "core/schemes/ntruencrypt/sves.h"

namespace latcrypt::ntruencrypt {

template <int N>
struct Operations : KeyOperations<N>, Sves<N> {
  using Secret = PreparedSecret<N>;
  using Public = PreparedPublic<N>;

  static std::size_t scratch_size(Op op, std::uint32_t items, std::uint32_t encoded_keys,
                                  std::uint32_t /*width*/) {
    return key_scratch<Operations>(op, items, encoded_keys) +
           (op == Op::encrypt || op == Op::decrypt ? Operations::scratch(items) : 0);
  }

  template <class Exec>
  static void run(Exec& x, const Set& set, const Task& task) {
    run_keyed_task<Operations>(
        x, task, [&](auto keys) { Operations::decrypt(x, set, task, keys); },
        [&](auto keys) { Operations::encrypt(x, set, task, keys); }, set);
  }
};

// Calls f with the set's N, as a constant.
template <class F>
void with_capacity(const Set& set, F f) {
  if (capacity_of(set.params.n) == 768) {
    f(std::integral_constant<int, 768>());
  } else if (capacity_of(set.params.n) == 1280) {
    f(std::integral_constant<int, 1280>());
  } else {
    f(std::integral_constant<int, 1536>());
  }
}

// A set is named by its row.
template <class Exec>
void run(Exec& x, int row, const Task& task) {
  with_capacity(sets[row], [&](auto capacity) {
    Operations<decltype(capacity)::value>::run(x, sets[row], task);
  });
}

}  // namespace latcrypt::ntruencrypt
