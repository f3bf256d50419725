// Verification (FIPS 204, Algorithm 8). Line numbers are that algorithm's. All of it is public.
#pragma once

#include <cstdint>

#include "core/schemes/mldsa/encoding.h"
#include "core/schemes/mldsa/message.h"
#include "core/schemes/mldsa/public_key.h"
#include "core/schemes/mldsa/rounding.h"
#include "core/schemes/mldsa/sampling.h"

namespace latcrypt::mldsa {

template <class P>
struct alignas(32) Verifying {
  std::uint8_t w1[P::k * P::w1_size];
  std::uint8_t mu[hash_size];
  std::uint8_t c_tilde[P::c_tilde_size];
  Challenge c;
  Hint<P> h;
  bool open;  // no check has failed yet
};

template <class P>
struct VerifyWork {
  KeyLookup<PreparedPublic<P>> keys;
  Column signatures;
  Verifying<P>* items;
  Result* results;

  [[nodiscard]] LC_HD bool wanted(std::uint32_t i) const { return items[i].open; }

  LC_HD void refuse(std::uint32_t i, Status status) const {
    items[i].open = false;
    results[i].status = status;
  }
};

// Lines 2 and 3.
template <class P>
struct DecodeSignature : VerifyWork<P> {
  LC_HD void operator()(std::uint32_t i) const {
    const std::uint8_t* signature = this->signatures.row(i);
    Verifying<P>& item = this->items[i];
    if (!this->keys[i].valid) {
      this->refuse(i, Status::bad_key);
    } else if (this->signatures.size(i) != P::signature_size ||
               !decode_hint_vartime(item.h, signature + P::hint_offset)) {
      this->refuse(i, Status::invalid);
    } else {
      copy_words(item.c_tilde, signature, P::c_tilde_size);
      item.open = true;
    }
  }
};

// Line 8.
template <class P>
struct RedrawChallenge : VerifyWork<P> {
  static constexpr int rate = keccak::shake256_rate;

  LC_HD Concatenation<P::c_tilde_size> input(std::uint32_t i) const {
    return {this->items[i].c_tilde, nullptr, 0};
  }
  LC_HD BallSampler<P, true> output(std::uint32_t i) const {
    return ball_sampler<P, true>(this->items[i].c);
  }
};

// Lines 9 and 10, and the norm of line 13.
template <class P>
struct Recommit : VerifyWork<P> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    Verifying<P>& item = this->items[index];
    if (!item.open) {
      return;
    }
    const std::uint8_t* z = this->signatures.row(index) + P::c_tilde_size;
    std::int32_t too_long = 0;
    Poly<Team> p;
    NttPoly<Team> z_c_hat[P::l + 1];
    LC_DEVICE_UNROLL
    for (int r = 0; r < P::l; ++r) {
      unpack_below<P::z_bits>(team, p, z + r * P::z_size, P::gamma1);
      team.template each<n>([&](At i) { too_long |= ct::reaches(p[i], P::gamma1 - P::beta); });
      ntt(team, z_c_hat[r], p);
    }
    if (team.any(too_long)) {
      if (team.lane() == 0) {
        this->refuse(index, Status::invalid);
      }
      return;
    }
    transform_challenge(team, z_c_hat[P::l], item.c);
    const PreparedPublic<P>& key = this->keys[index];
    LC_ROLLED
    for (int row = 0; row < P::k; ++row) {
      Poly<Team> h;
      unpack<1>(team, h, item.h.rows[row]);
      inner_product<P::l + 1>(team, p, key.a_hat[row], z_c_hat);
      team.template each<n>([&](At i) { p[i] = use_hint<P>(h[i], p[i]); });
      pack<P::w1_bits>(team, item.w1 + row * P::w1_size, p);
    }
  }
};

// Lines 12 and 13: the only place where a signature becomes good.
template <class P>
struct CheckCommitment : VerifyWork<P> {
  static constexpr int rate = keccak::shake256_rate;

  struct Compare {
    const std::uint8_t* c_tilde;
    Result* result;

    template <int Rate, class Squeezed>
    LC_HD bool take(const Squeezed& block) {
      static_assert(P::c_tilde_size <= 8 * Rate);
      std::uint64_t difference = 0;
      LC_DEVICE_UNROLL
      for (int word = 0; word < P::c_tilde_size / 8; ++word) {
        difference |= block[word] ^ load_word<std::uint64_t>(c_tilde + 8 * word);
      }
      result->status = difference == 0 ? Status::ok : Status::invalid;
      return true;
    }
  };

  LC_HD Concatenation<hash_size, P::k * P::w1_size> input(std::uint32_t i) const {
    return {this->items[i].mu, this->items[i].w1, 0};
  }
  LC_HD Compare output(std::uint32_t i) const {
    return {this->items[i].c_tilde, this->results + i};
  }
};

template <class P>
struct Verifier {
  static constexpr std::size_t verify_scratch = sizeof(Verifying<P>);

  template <class Exec>
  static void verify(Exec& x, const Task& task, KeyLookup<PreparedPublic<P>> keys) {
    auto* items = x.template scratch<Verifying<P>>(task.count);
    const VerifyWork<P> work{keys, task.signatures, items, task.results};
    represent_messages(x, task, keys, {items->mu, sizeof(Verifying<P>)});
    x.items(task.count, DecodeSignature<P>{work});
    x.sponges(task.count, RedrawChallenge<P>{work});
    x.teams(task.count, Recommit<P>{work});
    x.sponges(task.count, CheckCommitment<P>{work});
  }
};

}  // namespace latcrypt::mldsa
