// The parameter sets of NTRU-MLS (Dai et al., Table 4), and its keys. A set is data, so all those
// whose polynomials fit one capacity N share their code.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/ring/convolution.h"
#include "core/schemes/deterministic.h"

namespace latcrypt::ntrumls {

using deterministic::hash_size;
using deterministic::seed_size;

constexpr int most_positions = 30;

// Bounds on the size of coefficients: those modulo q, and those of f and g.
constexpr std::int32_t large = (1 << 19) + 2;
constexpr std::int32_t small = 127;

struct Params {
  int n;
  int log_q;
  std::int32_t bs;
  std::int32_t bt;
  int d1;
  int d2;
  int d3;
  ring::Modulus positions;
  streams::Box box;

  constexpr Params(int degree, int bits, std::int32_t s_bound, std::int32_t t_bound, int first,
                   int second, int third)
      : n(degree),
        log_q(bits),
        bs(s_bound),
        bt(t_bound),
        d1(first),
        d2(second),
        d3(third),
        positions(degree),
        box(((1 << bits) + 3) / 6) {}

  [[nodiscard]] LC_HD constexpr std::int32_t half_q() const { return 1 << (log_q - 1); }
  [[nodiscard]] LC_HD constexpr int public_key_size() const { return (n * log_q + 7) / 8; }
  [[nodiscard]] LC_HD constexpr int signature_size() const { return (n * (log_q - 1) + 7) / 8; }
  // The number of positions in factor 0, 1 or 2 of a product form. The first half are +1.
  [[nodiscard]] LC_HD constexpr int weight(int factor) const {
    return 2 * (factor == 0 ? d1 : (factor == 1 ? d2 : d3));
  }

  [[nodiscard]] std::string_view flaw_of(const std::uint8_t* public_key) const {
    return streams::spare_bits(public_key, n, log_q) != 0 ? "a spare bit is set" : "";
  }

  // Into [-q/2, q/2).
  [[nodiscard]] LC_HD constexpr std::int32_t centered(std::int32_t x) const {
    return x << (32 - log_q) >> (32 - log_q);
  }

  // out = a * b, centred modulo q.
  template <std::int32_t BoundA, std::int32_t BoundB, class Team, int N>
  LC_HD void multiply(Team team, Share<Team, N>& out, const Share<Team, N>& a,
                      const Share<Team, N>& b) const {
    outlined(team, [&] {
      ring::multiply<BoundA, BoundB>(team, ring::cyclic(n), out, a, b);
      team.template each<N>([&](At i) { out[i] = centered(out[i]); });
    });
  }
};

struct Set {
  std::string_view name;
  std::string_view status;
  Params params;

  [[nodiscard]] constexpr streams::Label label(std::string_view use) const { return {name, use}; }
};

inline constexpr Set sets[] = {
    {"ntru-mls-401-q18", "insecure", {401, 18, 240, 80, 8, 8, 6}},
    {"ntru-mls-439-q19", "insecure", {439, 19, 264, 88, 9, 8, 5}},
    {"ntru-mls-593-q19", "insecure", {593, 19, 300, 100, 10, 10, 8}},
    {"ntru-mls-743-q20", "insecure", {743, 20, 336, 112, 11, 11, 15}},
    {"ntru-mls-401-q15", "insecure", {401, 15, 138, 46, 8, 8, 6}},
    {"ntru-mls-443-q16", "insecure", {443, 16, 138, 46, 9, 8, 5}},
    {"ntru-mls-563-q16", "insecure", {563, 16, 174, 58, 10, 9, 8}},
    {"ntru-mls-743-q17", "weak", {743, 17, 186, 62, 11, 11, 6}},
    {"ntru-mls-907-q17", "research", {907, 17, 225, 75, 13, 12, 7}},
};

constexpr int capacity_of(const Set& set) { return (set.params.n + 255) / 256 * 256; }

// Room for three digits of each operand (cuda/warp/toeplitz.h).
template <int N>
constexpr int stage_degree = ring::degree_for(N) + 64;

template <int N>
struct alignas(64) PreparedPublic {
  std::int32_t h[N];
  std::uint8_t tr[hash_size];
  bool valid;
};

template <int N>
struct PreparedSecret {
  PreparedPublic<N> public_key;
  std::int8_t big_f[N];  // f / 3
  std::int8_t g[N];
  std::int8_t g_inverse[N];  // modulo 3
  std::uint8_t seed[seed_size];
  bool valid;
};

}  // namespace latcrypt::ntrumls
