// The parameter sets of NTRU-HPS and NTRU-HRSS (round 3, sections 1.3 and 1.6), and their keys.
#pragma once

#include <cstdint>

#include "core/ring/convolution.h"

namespace latcrypt::ntru {

constexpr int rejection_key_size = 32;

template <int N, int LogQ, bool Hps>
struct Params {
  static constexpr int n = N;
  static constexpr int set = N;
  static constexpr int log_q = LogQ;
  static constexpr std::int32_t q = 1 << LogQ;
  static constexpr bool hps = Hps;
  static constexpr int weight = q / 8 - 2;  // of g and m, in HPS
  static constexpr int capacity = ring::capacity_for(N);
  static constexpr int degree = ring::degree_for(N);

  // Encodings leave out the last coefficient.
  static constexpr int trits_size = (N - 1 + 4) / 5;
  static constexpr int packed_size = ((N - 1) * LogQ + 7) / 8;
  static constexpr int packed_room = capacity * LogQ / 8;
  static constexpr int sample_size = N - 1 + (Hps ? (30 * (N - 1) + 7) / 8 : N - 1);

  static constexpr int public_key_size = packed_size;
  static constexpr int ciphertext_size = packed_size;
  // f, its inverse modulo 3, the inverse of h, and the rejection key.
  static constexpr int rejection_key_offset = 2 * trits_size + packed_size;
  static constexpr int secret_key_size = rejection_key_offset + rejection_key_size;
};

struct Hps2048509 : Params<509, 11, true> {};
struct Hps2048677 : Params<677, 11, true> {};
struct Hps4096821 : Params<821, 12, true> {};
struct Hrss701 : Params<701, 13, false> {};

// Coefficients are centred throughout.
template <class P, class Team>
using Poly = Share<Team, P::capacity>;

template <class P>
struct alignas(64) PreparedPublic {
  std::int16_t h[P::capacity];
  bool valid;
};

template <class P>
struct alignas(64) PreparedSecret {
  std::int16_t h_inverse[P::capacity];
  std::int8_t f[P::capacity];
  std::int8_t f_inverse[P::capacity];
  std::uint8_t rejection_key[rejection_key_size];
  bool valid;
};

}  // namespace latcrypt::ntru
