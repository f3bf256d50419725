// Key generation (FIPS 204, Algorithm 6). A key in the expanded encoding takes the same path from
// its own rho, s1 and s2, and is valid if that reproduces its t0 and tr.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/primitives/ct.h"
#include "core/primitives/sponge_stage.h"
#include "core/schemes/mldsa/encoding.h"
#include "core/schemes/mldsa/public_key.h"
#include "core/schemes/mldsa/rounding.h"
#include "core/schemes/mldsa/sampling.h"
#include "core/schemes/task.h"

namespace latcrypt::mldsa {

// c * s1[i] and c * s2[i] are at most beta < 2^9 in size, so both fit in one coefficient, and one
// product with s1[i] + s2[i] * 2^s2_shift gives them both.
constexpr int s2_shift = 10;

template <class P>
struct PreparedSecret {
  static_assert(P::beta < 1 << (s2_shift - 1) && (P::beta + 1) << s2_shift < q / 2 && P::l <= P::k);

  StoredNtt a_hat[P::k][P::l];
  StoredNtt s_hat[P::k];
  StoredNtt t0_hat[P::k];
  std::uint8_t tr[hash_size];
  std::uint8_t key[seed_size];  // K
  bool valid;
};

template <class P>
struct alignas(8) KeySeeds {
  std::uint8_t xi[seed_size];
  std::uint8_t derived[2 * seed_size + hash_size];  // rho, rho', K
  std::uint8_t s[P::l + P::k][packed_size(4)];      // s1, then s2

  LC_HD std::uint8_t* rho() { return derived; }
  LC_HD std::uint8_t* rho_prime() { return derived + seed_size; }
  LC_HD std::uint8_t* key() { return derived + seed_size + hash_size; }
};

// What the stages below share. Keys of the wrong length go on as the zero seed, marked invalid.
template <class P>
struct KeyWork {
  Column encoded;
  KeySeeds<P>* seeds;
  PreparedSecret<P>* keys;
  Output public_keys;
  Output expanded_keys;  // optional
  bool for_signing;      // else only a_hat is filled in

  // The key's expanded encoding, or null if it comes from a seed.
  [[nodiscard]] LC_HD const std::uint8_t* given(std::uint32_t key) const {
    return encoded.size(key) == P::expanded_key_size ? encoded.row(key) : nullptr;
  }
};

template <class P>
struct ImportSeeds : KeyWork<P> {
  LC_HD void operator()(std::uint32_t key) const {
    KeySeeds<P>& own = this->seeds[key];
    if (const std::uint8_t* sk = this->given(key)) {
      copy_words(own.rho(), sk, seed_size);
      copy_words(own.key(), sk + seed_size, seed_size);
    } else if (this->encoded.size(key) == seed_size) {
      copy_words(own.xi, this->encoded.row(key), seed_size);
    } else {
      for (std::uint8_t& byte : own.xi) {
        byte = 0;
      }
    }
  }
};

// Line 1: (rho, rho', K) = H(xi || k || l).
template <class P>
struct DeriveSeeds : KeyWork<P> {
  static constexpr int rate = keccak::shake256_rate;

  [[nodiscard]] LC_HD bool wanted(std::uint32_t key) const { return this->given(key) == nullptr; }
  LC_HD Concatenation<seed_size, 0, 2> input(std::uint32_t key) const {
    return {this->seeds[key].xi, nullptr, P::l << 8 | P::k};
  }
  LC_HD Squeeze<sizeof(KeySeeds<P>::derived)> output(std::uint32_t key) const {
    return {this->seeds[key].derived, 0};
  }
};

// Algorithm 33.
template <class P>
struct ExpandS : KeyWork<P> {
  static constexpr int rate = keccak::shake256_rate;
  static constexpr std::uint32_t per_key = P::l + P::k;

  [[nodiscard]] LC_HD bool wanted(std::uint32_t i) const {
    return this->given(i / per_key) == nullptr;
  }
  LC_HD Concatenation<hash_size, 0, 2> input(std::uint32_t i) const {
    return {this->seeds[i / per_key].rho_prime(), nullptr, i % per_key};
  }
  LC_HD BoundedSampler<P> output(std::uint32_t i) const {
    return {{this->seeds[i / per_key].s[i % per_key], 0, 0}};
  }
};

// Lines 5, 6, 8 and 10: t = A s1 + s2, and the encodings but for K and tr.
template <class P>
struct ComputeT : KeyWork<P> {
  // Polynomial r of (s1, s2). Returns a mask: whether it is out of range.
  template <class Team>
  LC_HD std::int32_t load_s(Team team, Poly<Team>& s, std::uint32_t key, int r) const {
    if (const std::uint8_t* sk = this->given(key)) {
      unpack_below<P::s_bits>(team, s, sk + P::s_offset + r * P::s_size, P::eta);
    } else {
      unpack_below<4>(team, s, this->seeds[key].s[r], P::eta);
    }
    std::int32_t outside = 0;
    team.template each<n>([&](At i) { outside |= ct::reaches(s[i], P::eta + 1); });
    return outside;
  }

  // Returns a mask: whether the given t0 is another.
  template <class Team>
  LC_HD std::int32_t keep_t0(Team team, const Poly<Team>& t0, std::uint32_t key, int row) const {
    constexpr std::int32_t top = 1 << (d - 1);
    const int offset = P::t0_offset + row * P::t0_size;
    std::int32_t wrong = 0;
    if (const std::uint8_t* sk = this->given(key)) {
      Poly<Team> stated;
      unpack<d>(team, stated, sk + offset);
      team.template each<n>([&](At i) { wrong |= ct::differ(stated[i], top - t0[i]); });
    }
    if (this->expanded_keys.data != nullptr) {
      pack_below<d>(team, this->expanded_keys.row(key) + offset, t0, top);
    }
    if (this->for_signing) {
      NttPoly<Team> t0_hat;
      ntt(team, t0_hat, t0);
      store(team, this->keys[key].t0_hat[row], t0_hat);
    }
    return wrong;
  }

  template <class Team>
  LC_HD void keep_s(Team team, std::uint32_t key) const {
    Poly<Team> s;
    LC_ROLLED
    for (int r = 0; r < P::l + P::k && this->expanded_keys.data != nullptr; ++r) {
      load_s(team, s, key, r);
      pack_below<P::s_bits>(team, this->expanded_keys.row(key) + P::s_offset + r * P::s_size, s,
                            P::eta);
    }
    LC_ROLLED
    for (int row = 0; row < P::k && this->for_signing; ++row) {
      Poly<Team> both;
      load_s(team, both, key, P::l + row);
      team.template each<n>([&](At i) { both[i] *= 1 << s2_shift; });
      if (row < P::l) {
        load_s(team, s, key, row);
        team.template each<n>([&](At i) { both[i] += s[i]; });
      }
      NttPoly<Team> s_hat;
      ntt(team, s_hat, both);
      store(team, this->keys[key].s_hat[row], s_hat);
    }
  }

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t key) const {
    std::uint8_t* pk = this->public_keys.row(key);
    copy_bytes(team, pk, this->seeds[key].rho(), seed_size);
    std::int32_t wrong = 0;
    Poly<Team> s;
    NttPoly<Team> s1_hat[P::l];
    LC_DEVICE_UNROLL
    for (int r = 0; r < P::l; ++r) {
      wrong |= load_s(team, s, key, r);
      ntt(team, s1_hat[r], s);
    }
    LC_ROLLED
    for (int row = 0; row < P::k; ++row) {
      Poly<Team> t1;
      Poly<Team> t0;
      wrong |= load_s(team, s, key, P::l + row);
      inner_product<P::l>(team, t1, this->keys[key].a_hat[row], s1_hat);
      team.template each<n>([&](At i) {
        const Parts t = power2round(Rq::canonical(t1[i] + s[i]));
        t1[i] = t.high;
        t0[i] = t.low;
      });
      pack<P::t1_bits>(team, pk + seed_size + row * P::t1_size, t1);
      wrong |= keep_t0(team, t0, key, row);
    }
    keep_s(team, key);
    // Public: the caller is told whether the key is well formed.
    const bool consistent = !ct::declassify(team.any(wrong));
    if (team.lane() == 0) {
      this->keys[key].valid =
          consistent && (this->given(key) != nullptr || this->encoded.size(key) == seed_size);
    }
  }
};

// Checks a given tr, and puts rho, K and tr in place.
template <class P>
struct FinishKey : KeyWork<P> {
  LC_HD void operator()(std::uint32_t key) const {
    PreparedSecret<P>& prepared = this->keys[key];
    copy_words(prepared.key, this->seeds[key].key(), seed_size);
    if (const std::uint8_t* sk = this->given(key)) {
      std::uint64_t difference = 0;
      for (int at = 0; at < hash_size; at += 8) {
        difference |= load_unaligned(sk + P::tr_offset + at) ^ load_unaligned(prepared.tr + at);
      }
      // Public: tr is a hash of the public key.
      prepared.valid = prepared.valid && ct::declassify(difference == 0);
    }
    if (this->expanded_keys.data != nullptr) {
      std::uint8_t* sk = this->expanded_keys.row(key);
      copy_words(sk, this->seeds[key].rho(), seed_size);
      copy_words(sk + seed_size, prepared.key, seed_size);
      copy_words(sk + P::tr_offset, prepared.tr, hash_size);
    }
  }
};

// Fills in `work`'s seeds, and its public keys where the caller has no place for them.
template <class P, class Exec>
void expand_secret_keys(Exec& x, std::uint32_t count, KeyWork<P> work) {
  using Key = PreparedSecret<P>;
  work.seeds = x.template scratch<KeySeeds<P>>(count);
  if (work.public_keys.data == nullptr) {
    work.public_keys = {x.template scratch<std::uint8_t>(count * P::public_key_size),
                        P::public_key_size};
  }
  x.items(count, ImportSeeds<P>{work});
  x.sponges(count, DeriveSeeds<P>{work});
  x.sponges(count * P::k * P::l,
            ExpandA<P, Key>{{work.seeds->rho(), sizeof(KeySeeds<P>)}, work.keys});
  x.sponges(count * (P::l + P::k), ExpandS<P>{work});
  x.teams(count, ComputeT<P>{work});
  if (work.for_signing || work.expanded_keys.data != nullptr) {
    x.sponges(count, HashPublicKey<P, Key>{work.public_keys, work.keys});
    x.items(count, FinishKey<P>{work});
  }
}

}  // namespace latcrypt::mldsa
