// ML-DSA's entry point, which each back end instantiates with its executor.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/schemes/mldsa/sign.h"
#include "core/schemes/mldsa/verify.h"
#include "core/schemes/task.h"

namespace latcrypt::mldsa {

template <class Key>
struct ReportKey {
  const Key* keys;
  Result* results;

  LC_HD void operator()(std::uint32_t i) const {
    results[i].status = keys[i].valid ? Status::ok : Status::bad_key;
  }
};

template <class P>
std::size_t scratch_size(Op op, std::uint32_t items, std::uint32_t encoded_keys,
                         std::uint32_t width) {
  switch (op) {
    case Op::generate:
    case Op::prepare_secret:
      return items * secret_key_scratch<P>;
    case Op::prepare_public:
      return items * public_key_scratch<P>;
    case Op::sign:
      return encoded_keys * secret_key_scratch<P> + sign_scratch<P>(items, width);
    case Op::verify:
      return encoded_keys * public_key_scratch<P> + items * sizeof(Verifying<P>);
    case Op::hash:
      break;
  }
  return 0;
}

template <class P, class Exec>
void run_set(Exec& x, const Task& task) {
  using Secret = PreparedSecret<P>;
  using Public = PreparedPublic<P>;
  KeyWork<P> work{task.encoded_keys,
                  nullptr,
                  reinterpret_cast<Secret*>(task.prepared_keys_out.data),
                  task.public_keys_out,
                  task.expanded_keys_out,
                  task.op != Op::generate};
  const bool encoded = task.prepared_keys == nullptr;
  switch (task.op) {
    case Op::generate:
      draw_random<seed_size>(x, task, task.secret_keys_out);
      work.encoded = {task.secret_keys_out.data, nullptr, task.secret_keys_out.stride, seed_size};
      [[fallthrough]];
    case Op::prepare_secret:
      x.items(task.count, ReportKey<Secret>{expand_secret_keys(x, task.count, work), task.results});
      break;
    case Op::prepare_public: {
      auto* keys = reinterpret_cast<Public*>(task.prepared_keys_out.data);
      expand_public_keys(x, task.count, task.encoded_keys, keys);
      x.items(task.count, ReportKey<Public>{keys, task.results});
      break;
    }
    case Op::sign:
      sign<P>(x, task, {task, encoded ? expand_secret_keys(x, task.key_count, work) : nullptr});
      break;
    case Op::verify: {
      Public* keys = nullptr;
      if (encoded) {
        keys = x.template scratch<Public>(task.key_count);
        expand_public_keys(x, task.key_count, task.encoded_keys, keys);
      }
      verify<P>(x, task, {task, keys});
      break;
    }
    case Op::hash:
      break;
  }
}

// A set is named by its k.
template <class Exec>
void run(Exec& x, int set, const Task& task) {
  if (set == MlDsa44::k) {
    run_set<MlDsa44>(x, task);
  } else if (set == MlDsa65::k) {
    run_set<MlDsa65>(x, task);
  } else {
    run_set<MlDsa87>(x, task);
  }
}

}  // namespace latcrypt::mldsa
