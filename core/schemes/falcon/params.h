// The parameter sets of Falcon (specification 1.2, Table 3.3) and the sizes of their encodings.
#pragma once

#include <cstdint>

#include "core/ring/fft.h"
#include "core/ring/ntt.h"

namespace latcrypt::falcon {

using ring::Complex;
using ring::inner_product;
using ring::Real;
using ring::real;

constexpr std::int32_t q = 12289;
constexpr int h_bits = 14;
constexpr int capital_bits = 8;  // of F and G
constexpr int nonce_size = 40;
constexpr int seed_size = 48;  // of a key pair, and of a signature's sampler
constexpr int hash_size = 32;
constexpr int state_size = 200;
constexpr int digest_size = nonce_size + state_size;
constexpr double sigma_max = 1.8205;

template <int LogN, int SmallBits, int Bound, int PaddedSize, int SignatureSize>
struct Params {
  static constexpr int log_n = LogN;
  static constexpr int n = 1 << LogN;
  static constexpr int small_bits = SmallBits;  // of f and g
  static constexpr std::int32_t bound = Bound;  // on a signature's squared norm

  using Rq = ring::Ring<q, n, LogN == 10 ? 7 : 49>;
  using StoredNtt = ring::StoredNtt<Rq>;

  // Each encoding starts with a header byte.
  static constexpr std::uint8_t public_key_header = LogN;
  static constexpr std::uint8_t secret_key_header = 0x50 + LogN;
  static constexpr std::uint8_t signature_header = 0x30 + LogN;
  static constexpr int small_size = n * SmallBits / 8;
  static constexpr int public_key_size = 1 + n * h_bits / 8;
  static constexpr int secret_key_size = 1 + 2 * small_size + n * capital_bits / 8;
  static constexpr int padded_size = PaddedSize;
  static constexpr int signature_size = SignatureSize;  // at most
};

struct Falcon512 : Params<9, 6, 34034726, 666, 752> {
  static constexpr double inverse_sigma = 0.0060336696681577241031668062510953022;
  static constexpr double sigma_min = 1.2778336969128335860256340575729042;
};

struct Falcon1024 : Params<10, 5, 70265242, 1280, 1462> {
  static constexpr double inverse_sigma = 0.0059386453095331159950250124336477482;
  static constexpr double sigma_min = 1.2982803343442918539708792538826807;
};

template <class P, class Team>
using Poly = ring::Poly<typename P::Rq, Team>;
template <class P, class Team>
using NttPoly = ring::NttPoly<typename P::Rq, Team>;

// A polynomial between stages, 16 bits for each coefficient.
template <class P>
struct alignas(32) Packed {
  std::uint8_t bytes[2 * P::n];
};

// The base of every stage whose team holds polynomials.
template <class P>
struct OfDegree {
  static constexpr int degree = P::n;
};

}  // namespace latcrypt::falcon
