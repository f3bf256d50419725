// The parameter sets of NTRUEncrypt (docs/ntruencrypt.md), and its keys. A set is data, so all
// those whose polynomials fit one capacity N share their code.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/primitives/sha32.h"
#include "core/ring/convolution.h"
#include "core/ring/modulus.h"

namespace latcrypt::ntruencrypt {

constexpr int q = 2048;
constexpr int log_q = 11;
constexpr int seed_size = 32;  // of a key, and of an encryption's coins
constexpr int most_salt = 32;

// Bounds on the size of coefficients: those modulo q, and those of F, g and r.
constexpr std::int32_t large = q;
constexpr std::int32_t small = 127;

// How many coefficients are 1, and as many -1: in one polynomial, or in each of P1 P2 + P3.
struct Form {
  int d1;
  int d2 = 0;
  int d3 = 0;

  [[nodiscard]] LC_HD constexpr int factors() const { return d2 == 0 ? 1 : 3; }
  [[nodiscard]] LC_HD constexpr int d(int factor) const {
    return factor == 0 ? d1 : (factor == 1 ? d2 : d3);
  }
  [[nodiscard]] LC_HD constexpr int positions() const { return 2 * (d1 + d2 + d3); }
};

struct Params {
  int n;
  Form f;
  Form r;
  int dg;
  int dm0;
  int salt_size;  // db / 8
  int c;
  int first_hashes;  // minCallsR
  sha32::Function hash;
  std::uint32_t oid;
  // IGF-2 always yields this many, so that its time says nothing. They fall short of r's positions
  // with a chance below 2^-128.
  int candidates;
  ring::Modulus modulo_n;

  [[nodiscard]] LC_HD constexpr int digest_size() const { return sha32::digest_size(hash); }
  [[nodiscard]] LC_HD constexpr int hashes() const {
    const int needed = (candidates * c - 1) / (8 * digest_size()) + 1;
    return needed > first_hashes ? needed : first_hashes;
  }
  // The same for the positions of F and g together.
  [[nodiscard]] LC_HD constexpr int key_candidates() const { return 3 * n; }

  // The salt, the length and the longest message.
  [[nodiscard]] LC_HD constexpr int block_size() const { return 3 * (n / 2) / 8; }
  [[nodiscard]] LC_HD constexpr int message_size() const { return block_size() - 1 - salt_size; }
  [[nodiscard]] LC_HD constexpr int ciphertext_size() const { return (n * log_q + 7) / 8; }
  [[nodiscard]] LC_HD constexpr int public_key_size() const { return 4 + ciphertext_size(); }

  [[nodiscard]] LC_HD constexpr int position_bits() const {
    return n < 512 ? 9 : (n < 1024 ? 10 : 11);
  }
  // Where a factor of F starts in a secret key. The public key follows the last.
  [[nodiscard]] LC_HD constexpr int factor_offset(int factor) const {
    int offset = 5;
    for (int i = 0; i < factor; ++i) {
      offset += 4 + (2 * f.d(i) * position_bits() + 7) / 8;
    }
    return offset;
  }
  [[nodiscard]] LC_HD constexpr int secret_key_size() const {
    return factor_offset(f.factors()) + public_key_size();
  }

  // The position that a number of `bits` bits stands for, or -1 if it is rejected.
  [[nodiscard]] LC_HD std::int16_t position(std::int32_t value, int bits) const {
    const std::int32_t rest = modulo_n.reduce(value);
    return static_cast<std::int16_t>(rest | ct::less(1 << bits, value - rest + n));
  }

  // out = a * b modulo q, in [0, q).
  template <std::int32_t BoundB, class Team, int N>
  LC_HD void multiply(Team team, Share<Team, N>& out, const Share<Team, N>& a,
                      const Share<Team, N>& b) const {
    outlined(team, [&] {
      ring::multiply<large, BoundB, log_q>(team, ring::cyclic(n), out, a, b);
      team.template each<N>([&](At i) { out[i] &= q - 1; });
    });
  }
};

// x modulo q, in (-q/2, q/2].
LC_HD constexpr std::int32_t lifted(std::int32_t x) {
  return ((x + q / 2 - 1) & (q - 1)) - (q / 2 - 1);
}

struct Set {
  std::string_view name;
  std::string_view status;
  Params params;
};

using enum sha32::Function;
using ring::Modulus;

// clang-format off
inline constexpr Set sets[] = {
    {"ees401ep1", "weak", {401, {113}, {113}, 133, 113, 14, 11, 32, sha1, 0x000204, 608, Modulus(401)}},
    {"ees541ep1", "weak", {541, {49}, {49}, 180, 49, 14, 12, 15, sha1, 0x000205, 220, Modulus(541)}},
    {"ees659ep1", "weak", {659, {38}, {38}, 219, 38, 14, 11, 11, sha1, 0x000206, 154, Modulus(659)}},
    {"ees449ep1", "weak", {449, {134}, {134}, 149, 134, 16, 9, 31, sha1, 0x000303, 829, Modulus(449)}},
    {"ees613ep1", "research", {613, {55}, {55}, 204, 55, 16, 11, 16, sha1, 0x000304, 251, Modulus(613)}},
    {"ees761ep1", "research", {761, {42}, {42}, 253, 42, 16, 12, 13, sha1, 0x000305, 179, Modulus(761)}},
    {"ees677ep1", "research", {677, {157}, {157}, 225, 157, 24, 11, 27, sha256, 0x000503, 659, Modulus(677)}},
    {"ees887ep1", "research", {887, {81}, {81}, 295, 81, 24, 10, 13, sha256, 0x000504, 351, Modulus(887)}},
    {"ees1087ep1", "research", {1087, {63}, {63}, 362, 63, 24, 13, 13, sha256, 0x000505, 240, Modulus(1087)}},
    {"ees1087ep2", "research", {1087, {120}, {120}, 362, 120, 32, 13, 25, sha256, 0x000603, 440, Modulus(1087)}},
    {"ees1171ep1", "research", {1171, {106}, {106}, 390, 106, 32, 12, 20, sha256, 0x000604, 435, Modulus(1171)}},
    {"ees1499ep1", "research", {1499, {79}, {79}, 499, 79, 32, 13, 17, sha256, 0x000605, 288, Modulus(1499)}},
    {"ees401ep2", "weak", {401, {8, 8, 6}, {8, 8, 6}, 133, 101, 14, 11, 10, sha1, 0x000210, 89, Modulus(401)}},
    {"ees439ep1", "weak", {439, {9, 8, 5}, {9, 8, 5}, 146, 112, 16, 9, 15, sha1, 0x000310, 131, Modulus(439)}},
    {"ees593ep1", "research", {593, {10, 10, 8}, {10, 10, 8}, 197, 158, 24, 11, 12, sha256, 0x000510, 145, Modulus(593)}},
    {"ees743ep1", "research", {743, {11, 11, 15}, {11, 11, 15}, 247, 204, 32, 13, 12, sha256, 0x000610, 114, Modulus(743)}},
    {"ees653ep1", "research", {653, {194}, {194}, 217, 194, 24, 11, 34, sha256, 0xff0001, 977, Modulus(653)}},
    {"ees853ep1", "research", {853, {268}, {268}, 284, 268, 32, 10, 42, sha256, 0xff0002, 1554, Modulus(853)}},
    {"ees1171ep1-pf", "research", {1171, {106}, {5, 5, 5}, 390, 106, 32, 12, 4, sha256, 0xff0003, 104, Modulus(1171)}},
};
// clang-format on

constexpr int capacity_of(int n) { return n < 768 ? 768 : (n < 1280 ? 1280 : 1536); }

// Room for two digits of each operand (cuda/warp/toeplitz.h).
template <int N>
constexpr int stage_degree = N / 8 * 11 + 32;

template <int N>
struct alignas(64) PreparedPublic {
  std::int16_t h[N];
  std::uint8_t head[most_salt];  // of h, packed
  bool valid;
};

template <int N>
struct PreparedSecret {
  PreparedPublic<N> public_key;
  std::int8_t big_f[N];  // (f - 1) / 3
  bool valid;
};

}  // namespace latcrypt::ntruencrypt
