// Expands public keys into the form that verification uses (FIPS 204, Algorithm 8, lines 1 to 6).
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/primitives/sponge_stage.h"
#include "core/schemes/mldsa/params.h"
#include "core/schemes/mldsa/sampling.h"
#include "core/schemes/task.h"

namespace latcrypt::mldsa {

template <class P>
struct PreparedPublic {
  // Row i of A, then -t1[i] * 2^d: one inner product with (z, c) gives w'[i].
  StoredNtt a_hat[P::k][P::l + 1];
  std::uint8_t tr[hash_size];
  bool valid;
};

// Algorithm 32, ExpandA, for keys of either kind. A row of `rho` starts with the key's rho.
template <class P, class Key>
struct ExpandA {
  static constexpr int rate = keccak::shake128_rate;
  static constexpr std::uint32_t per_key = P::k * P::l;
  Output rho;
  Key* keys;

  LC_HD Concatenation<seed_size, 0, 2> input(std::uint32_t i) const {
    ct::declassify_bytes(rho.row(i / per_key), seed_size);  // it is in the public key
    return {rho.row(i / per_key), nullptr, (i % per_key / P::l) << 8 | i % P::l};
  }
  LC_HD UniformSampler output(std::uint32_t i) const {
    return {&keys[i / per_key].a_hat[i % per_key / P::l][i % P::l], 0, {}};
  }
};

// tr = H(pk).
template <class P, class Key>
struct HashPublicKey {
  static constexpr int rate = keccak::shake256_rate;
  Output public_keys;
  Key* keys;

  LC_HD Concatenation<P::public_key_size> input(std::uint32_t i) const {
    return {public_keys.row(i), nullptr, 0};
  }
  LC_HD Squeeze<hash_size> output(std::uint32_t i) const { return {keys[i].tr, 0}; }
};

// Algorithm 23, pkDecode. A key of the wrong length goes on as zeros, marked invalid.
template <class P>
struct ImportPublicKey {
  Column encoded;
  Output aligned;
  PreparedPublic<P>* keys;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t key) const {
    const bool valid = encoded.size(key) == P::public_key_size;
    std::uint8_t* pk = aligned.row(key);
    if (valid) {
      copy_bytes(team, pk, encoded.row(key), P::public_key_size);
    } else {
      zero_bytes(team, pk, P::public_key_size);
    }
    team.sync();
    LC_ROLLED
    for (int row = 0; row < P::k; ++row) {
      Poly<Team> t1;
      NttPoly<Team> t1_hat;
      unpack<P::t1_bits>(team, t1, pk + seed_size + row * P::t1_size);
      team.template each<n>([&](At i) { t1[i] *= -(1 << d); });
      ntt(team, t1_hat, t1);
      store(team, keys[key].a_hat[row][P::l], t1_hat);
    }
    if (team.lane() == 0) {
      keys[key].valid = valid;
    }
  }
};

template <class P, class Exec>
void expand_public_keys(Exec& x, std::uint32_t count, Column encoded, PreparedPublic<P>* keys) {
  using Key = PreparedPublic<P>;
  const Output aligned{x.template scratch<std::uint8_t>(count * P::public_key_size),
                       P::public_key_size};
  x.teams(count, ImportPublicKey<P>{encoded, aligned, keys});
  x.sponges(count * P::k * P::l, ExpandA<P, Key>{aligned, keys});
  x.sponges(count, HashPublicKey<P, Key>{aligned, keys});
}

}  // namespace latcrypt::mldsa
