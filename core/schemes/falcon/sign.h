// Signing (Algorithm 10).
//
// Two different signatures on one point reveal a short vector of the secret lattice. So the
// sampler's seed is a hash of the secret key and the point: whatever makes a point come again, such
// as a digest submitted twice, gets the same signature again. The nonce is what makes signatures
// random.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/schemes/falcon/point.h"
#include "core/schemes/falcon/verify.h"
#include "core/schemes/falcon/walk.h"
#include "core/schemes/randomness.h"
#include "core/schemes/rejection.h"

namespace latcrypt::falcon {

// An attempt fails with probability below 2^-16.
constexpr std::uint32_t attempt_limit = 64;

template <class P>
struct Signing {
  Packed<P> point;
  std::uint8_t random[nonce_size + seed_size];  // the nonce, then the sampler's seed
  std::uint8_t fresh[hash_size];

  LC_HD std::uint8_t* seed() { return random + nonce_size; }
};

template <class P>
struct Attempt {
  Stored<P::n> z[2];
  Noise<P> noise;
  Packed<P> s2;
  bool sampled;
  bool accepted;
};

template <class P>
struct ItemWork {
  static constexpr int rate = keccak::shake256_rate;
  KeyLookup<PreparedSecret<P>> keys;
  Signing<P>* items;
};

// SHAKE256(the item's fresh bytes || the public key's hash).
template <class P>
struct DeriveNonce : ItemWork<P> {
  LC_HD Concatenation<hash_size, hash_size> input(std::uint32_t i) const {
    return {this->items[i].fresh, this->keys[i].hashes[0], 0};
  }
  LC_HD Squeeze<nonce_size> output(std::uint32_t i) const { return {this->items[i].random, 0}; }
};

// SHAKE256(the secret key's hash || the point).
template <class P>
struct DeriveSamplerSeed : ItemWork<P> {
  LC_HD Concatenation<hash_size, sizeof(Packed<P>)> input(std::uint32_t i) const {
    return {this->keys[i].hashes[1], this->items[i].point.bytes, 0};
  }
  LC_HD Squeeze<seed_size> output(std::uint32_t i) const { return {this->items[i].seed(), 0}; }
};

// What the stages of a round share. A round has one attempt for each pending item.
template <class P>
struct RoundWork : ItemWork<P> {
  Round round;
  Attempt<P>* attempts;
};

// Attempt a takes bytes 56 a to 56 a + 55 of SHAKE256(seed).
template <class P>
struct DeriveNoiseKey : RoundWork<P> {
  struct Window {
    std::uint8_t* to;
    int at;  // of the next block, from the window's start

    template <int Rate, class Squeezed>
    LC_HD bool take(const Squeezed& block) {
      LC_DEVICE_UNROLL
      for (int word = 0; word < Rate; ++word, at += 8) {
        if (at >= 0 && at < noise_key_size) {
          store_word(to + at, block[word]);
        }
      }
      return at >= noise_key_size;
    }
  };

  LC_HD Concatenation<seed_size> input(std::uint32_t slot) const {
    return {this->items[this->round.item(slot)].seed(), nullptr, 0};
  }
  LC_HD Window output(std::uint32_t slot) const {
    return {this->attempts[slot].noise.key, -noise_key_size * static_cast<int>(this->round.made)};
  }
};

template <class P, class Word>
struct MakeNoise {
  static constexpr std::uint32_t per_attempt = Noise<P>::buffers * buffer_blocks / blocks_in<Word>;
  Attempt<P>* attempts;

  LC_HD void operator()(std::uint32_t i) const {
    make_noise<Word>(attempts[i / per_attempt].noise, i % per_attempt * blocks_in<Word>);
  }
};

// Line 6.
template <class P>
struct SampleLattice : RoundWork<P> {
  Complex* scratch;

  template <class Shape>
  LC_HD void operator()(Shape /*shape*/, std::uint32_t first, std::uint32_t end) const {
    WalkLane<P> lanes[Shape::count];
    for (std::uint32_t i = 0; i < Shape::count; ++i) {
      // A spare lane, or one with a bad key, goes along without sampling.
      const std::uint32_t slot = first + i < end ? first + i : first;
      const std::uint32_t item = this->round.item(slot);
      const PreparedSecret<P>& key = this->keys[item];
      Attempt<P>& attempt = this->attempts[slot];
      lanes[i] = {&key, &this->items[item].point, &attempt.noise, attempt.z,
                  first + i < end && key.valid ? 0 : Noise<P>::size};
    }
    Walk<P, Shape>(lanes, scratch, first).run();
    for (std::uint32_t i = 0; i < Shape::count && first + i < end; ++i) {
      this->attempts[first + i].sampled = lanes[i].live();
    }
  }
};

// Lines 7 to 11. The samples are integers, so s = (t - z) B is computed exactly, modulo q:
// s2 = z0 f + z1 F. Its norm is then checked just as a verifier will.
template <class P>
struct Judge : RoundWork<P>, OfDegree<P> {
  Result* results;

  template <class Team>
  LC_HD static bool passes(Team team, const PreparedSecret<P>& key, const Packed<P>& point,
                           Attempt<P>& attempt) {
    NttPoly<P, Team> z_hat[2];
    ntt_of<P>(team, z_hat[0], attempt.z[0]);
    ntt_of<P>(team, z_hat[1], attempt.z[1]);
    Poly<P, Team> s2;
    inner_product<2>(team, s2, key.f_hat, z_hat);
    std::int32_t wrong = 0;
    std::int32_t bits = 0;
    team.template each<P::n>([&](At i) {
      s2[i] = P::Rq::centered(s2[i]);
      wrong |= ct::reaches(s2[i], s2_offset);
      bits += compressed_bits(s2[i]);
    });
    wrong |= too_long<P>(team, s2, point, key.h_hat);
    wrong |= ct::less(8 * (P::signature_size - signature_head_size), team.sum(bits));
    team.template each<P::n>([&](At i) { s2[i] = (s2[i] + s2_offset) & 0xffff; });
    pack<16>(team, attempt.s2.bytes, s2);
    // Public: s has the same distribution for every key.
    return !ct::declassify(team.any(wrong));
  }

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t slot) const {
    const std::uint32_t item = this->round.item(slot);
    const PreparedSecret<P>& key = this->keys[item];
    Attempt<P>& attempt = this->attempts[slot];
    const bool accepted = attempt.sampled && passes(team, key, this->items[item].point, attempt);
    if (team.lane() == 0) {
      attempt.accepted = accepted;
      results[item].status = key.valid ? Status::failed : Status::bad_key;
    }
    if (key.valid && !accepted) {
      this->round.retry(team, item);
    }
  }
};

template <class P>
struct EncodeSignature : RoundWork<P> {
  Output signatures;
  Result* results;

  LC_HD void operator()(std::uint32_t slot) const {
    if (!this->attempts[slot].accepted) {
      return;
    }
    const std::uint32_t item = this->round.item(slot);
    std::uint8_t* signature = signatures.row(item);
    signature[0] = P::signature_header;
    copy_bytes(Solo{}, signature + 1, this->items[item].random, nonce_size);
    ct::declassify_bytes(&this->attempts[slot].s2, sizeof(Packed<P>));  // it is the signature
    const int size = signature_head_size +
                     compress_vartime(signature + signature_head_size, this->attempts[slot].s2);
    zero_bytes(Solo{}, signature + size, P::signature_size - size);
    results[item].status = Status::ok;
    results[item].size = static_cast<std::uint32_t>(size);
  }
};

template <class P>
struct SignStages {
  static std::size_t sign_scratch(std::uint32_t items, std::uint32_t width) {
    return items * (sizeof(Signing<P>) + sizeof(Attempt<P>)) +
           whole_lane_groups(items, width) * sizeof(Complex) * walk_size<P> +
           rejection_scratch(items, attempt_limit);
  }

  template <class Exec>
  static void sign(Exec& x, const Task& task, KeyLookup<PreparedSecret<P>> keys) {
    auto* items = x.template scratch<Signing<P>>(task.count);
    auto* attempts = x.template scratch<Attempt<P>>(task.count);
    auto* walks = x.template scratch<Complex>(std::size_t{walk_size<P>} *
                                              whole_lane_groups(task.count, x.width()));
    const ItemWork<P> all{keys, items};
    const Output random{items->random, sizeof *items};
    const bool known_answer = task.random.data != nullptr;
    if (known_answer) {
      x.items(task.count, CopyRows<nonce_size + seed_size>{task.random, random});
    } else if (task.digests) {
      x.items(task.count, CopyRows<nonce_size>{task.messages, random});
    } else {
      draw_random<hash_size>(x, task, {items->fresh, sizeof *items});
      x.sponges(task.count, DeriveNonce<P>{all});
    }
    hash_to_points<P>(x, task, random, {items->point.bytes, sizeof *items});
    if (!known_answer) {
      x.sponges(task.count, DeriveSamplerSeed<P>{all});
    }
    const RejectionLoop loop(x, task.count, attempt_limit, 1);
    loop.run(x, nullptr, task.count, [&](const Round& round) {
      const RoundWork<P> work{all, round, attempts};
      x.sponges(round.slots(), DeriveNoiseKey<P>{work});
      using Noisy = MakeNoise<P, typename Exec::Words>;
      x.items(round.slots() * Noisy::per_attempt, Noisy{attempts});
      x.lanes(round.slots(), SampleLattice<P>{work, walks});
      x.teams(round.slots(), Judge<P>{work, {}, task.results});
      x.items(round.slots(), EncodeSignature<P>{work, task.signatures_out, task.results});
    });
  }
};

}  // namespace latcrypt::falcon
