// The parameter sets of ML-KEM (FIPS 203, Table 2), the layout of their encodings, and their keys.
#pragma once

#include <cstdint>

#include "core/ring/ntt.h"

namespace latcrypt::mlkem {

constexpr std::int32_t q = 3329;
constexpr int n = 256;
constexpr int seed_size = 32;  // d, z, rho, sigma, m, r and the hash of a key

using Rq = ring::Ring<q, n, 17, 2>;
template <class Team>
using Poly = ring::Poly<Rq, Team>;
template <class Team>
using NttPoly = ring::NttPoly<Rq, Team>;

LC_HD constexpr int packed_size(int bits) { return n * bits / 8; }

template <int K, int Eta1, int Du, int Dv>
struct Params {
  static constexpr int k = K;
  static constexpr int set = K;
  static constexpr int eta1 = Eta1;
  static constexpr int eta2 = 2;
  static constexpr int du = Du;
  static constexpr int dv = Dv;
  static constexpr int noise_size = packed_size(2 * Eta1);

  // Algorithm 13: t_hat, rho. Algorithm 16: s_hat, ek, H(ek), z.
  static constexpr int vector_size = K * packed_size(12);
  static constexpr int public_key_size = vector_size + seed_size;
  static constexpr int rho_offset = 2 * vector_size;
  static constexpr int hash_offset = rho_offset + seed_size;
  static constexpr int z_offset = hash_offset + seed_size;
  static constexpr int secret_key_size = z_offset + seed_size;
  // Algorithm 14: u, v.
  static constexpr int ciphertext_size = K * packed_size(Du) + packed_size(Dv);
};

struct MlKem512 : Params<2, 3, 10, 4> {};
struct MlKem768 : Params<3, 2, 10, 4> {};
struct MlKem1024 : Params<4, 2, 11, 5> {};

// A transform in memory, in the standard's order.
struct alignas(64) Transform {
  std::int16_t entries[n];  // in [0, 2^12)
};

template <class P>
struct PreparedPublic {
  // The rows of A transposed, then t: inner products with y give u and v.
  Transform rows[P::k + 1][P::k];
  std::uint8_t hash[seed_size];
  bool valid;
};

template <class P>
struct PreparedSecret {
  PreparedPublic<P> public_key;
  Transform s_hat[P::k];
  std::uint8_t z[seed_size];
  bool valid;
};

}  // namespace latcrypt::mlkem
