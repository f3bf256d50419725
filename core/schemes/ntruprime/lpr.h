// The core of NTRU LPRime (round 3, section 2.3), as run.h wants it.
#pragma once

#include <cstdint>

#include "core/primitives/aes.h"
#include "core/schemes/kem.h"
#include "core/schemes/ntruprime/polys.h"

namespace latcrypt::ntruprime {

template <int P, std::int32_t Q, int W, int Tau0, int Tau1, int Tau2, int Tau3>
struct Lpr : Polys<P, Q, W> {
  using R = Polys<P, Q, W>;
  template <class Team>
  using Poly = typename R::template Poly<Team>;
  static constexpr int capacity = R::capacity;
  static constexpr int seed_size = 32;
  static constexpr int input_bits = 256;
  static constexpr int top_size = input_bits / 2;

  static constexpr int set = -P;
  static constexpr int public_size = seed_size + R::Rounded::size;
  static constexpr int secret_size = R::small_size;
  static constexpr int cipher_size = R::Rounded::size + top_size;
  static constexpr int input_size = input_bits / 8;
  static constexpr int input_room = input_size;
  static constexpr std::uint8_t input_prefix = 5;
  static constexpr bool hashes_inputs = false;
  static constexpr int first_draw = seed_size;
  static constexpr int input_draw = input_size;
  static constexpr int random_size = seed_size + R::words_size + input_size;
  static constexpr std::uint32_t most_attempts = 1;

  struct Public {
    std::int16_t g[capacity];
    std::int16_t a[capacity];  // Round(a G)
  };

  struct Secret {
    std::int8_t a[capacity];
  };

  struct Generating {
    std::uint8_t packed[R::small_room];
  };

  // The seed is aligned.
  template <class Team>
  LC_HD static void expand_generator(Team team, Poly<Team>& g, const std::uint8_t* seed) {
    ct::declassify_bytes(seed, seed_size);  // it is in the public key
    expand_with_aes(team, g, P, seed);
    R::fill(team, g, [&](At i) {
      return static_cast<std::int32_t>(static_cast<std::uint32_t>(g[i]) % Q) - R::half;
    });
  }

  template <class Team>
  LC_HD static void decode_public(Team team, Public& key, const std::uint8_t* pk) {
    Poly<Team> poly;
    expand_generator(team, poly, pk);
    save(team, key.g, poly);
    R::decode_rounded(team, poly, pk + seed_size);
    save(team, key.a, poly);
  }

  // a must be short, and give this public key.
  template <class Team>
  LC_HD static std::int32_t decode_secret(Team team, Secret& key, const Public& public_key,
                                          const std::uint8_t* sk) {
    Poly<Team> a;
    Poly<Team> product;
    std::int32_t faults = R::decode_small(team, a, sk);
    faults |= R::excess_weight(team, a);
    save(team, key.a, a);
    load(team, product, public_key.g);
    R::template multiply<Q>(team, product, product, a);
    team.template each<capacity>(
        [&](At i) { faults |= ct::reaches(product[i] - public_key.a[i.index], 2); });
    return faults;
  }

  template <class Team>
  LC_HD static void choose_input(Team team, std::uint8_t* input, const std::uint8_t* random) {
    copy_bytes(team, input, random, input_size);
  }

  template <class Team>
  LC_HD static void encrypt(Team team, std::uint8_t* c, const Public& key,
                            const std::uint8_t* input, const std::uint8_t* hashed_input) {
    Share<Team, sort_size> words;
    Poly<Team> b;
    Poly<Team> product;
    expand_with_aes(team, words, P, hashed_input);
    R::make_short(team, b, words);
    load(team, product, key.g);
    R::template multiply<Q>(team, product, product, b);
    R::encode_rounded(team, c, product);
    load(team, product, key.a);
    R::template multiply<Q>(team, product, product, b);

    Share<Team, input_bits> r;
    Board<Team, input_bits> top{team};
    unpack<1>(team, r, input);
    team.template each<input_bits>([&](At i) {
      top[i.index] =
          (Tau1 * (ring::centered<Q>(product[i] + r[i] * R::half) + Tau0) + (1 << 14)) >> 15;
    });
    team.sync();
    spread(team, top_size, [&](int i) {
      c[R::Rounded::size + i] = static_cast<std::uint8_t>(top[2 * i] | top[2 * i + 1] << 4);
    });
  }

  template <class Team>
  LC_HD static void decrypt(Team team, std::uint8_t* input, const Secret& key,
                            const std::uint8_t* c) {
    Poly<Team> a;
    Poly<Team> product;
    Share<Team, input_bits> r;
    R::decode_rounded(team, product, c);
    load(team, a, key.a);
    R::template multiply<Q>(team, product, product, a);
    unpack<4>(team, r, c + R::Rounded::size);
    team.template each<input_bits>([&](At i) {
      r[i] = -ct::negative(ring::centered<Q>(Tau3 * r[i] - Tau2 - product[i] + 4 * W + 1));
    });
    pack<1>(team, input, r);
  }

  template <class Work>
  struct Derive : Work {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      auto& own = this->bytes[index];
      Poly<Team> a;
      Poly<Team> product;
      R::sample_short(team, a, own.random + seed_size);
      R::encode_small(team, own.generating.packed, a);
      copy_bytes(team, own.sk, own.generating.packed, R::small_size);
      copy_bytes(team, own.pk, own.random, seed_size);
      expand_generator(team, product, own.random);
      R::template multiply<Q>(team, product, product, a);
      R::encode_rounded(team, own.pk + seed_size, product);
      if (team.lane() == 0) {
        this->keys[index].valid = true;
      }
    }
  };

  template <class Exec, class Work>
  static void generate(Exec& x, const Task& task, const Work& work) {
    x.teams(task.count, Derive<Work>{work});
  }
};

struct Ntrulpr653 : Lpr<653, 4621, 252, 2175, 113, 2031, 290> {};
struct Ntrulpr761 : Lpr<761, 4591, 250, 2156, 114, 2007, 287> {};
struct Ntrulpr857 : Lpr<857, 5167, 281, 2433, 101, 2265, 324> {};

}  // namespace latcrypt::ntruprime
