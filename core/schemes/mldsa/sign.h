// Signing (FIPS 204, Algorithm 7). Line numbers are that algorithm's.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/primitives/bound.h"
#include "core/schemes/mldsa/encoding.h"
#include "core/schemes/mldsa/message.h"
#include "core/schemes/mldsa/rounding.h"
#include "core/schemes/mldsa/sampling.h"
#include "core/schemes/mldsa/secret_key.h"
#include "core/schemes/randomness.h"
#include "core/schemes/rejection.h"

namespace latcrypt::mldsa {

// Appendix C: a valid key needs more attempts with probability below 2^-256.
constexpr std::uint32_t attempt_limit = 814;

struct alignas(8) Signing {
  std::uint8_t rnd_mu[seed_size + hash_size];
  std::uint8_t mask_seed[hash_size];  // rho''

  LC_HD std::uint8_t* mu() { return rnd_mu + seed_size; }
};

template <class P>
struct Attempt {
  Stored<n> w[P::k];
  std::uint8_t y[P::l][P::z_size];  // z takes its place once the norms pass
  std::uint8_t w1[P::k * P::w1_size];
  std::uint8_t c_tilde[P::c_tilde_size];
  Challenge c;
  Hint<P> h;
  bool accepted;
};

// Line 7: rho'' = H(K || rnd || mu).
template <class P>
struct DeriveMaskSeed {
  static constexpr int rate = keccak::shake256_rate;
  KeyLookup<PreparedSecret<P>> keys;
  Signing* items;

  LC_HD Concatenation<seed_size, sizeof(Signing::rnd_mu)> input(std::uint32_t i) const {
    return {keys[i].key, items[i].rnd_mu, 0};
  }
  LC_HD Squeeze<hash_size> output(std::uint32_t i) const { return {items[i].mask_seed, 0}; }
};

// What the stages of a round share.
template <class P>
struct RoundWork {
  Round round;
  KeyLookup<PreparedSecret<P>> keys;
  Signing* items;
  Attempt<P>* attempts;
};

// Line 11, by Algorithm 34. The output of SHAKE is y, packed.
template <class P>
struct ExpandMask : RoundWork<P> {
  static constexpr int rate = keccak::shake256_rate;

  LC_HD Concatenation<hash_size, 0, 2> input(std::uint32_t i) const {
    const std::uint32_t slot = i / P::l;
    const std::uint32_t kappa = this->round.attempt(slot) * P::l;
    return {this->items[this->round.item(slot)].mask_seed, nullptr, kappa + i % P::l};
  }
  LC_HD Squeeze<P::z_size> output(std::uint32_t i) const {
    return {this->attempts[i / P::l].y[i % P::l], 0};
  }
};

// Lines 12 and 13: w = A y, and its high bits.
template <class P>
struct Commit : RoundWork<P> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t slot) const {
    const PreparedSecret<P>& key = this->keys[this->round.item(slot)];
    Attempt<P>& attempt = this->attempts[slot];
    Poly<Team> p;
    NttPoly<Team> y_hat[P::l];
    LC_DEVICE_UNROLL
    for (int r = 0; r < P::l; ++r) {
      unpack_below<P::z_bits>(team, p, attempt.y[r], P::gamma1);
      ntt(team, y_hat[r], p);
    }
    LC_ROLLED
    for (int row = 0; row < P::k; ++row) {
      inner_product<P::l>(team, p, key.a_hat[row], y_hat);
      team.template each<n>([&](At i) {
        attempt.w[row][i] = p[i];
        p[i] = decompose<P>(p[i]).high;
      });
      pack<P::w1_bits>(team, attempt.w1 + row * P::w1_size, p);
    }
  }
};

// Line 15: c_tilde = H(mu || w1).
template <class P>
struct HashCommitment : RoundWork<P> {
  static constexpr int rate = keccak::shake256_rate;

  LC_HD Concatenation<hash_size, P::k * P::w1_size> input(std::uint32_t slot) const {
    return {this->items[this->round.item(slot)].mu(), this->attempts[slot].w1, 0};
  }
  LC_HD Squeeze<P::c_tilde_size> output(std::uint32_t slot) const {
    return {this->attempts[slot].c_tilde, 0};
  }
};

// Line 16.
template <class P>
struct DrawChallenge {
  static constexpr int rate = keccak::shake256_rate;
  Attempt<P>* attempts;

  LC_HD Concatenation<P::c_tilde_size> input(std::uint32_t slot) const {
    return {attempts[slot].c_tilde, nullptr, 0};
  }
  LC_HD BallSampler<P> output(std::uint32_t slot) const {
    return ball_sampler<P>(attempts[slot].c);
  }
};

// Lines 17 to 29. Most attempts fail a norm, so those are checked first, without writing anything.
template <class P>
struct Respond : RoundWork<P> {
  // Row `row` of z = y + c s1 (just c s1 = 0 past row l), and of r = w - c s2 in [0, q).
  template <class Team>
  LC_HD static void respond(Team team, Poly<Team>& z, Poly<Team>& r, const PreparedSecret<P>& key,
                            const Attempt<P>& attempt, const NttPoly<Team>& c_hat, int row) {
    inner_product<1>(team, z, &key.s_hat[row], &c_hat);
    team.template each<n>([&](At i) {
      const std::int32_t both = Rq::centered(z[i]);
      const std::int32_t cs2 = (both + (1 << (s2_shift - 1))) >> s2_shift;
      z[i] = both - cs2 * (1 << s2_shift);
      LC_BOUND(!key.valid || (bound::below(z[i], P::beta + 1) && bound::below(cs2, P::beta + 1)));
      r[i] = Rq::canonical(attempt.w[row][i] - cs2);
    });
    if (row < P::l) {
      Poly<Team> y;
      unpack_below<P::z_bits>(team, y, attempt.y[row], P::gamma1);
      team.template each<n>([&](At i) { z[i] += y[i]; });
    }
  }

  template <class Team>
  LC_HD static bool norms_pass(Team team, const PreparedSecret<P>& key, const Attempt<P>& attempt,
                               const NttPoly<Team>& c_hat) {
    LC_ROLLED
    for (int row = 0; row < P::k; ++row) {
      Poly<Team> z;
      Poly<Team> r;
      respond(team, z, r, key, attempt, c_hat, row);
      std::int32_t too_long = 0;
      team.template each<n>([&](At i) {
        too_long |= ct::reaches(z[i], P::gamma1 - P::beta) |
                    ct::reaches(decompose<P>(r[i]).low, P::gamma2 - P::beta);
      });
      // Public: each coefficient's chance of failing is the same for every key.
      if (ct::declassify(team.any(too_long))) {
        return false;
      }
    }
    return true;
  }

  // Writes z and the hint, and says whether the hint can be published.
  template <class Team>
  LC_HD static bool complete(Team team, const PreparedSecret<P>& key, Attempt<P>& attempt,
                             const NttPoly<Team>& c_hat) {
    std::int32_t too_long = 0;
    std::int32_t weight = 0;
    LC_ROLLED
    for (int row = 0; row < P::k; ++row) {
      Poly<Team> z;
      Poly<Team> r;
      respond(team, z, r, key, attempt, c_hat, row);
      if (row < P::l) {
        pack_below<P::z_bits>(team, attempt.y[row], z, P::gamma1);
      }
      Poly<Team> h;
      inner_product<1>(team, h, &key.t0_hat[row], &c_hat);
      team.template each<n>([&](At i) {
        const std::int32_t ct0 = Rq::centered(h[i]);
        too_long |= ct::reaches(ct0, P::gamma2);
        h[i] =
            1 & ct::differ(decompose<P>(Rq::canonical(r[i] + ct0)).high, decompose<P>(r[i]).high);
        weight += h[i];
      });
      pack<1>(team, attempt.h.rows[row], h);
    }
    // Public: this depends on t0 and on values that the signature would reveal, and the scheme's
    // security does not rest on hiding t0 (section 6.1).
    return !ct::declassify(team.any(too_long | ct::less(P::omega, team.sum(weight))));
  }

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t slot) const {
    const PreparedSecret<P>& key = this->keys[this->round.item(slot)];
    Attempt<P>& attempt = this->attempts[slot];
    NttPoly<Team> c_hat;
    transform_challenge(team, c_hat, attempt.c);
    const bool accepted =
        norms_pass(team, key, attempt, c_hat) && complete(team, key, attempt, c_hat);
    if (team.lane() == 0) {
      attempt.accepted = accepted;
    }
  }
};

// Line 33 for a pending item's lowest accepted attempt. Without one, it goes to the next round.
template <class P>
struct Settle : RoundWork<P> {
  Output signatures;
  Result* results;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t pending) const {
    const std::uint32_t item = this->round.pending_item(pending);
    if (!this->keys[item].valid) {
      if (team.lane() == 0) {
        results[item].status = Status::bad_key;
      }
      return;
    }
    for (std::uint32_t a = 0; a < this->round.ahead; ++a) {
      const Attempt<P>& attempt = this->attempts[pending * this->round.ahead + a];
      if (attempt.accepted) {
        std::uint8_t* signature = signatures.row(item);
        copy_bytes(team, signature, attempt.c_tilde, P::c_tilde_size);
        for (int r = 0; r < P::l; ++r) {
          copy_bytes(team, signature + P::c_tilde_size + r * P::z_size, attempt.y[r], P::z_size);
        }
        if (team.lane() == 0) {
          ct::declassify_bytes(&attempt.h, sizeof attempt.h);  // it is in the signature
          encode_hint_vartime(signature + P::hint_offset, attempt.h);
          results[item].status = Status::ok;
          results[item].size = P::signature_size;
        }
        return;
      }
    }
    this->round.retry(team, item);
  }
};

template <class P>
struct SignStages {
  static std::size_t sign_scratch(std::uint32_t items, std::uint32_t width) {
    return items * sizeof(Signing) + attempt_slots(items, width) * sizeof(Attempt<P>) +
           rejection_scratch(items, attempt_limit);
  }

  template <class Exec>
  static void sign(Exec& x, const Task& task, KeyLookup<PreparedSecret<P>> keys) {
    auto* items = x.template scratch<Signing>(task.count);
    auto* attempts = x.template scratch<Attempt<P>>(attempt_slots(task.count, x.width()));
    draw_random<seed_size>(x, task, {items->rnd_mu, sizeof(Signing)});
    represent_messages(x, task, keys, {items->mu(), sizeof(Signing)});
    x.sponges(task.count, DeriveMaskSeed<P>{keys, items});
    const RejectionLoop loop(x, task.count, attempt_limit, most_attempts_ahead);
    loop.run(x, nullptr, task.count, [&](const Round& round) {
      const RoundWork<P> work{round, keys, items, attempts};
      x.sponges(round.slots() * P::l, ExpandMask<P>{work});
      x.teams(round.slots(), Commit<P>{work});
      x.sponges(round.slots(), HashCommitment<P>{work});
      x.sponges(round.slots(), DrawChallenge<P>{attempts});
      x.teams(round.slots(), Respond<P>{work});
      x.teams(round.pending_count, Settle<P>{work, task.signatures_out, task.results});
    });
  }
};

}  // namespace latcrypt::mldsa
