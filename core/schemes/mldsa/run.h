// ML-DSA's entry point, which each back end instantiates with its executor.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/schemes/mldsa/sign.h"
#include "core/schemes/mldsa/verify.h"
#include "core/schemes/signature.h"

namespace latcrypt::mldsa {

template <class P>
struct Operations : SignStages<P>, Verifier<P> {
  using Secret = PreparedSecret<P>;
  using Public = PreparedPublic<P>;

  static constexpr std::size_t secret_key_scratch = sizeof(KeySeeds<P>) + P::public_key_size;
  static constexpr std::size_t public_key_scratch = P::public_key_size;

  static std::size_t generate_scratch(std::uint32_t items) {
    return items * (sizeof(Secret) + secret_key_scratch);
  }

  template <class Exec>
  static void generate(Exec& x, const Task& task) {
    const Output seeds = task.secret_keys_out;
    auto* keys = x.template scratch<Secret>(task.count);
    draw_random<seed_size>(x, task, seeds);
    expand_secret_keys<P>(x, task.count,
                          {{seeds.data, nullptr, seeds.stride, seed_size},
                           nullptr,
                           keys,
                           task.public_keys_out,
                           task.expanded_keys_out,
                           false});
    x.items(task.count, ReportKey<Secret>{keys, task.results});
  }

  template <class Exec>
  static void expand_secret(Exec& x, const Task& task, Secret* keys) {
    expand_secret_keys<P>(
        x, task.key_count,
        {task.encoded_keys, nullptr, keys, task.public_keys_out, task.expanded_keys_out, true});
  }

  template <class Exec>
  static void expand_public(Exec& x, const Task& task, Public* keys) {
    expand_public_keys(x, task.key_count, task.encoded_keys, keys);
  }
};

// A set is named by its k.
template <class Exec>
void run(Exec& x, int set, const Task& task) {
  if (set == MlDsa44::k) {
    run_signature_task<Operations<MlDsa44>>(x, task);
  } else if (set == MlDsa65::k) {
    run_signature_task<Operations<MlDsa65>>(x, task);
  } else {
    run_signature_task<Operations<MlDsa87>>(x, task);
  }
}

}  // namespace latcrypt::mldsa
