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

// A set is named by its row.
template <class Exec>
void run(Exec& x, int row, const Task& task) {
  const Set& set = sets[row];
  if (capacity_of(set.params.n) == 768) {
    Operations<768>::run(x, set, task);
  } else if (capacity_of(set.params.n) == 1280) {
    Operations<1280>::run(x, set, task);
  } else {
    Operations<1536>::run(x, set, task);
  }
}

}  // namespace latcrypt::ntruencrypt
