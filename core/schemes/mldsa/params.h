// The parameter sets of ML-DSA (FIPS 204, Table 1) and the layout of their encodings.
#pragma once

#include <bit>
#include <cstdint>

#include "core/ring/ntt.h"

namespace latcrypt::mldsa {

using ring::inner_product;

constexpr std::int32_t q = (1 << 23) - (1 << 13) + 1;
constexpr int n = 256;

// Transforms have entries below 10 q, and those of A are in [0, q). So an inner product of up to
// seven entries of A and one other transform stays below 170 q^2 < 2^31 q.
using Rq = ring::Ring<q, n, 1753>;
using StoredNtt = ring::StoredNtt<Rq>;
template <class Team>
using Poly = ring::Poly<Rq, Team>;
template <class Team>
using NttPoly = ring::NttPoly<Rq, Team>;

constexpr int d = 13;
constexpr int seed_size = 32;  // xi, rho, K and rnd
constexpr int hash_size = 64;  // rho', rho'', tr and mu

constexpr int packed_size(int bits) { return n * bits / 8; }

template <int K, int L, int Eta, int Tau, int Lambda, int Gamma1Log, int Gamma2Divisor, int Omega>
struct Params {
  static constexpr int k = K;
  static constexpr int l = L;
  static constexpr int eta = Eta;
  static constexpr int tau = Tau;
  static constexpr int beta = Tau * Eta;
  static constexpr int gamma1 = 1 << Gamma1Log;
  static constexpr int gamma2 = (q - 1) / Gamma2Divisor;
  static constexpr int omega = Omega;
  static constexpr int w1_values = Gamma2Divisor / 2;

  static constexpr int s_bits = std::bit_width(2U * Eta);
  static constexpr int t1_bits = 23 - d;
  static constexpr int z_bits = Gamma1Log + 1;
  static constexpr int w1_bits = std::bit_width(unsigned{w1_values} - 1);

  static constexpr int s_size = packed_size(s_bits);
  static constexpr int t0_size = packed_size(d);
  static constexpr int t1_size = packed_size(t1_bits);
  static constexpr int z_size = packed_size(z_bits);
  static constexpr int w1_size = packed_size(w1_bits);
  static constexpr int c_tilde_size = Lambda / 4;

  // Algorithm 22: rho, t1.
  static constexpr int public_key_size = seed_size + K * t1_size;
  // Algorithm 24: rho, K, tr, s1, s2, t0.
  static constexpr int tr_offset = 2 * seed_size;
  static constexpr int s_offset = tr_offset + hash_size;
  static constexpr int t0_offset = s_offset + (L + K) * s_size;
  static constexpr int expanded_key_size = t0_offset + K * t0_size;
  // Algorithm 26: c_tilde, z, h.
  static constexpr int hint_offset = c_tilde_size + L * z_size;
  static constexpr int signature_size = hint_offset + Omega + K;
};

struct MlDsa44 : Params<4, 4, 2, 39, 128, 17, 88, 80> {};
struct MlDsa65 : Params<6, 5, 4, 49, 192, 19, 32, 55> {};
struct MlDsa87 : Params<8, 7, 2, 60, 256, 19, 32, 75> {};

}  // namespace latcrypt::mldsa
