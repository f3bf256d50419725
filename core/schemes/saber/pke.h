// Saber's parameter sets, keys and encryption (round 3, sections 8.1 and 8.4).
#pragma once

#include <cstdint>

#include "core/primitives/binomial.h"
#include "core/ring/convolution.h"

namespace latcrypt::saber {

constexpr int n = 256;
constexpr int q_bits = 13;
constexpr int p_bits = 10;
constexpr int seed_size = 32;  // of every seed, message and hash
constexpr std::int32_t h1 = 1 << (q_bits - p_bits - 1);

template <class Team>
using Poly = Share<Team, n>;

LC_HD constexpr int packed_size(int bits) { return n * bits / 8; }

template <int L, int Mu, int TBits>
struct Params {
  static constexpr int l = L;
  static constexpr int set = L;
  static constexpr int eta = Mu / 2;
  static constexpr int t_bits = TBits;
  static constexpr std::int32_t h2 = (1 << (p_bits - 2)) - (1 << (p_bits - TBits - 1)) + h1;
  static constexpr int noise_size = L * packed_size(Mu);
  static constexpr int matrix_size = L * L * packed_size(q_bits);

  // b and the seed of A. Then s, the public key, its hash and z. Then b' and c_m.
  static constexpr int vector_size = L * packed_size(p_bits);
  static constexpr int public_key_size = vector_size + seed_size;
  static constexpr int public_key_offset = L * packed_size(q_bits);
  static constexpr int hash_offset = public_key_offset + public_key_size;
  static constexpr int z_offset = hash_offset + seed_size;
  static constexpr int secret_key_size = z_offset + seed_size;
  static constexpr int ciphertext_size = vector_size + packed_size(TBits);
};

struct LightSaber : Params<2, 10, 3> {};
struct Saber : Params<3, 8, 4> {};
struct FireSaber : Params<4, 6, 6> {};

template <class P>
struct alignas(64) PreparedPublic {
  std::int16_t rows[P::l + 1][P::l][n];  // those of A, then b
  std::uint8_t hash[seed_size];
  bool valid;
};

template <class P>
struct PreparedSecret {
  PreparedPublic<P> public_key;
  std::int8_t s[P::l][n];
  std::uint8_t z[seed_size];
  bool valid;
};

// sum = the inner product of s and the polynomials that fetch(poly, j) gives, not fully reduced.
template <class P, class Team, class Fetch>
LC_HD void inner_product(Team team, Poly<Team>& sum, const std::int8_t (*s)[n], Fetch fetch) {
  team.template each<n>([&](At i) { sum[i] = 0; });
  LC_ROLLED
  for (int j = 0; j < P::l; ++j) {
    Poly<Team> term;
    Poly<Team> small;
    fetch(term, j);
    load(team, small, s[j]);
    ring::multiply<1 << q_bits, INT8_MAX, q_bits>(team, ring::negacyclic(n), term, term, small);
    team.template each<n>([&](At i) { sum[i] += term[i]; });
  }
}

// Keeps bits Low to Low + Bits of each coefficient, after adding h1.
template <int Low, int Bits, class Team>
LC_HD void pack_rounded(Team team, std::uint8_t* to, Poly<Team>& poly) {
  team.template each<n>([&](At i) { poly[i] = (poly[i] + h1) >> Low & ((1 << Bits) - 1); });
  pack<Bits>(team, to, poly);
}

template <class P, class Team>
LC_HD void sample_secret(Team team, std::int8_t (*s)[n], const std::uint8_t* noise) {
  LC_ROLLED
  for (int j = 0; j < P::l; ++j) {
    Poly<Team> small;
    sample_binomial<P::eta>(team, small, noise + j * packed_size(2 * P::eta));
    save(team, s[j], small);
  }
}

// b, from the transpose of A.
template <class P, class Team>
LC_HD void derive_public(Team team, std::uint8_t* b, const PreparedSecret<P>& key) {
  LC_ROLLED
  for (int column = 0; column < P::l; ++column) {
    Poly<Team> sum;
    inner_product<P>(team, sum, key.s,
                     [&](Poly<Team>& a, int j) { load(team, a, key.public_key.rows[j][column]); });
    pack_rounded<q_bits - p_bits, p_bits>(team, b + column * packed_size(p_bits), sum);
  }
}

template <class P, class Team>
LC_HD void encrypt(Team team, std::uint8_t* c, const PreparedPublic<P>& key, const std::uint8_t* m,
                   const std::int8_t (*s)[n]) {
  Poly<Team> sum;
  LC_ROLLED
  for (int row = 0; row <= P::l; ++row) {
    inner_product<P>(team, sum, s, [&](Poly<Team>& a, int j) { load(team, a, key.rows[row][j]); });
    if (row < P::l) {
      pack_rounded<q_bits - p_bits, p_bits>(team, c + row * packed_size(p_bits), sum);
    }
  }
  Poly<Team> bits;
  unpack<1>(team, bits, m);
  team.template each<n>([&](At i) { sum[i] -= bits[i] << (p_bits - 1); });
  pack_rounded<p_bits - P::t_bits, P::t_bits>(team, c + P::vector_size, sum);
}

template <class P, class Team>
LC_HD void decrypt(Team team, std::uint8_t* m, const PreparedSecret<P>& key,
                   const std::uint8_t* c) {
  Poly<Team> v;
  Poly<Team> c_m;
  inner_product<P>(team, v, key.s, [&](Poly<Team>& b, int j) {
    unpack<p_bits>(team, b, c + j * packed_size(p_bits));
  });
  unpack<P::t_bits>(team, c_m, c + P::vector_size);
  team.template each<n>(
      [&](At i) { v[i] = (v[i] - (c_m[i] << (p_bits - P::t_bits)) + P::h2) >> (p_bits - 1) & 1; });
  pack<1>(team, m, v);
}

}  // namespace latcrypt::saber
