// Checks a secret key and expands it into the tree that signing walks (Algorithms 4, 8 and 9).
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/primitives/sponge_stage.h"
#include "core/schemes/falcon/basis.h"
#include "core/schemes/task.h"

namespace latcrypt::falcon {

template <class P>
struct PreparedSecret {
  typename P::StoredNtt f_hat[2];  // of f and F
  typename P::StoredNtt h_hat;
  Complex f_values[2][P::n / 2];  // of f and F
  // Each level holds L for its nodes, in the order in which they are visited: D11's subtree first.
  Complex tree[P::log_n][P::n / 2];
  Real inverse_sigma[P::n];           // at the leaves
  std::uint8_t hashes[2][hash_size];  // of the public and the secret key, without their headers
  bool valid;
};

template <class P>
struct KeyScratch {
  Basis<P> basis;
  Complex diagonals[2][P::n];  // D11 and D00 of each node of a level, and of the next
  std::uint8_t encodings[2][P::secret_key_size + 7];

  // Placed so that what follows the header is aligned.
  LC_HD std::uint8_t* public_key() { return encodings[0] + 7; }
  LC_HD std::uint8_t* secret_key() { return encodings[1] + 7; }
};

template <class P>
struct ExpandSecretKey : OfDegree<P> {
  Column encoded;
  KeyScratch<P>* scratch;
  PreparedSecret<P>* keys;
  Output public_keys;    // optional
  Output expanded_keys;  // optional

  // Decodes f, g and F, and completes the basis with G = h F modulo q. Returns a mask, as derive_h.
  template <class Team>
  LC_HD static std::int32_t complete(Team team, PreparedSecret<P>& key, Basis<P>& basis,
                                     const std::uint8_t* fields) {
    using Rq = typename P::Rq;
    spread(team, P::n, [&](int i) {
      basis.polys[0].values[i] = read_signed_field<P::small_bits>(fields, i);
      basis.polys[1].values[i] = read_signed_field<P::small_bits>(fields + P::small_size, i);
      basis.polys[2].values[i] = read_signed_field<capital_bits>(fields + 2 * P::small_size, i);
    });
    NttPoly<P, Team> h_hat;
    const std::int32_t wrong = derive_h(team, basis, h_hat);
    store(team, key.h_hat, h_hat);
    NttPoly<P, Team> p_hat;
    LC_ROLLED
    for (int which = 0; which < 2; ++which) {
      ntt_of<P>(team, p_hat, basis.polys[2 * which]);
      store(team, key.f_hat[which], p_hat);
    }
    team.template each<P::n>([&](At i) {
      p_hat.entries[i] = Rq::montgomery_multiply(p_hat.entries[i], h_hat.entries[i]);
    });
    Poly<P, Team> capital_g;
    inverse_ntt(team, capital_g, p_hat);
    team.template each<P::n>([&](At i) { basis.polys[3][i] = Rq::centered(capital_g[i]); });
    team.sync();
    return wrong;
  }

  template <class Values>
  struct Gram {
    Values g00;
    Values g01;
    Values g11;
  };

  // Algorithm 8 at each entry of a level. gram_at(j) has entry j, and the next in any further
  // lanes.
  template <class Team, class GramAt>
  LC_HD static void decompose(Team team, PreparedSecret<P>& key, Complex* diagonal, int level,
                              GramAt gram_at) {
    using Values = decltype(gram_at(0).g00);
    const int width = P::n / 2 >> level;
    const auto finish = [&](int flat, const Gram<Values>& gram, auto inverse_norm) {
      const int at = flat + (flat & -width);
      const auto offset = [&](int i) { return i + (i & -width); };
      const Values mu = gram.g01 * (gram.g00.conjugate() * inverse_norm);
      mu.conjugate().scatter(key.tree[level], [&](int i) { return flat + i; });
      (gram.g11 - mu * gram.g01.conjugate()).scatter(diagonal, [&](int i) {
        return at + offset(i);
      });
      gram.g00.scatter(diagonal, [&](int i) { return at + width + offset(i); });
    };
    if constexpr (Team::size == 1) {  // the reciprocals get a pass of their own
      using ring::reciprocals;
      constexpr int block = 64;
      constexpr int lanes = Values::lanes;
      for (int first = 0; first < P::n / 2; first += block) {
        Gram<Values> grams[block / lanes];
        Real norms[block];
        for (int j = 0; j < block; j += lanes) {
          grams[j / lanes] = gram_at(first + j);
          const auto norm = grams[j / lanes].g00.norm();
          std::memcpy(norms + j, &norm.value, sizeof norm);
        }
        reciprocals(team, norms, block);
        for (int j = 0; j < block; j += lanes) {
          decltype(Values::re) inverse;
          std::memcpy(&inverse.value, norms + j, sizeof inverse);
          finish(first + j, grams[j / lanes], inverse);
        }
      }
    } else {
      spread(team, P::n / 2, [&](int j) {
        const Gram<Values> gram = gram_at(j);
        finish(j, gram, reciprocal(gram.g00.norm()));
      });
    }
  }

  // Algorithm 9, a level at a time. Returns a mask: whether some leaf is outside the sampler's
  // range, which is so exactly if the basis is too long (Algorithm 5, line 10).
  template <class Team>
  LC_HD static std::int32_t grow_tree(Team team, PreparedSecret<P>& key, KeyScratch<P>& own) {
    decompose(team, key, own.diagonals[0], 0, [&](int j) {
      const Complex f = own.basis.values[0][j];
      const Complex g = own.basis.values[1][j];
      const Complex capital_f = own.basis.values[2][j];
      const Complex capital_g = own.basis.values[3][j];
      key.f_values[0][j] = f;
      key.f_values[1][j] = capital_f;
      return Gram<Complex>{{g.norm() + f.norm(), {0}},
                           g * capital_g.conjugate() + f * capital_f.conjugate(),
                           {capital_g.norm() + capital_f.norm(), {0}}};
    });
    LC_ROLLED
    for (int level = 1; level < P::log_n; ++level) {
      const int width = P::n / 2 >> level;
      const Complex* above = own.diagonals[(level - 1) % 2];
      decompose(team, key, own.diagonals[level % 2], level, [&](int j) {
        const auto node = [width](int entry) { return 2 * width + (entry & (width - 1)); };
        if constexpr (Team::size == 1) {
          using Values = ring::ComplexOf<typename Team::Doubles>;
          const auto d =
              split_values(Values::gather([&](int i) { return above[2 * (j + i)]; }),
                           Values::gather([&](int i) { return above[2 * (j + i) + 1]; }),
                           Values::gather([&](int i) { return ring::roots.of[node(j + i)]; }));
          return Gram<Values>{d.first, d.second, d.first};
        } else {
          const auto d = split_values(above[2 * j], above[2 * j + 1], node(j));
          return Gram<Complex>{d.first, d.second, d.first};
        }
      });
    }
    const Complex* leaves = own.diagonals[(P::log_n - 1) % 2];
    if constexpr (Team::size == 1) {
      using ring::square_roots;
      spread(team, P::n, [&](int leaf) { key.inverse_sigma[leaf] = leaves[leaf].re; });
      square_roots(team, key.inverse_sigma, P::n);
    }
    std::int32_t wrong = 0;
    spread(team, P::n, [&](int leaf) {
      const Real d = leaves[leaf].re;
      const Real inverse =
          (Team::size == 1 ? key.inverse_sigma[leaf] : square_root(d)) * P::inverse_sigma;
      key.inverse_sigma[leaf] = inverse;
      wrong |= ~(less(-d, -1) & less(inverse * P::sigma_min, 1) & less(-inverse * sigma_max, -1));
    });
    return wrong;
  }

  // A key of the wrong length goes on as zeros, which fail.
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    PreparedSecret<P>& key = keys[index];
    KeyScratch<P>& own = scratch[index];
    if (encoded.size(index) == P::secret_key_size) {
      copy_bytes(team, own.secret_key(), encoded.row(index), P::secret_key_size);
    } else {
      zero_bytes(team, own.secret_key(), P::secret_key_size);
    }
    team.sync();
    std::int32_t wrong = ct::differ(own.secret_key()[0], P::secret_key_header);
    wrong |= complete(team, key, own.basis, own.secret_key() + 1);
    wrong |= transform_and_check(team, own.basis);
    wrong |= grow_tree(team, key, own);
    write_public_key(team, own.public_key(), own.basis);
    if (public_keys.data != nullptr) {
      copy_bytes(team, public_keys.row(index), own.public_key(), P::public_key_size);
    }
    if (expanded_keys.data != nullptr) {
      copy_bytes(team, expanded_keys.row(index), own.secret_key(), P::secret_key_size);
    }
    // Public: the caller is told whether the key is well formed.
    const bool valid = !ct::declassify(team.any(wrong));
    if (team.lane() == 0) {
      key.valid = valid;
    }
  }
};

template <class P>
struct HashKeys {
  static constexpr int rate = keccak::shake256_rate;
  KeyScratch<P>* scratch;
  PreparedSecret<P>* keys;

  LC_HD ByteInput<0> input(std::uint32_t i) const {
    return {nullptr, scratch[i / 2].encodings[i % 2] + 8,
            (i % 2 == 0 ? P::public_key_size : P::secret_key_size) - 1, keccak::shake_suffix};
  }
  LC_HD Squeeze<hash_size> output(std::uint32_t i) const { return {keys[i / 2].hashes[i % 2], 0}; }
};

template <class P>
struct KeyExpander {
  using Secret = PreparedSecret<P>;
  static constexpr std::size_t secret_key_scratch = sizeof(KeyScratch<P>);

  template <class Exec>
  static void expand_secret(Exec& x, const Task& task, Secret* keys) {
    auto* scratch = x.template scratch<KeyScratch<P>>(task.key_count);
    x.teams(
        task.key_count,
        ExpandSecretKey<P>{
            {}, task.encoded_keys, scratch, keys, task.public_keys_out, task.expanded_keys_out});
    x.sponges(2 * task.key_count, HashKeys<P>{scratch, keys});
  }
};

}  // namespace latcrypt::falcon
