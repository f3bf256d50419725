// NTRU-MLS's entry point, which each back end instantiates with its executor.
#pragma once

#include "core/schemes/ntrumls/signing.h"

namespace latcrypt::ntrumls {

template <int N>
struct Operations : KeyOperations<N>, Signing<N> {
  using Secret = PreparedSecret<N>;
  using Public = PreparedPublic<N>;

  template <class Exec>
  static void run(Exec& x, const Set& set, const Task& task) {
    run_keyed_task<Operations>(
        x, task, [&](auto keys) { Operations::sign(x, set, task, keys); },
        [&](auto keys) { Operations::verify(x, set, task, keys); }, set);
  }
};

// A set is named by its row.
template <class Exec>
void run(Exec& x, int row, const Task& task) {
  const Set& set = sets[row];
  if (capacity_of(set) == 512) {
    Operations<512>::run(x, set, task);
  } else if (capacity_of(set) == 768) {
    Operations<768>::run(x, set, task);
  } else {
    Operations<1024>::run(x, set, task);
  }
}

}  // namespace latcrypt::ntrumls
