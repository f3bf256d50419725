// The Fourier transform of real polynomials modulo x^n + 1, for n up to 1024. A polynomial is n / 2
// complex numbers: coefficient j and, as its imaginary part, coefficient j + n / 2; or the values
// at one root of each conjugate pair, in bit-reversed order. The order of operations is fixed
// (docs/falcon.md).
#pragma once

#include "core/primitives/team.h"
#include "core/ring/ntt.h"
#include "core/ring/real.h"

namespace latcrypt::ring {

template <class V>
struct alignas(sizeof(V) < 16 ? 16 : sizeof(V)) ComplexOf {
  static constexpr std::uint32_t lanes = sizeof(V) / 8;

  RealOf<V> re;
  RealOf<V> im;

  LC_HD static ComplexOf all(const ComplexOf<double>& z) {
    return {RealOf<V>::all(z.re.value), RealOf<V>::all(z.im.value)};
  }

  // Lane i is value_of(i).
  template <class F>
  LC_HD static ComplexOf gather(F value_of) {
    ComplexOf values{};
    LC_UNROLL
    for (std::uint32_t i = 0; i < lanes; ++i) {
      const ComplexOf<double> value = value_of(static_cast<int>(i));
      values.re.set_lane(i, value.re.value);
      values.im.set_lane(i, value.im.value);
    }
    return values;
  }

  // Lane i goes to to[place_of(i)].
  template <class F>
  LC_HD void scatter(ComplexOf<double>* to, F place_of) const {
    LC_UNROLL
    for (std::uint32_t i = 0; i < lanes; ++i) {
      to[place_of(static_cast<int>(i))] = {{re.lane(i)}, {im.lane(i)}};
    }
  }

  LC_HD ComplexOf operator+(const ComplexOf& z) const { return {re + z.re, im + z.im}; }
  LC_HD ComplexOf operator-(const ComplexOf& z) const { return {re - z.re, im - z.im}; }
  LC_HD ComplexOf operator*(const ComplexOf& z) const {
    return {re * z.re - im * z.im, re * z.im + im * z.re};
  }
  LC_HD ComplexOf operator*(const RealOf<V>& x) const { return {re * x, im * x}; }
  LC_HD ComplexOf operator*(double x) const { return {re * x, im * x}; }
  [[nodiscard]] LC_HD ComplexOf conjugate() const { return {re, -im}; }
  [[nodiscard]] LC_HD RealOf<V> norm() const { return re * re + im * im; }
};

using Complex = ComplexOf<double>;

// Arithmetic on about 104 bits (Dekker, 1971), for the compiler to round the roots correctly.
struct DoubleDouble {
  double high;
  double low;

  static constexpr DoubleDouble sum(double a, double b) {
    const double s = a + b;
    const double from_b = s - a;
    return {s, (a - (s - from_b)) + (b - from_b)};
  }

  static constexpr double top_half(double a) { return a * 134217729 - (a * 134217729 - a); }

  constexpr DoubleDouble operator+(DoubleDouble x) const {
    const DoubleDouble s = sum(high, x.high);
    return sum(s.high, s.low + low + x.low);
  }

  constexpr DoubleDouble operator*(DoubleDouble x) const {
    const double a = top_half(high);
    const double b = top_half(x.high);
    const double p = high * x.high;
    const double error = a * b - p + a * (x.high - b) + (high - a) * b + (high - a) * (x.high - b);
    return sum(p, error + high * x.low + low * x.high);
  }

  constexpr DoubleDouble operator/(double x) const {
    const double first = high / x;
    return sum(first, (*this + DoubleDouble{first, 0} * DoubleDouble{-x, 0}).high / x);
  }
};

// Node m of the tree of splittings uses exp(i pi BitRev10(m) / 1024).
struct Roots {
  Complex of[1024];
};

constexpr Roots make_roots() {
  constexpr DoubleDouble angle{0x1.921fb54442d18p-9, 0x1.1a62633145c07p-63};  // pi / 1024
  DoubleDouble step[2] = {};                                                  // its cosine and sine
  DoubleDouble term{1, 0};
  for (int k = 0; k < 14; ++k) {
    step[k % 2] = step[k % 2] + term;
    term = term * angle / (k % 2 == 0 ? k + 1 : -(k + 1));
  }
  Roots roots{};
  DoubleDouble cosine{1, 0};
  DoubleDouble sine{0, 0};
  for (int k = 0; k <= 256; ++k) {
    roots.of[reverse_bits((1024 - k) % 1024, 10)] = {{-cosine.high}, {sine.high}};
    roots.of[reverse_bits(512 + k, 10)] = {{-sine.high}, {cosine.high}};
    roots.of[reverse_bits(512 - k, 10)] = {{sine.high}, {cosine.high}};
    roots.of[reverse_bits(k, 10)] = {{cosine.high}, {sine.high}};
    const DoubleDouble next = cosine * step[0] + sine * step[1] * DoubleDouble{-1, 0};
    sine = sine * step[0] + cosine * step[1];
    cosine = next;
  }
  return roots;
}

LC_TABLE Roots roots = make_roots();

template <class C>
struct ComplexPair {
  C first;
  C second;
};

// f(x) = f0(x^2) + x f1(x^2) at a root and its negative, from f0 and f1 at its square.
template <class C>
LC_HD ComplexPair<C> merge_values(const C& f0, const C& f1, int node) {
  const C turned = f1 * C::all(roots.of[node]);
  return {f0 + turned, f0 - turned};
}

// Twice f0 and f1.
template <class C>
LC_HD ComplexPair<C> split_values_doubled(const C& a, const C& b, const C& root) {
  return {a + b, (a - b) * root.conjugate()};
}

template <class C>
LC_HD ComplexPair<C> split_values_doubled(const C& a, const C& b, int node) {
  return {a + b, (a - b) * C::all(roots.of[node]).conjugate()};
}

template <class C, class RootOrNode>
LC_HD ComplexPair<C> split_values(const C& a, const C& b, RootOrNode node) {
  const ComplexPair<C> doubled = split_values_doubled(a, b, node);
  return {doubled.first * 0.5, doubled.second * 0.5};
}

// Applies step(a, b, node) to each pair of one level, which are 2^log_half apart.
template <class Team, class Array, class Step>
LC_HD void butterflies(Team team, Array v, int log_n, int log_half, Step step) {
  const int pairs = 1 << (log_n - 2);
  spread(team, pairs, [&](int pair) {
    const int node = pair >> log_half;
    const int low = pair + (node << log_half);
    const int high = low + (1 << log_half);
    const auto result = step(v[low], v[high], (2 * pairs >> log_half) + node);
    v[low] = result.first;
    v[high] = result.second;
  });
}

// In place, on an array in memory that the whole team sees.
template <class Team, class Array>
LC_HD void fft(Team team, Array v, int log_n) {
  LC_ROLLED
  for (int log_half = log_n - 2; log_half >= 0; --log_half) {
    butterflies(team, v, log_n, log_half,
                [](const auto& a, const auto& b, int node) { return merge_values(a, b, node); });
  }
}

// n / 2 times the inverse.
template <class Team>
LC_HD void unscaled_inverse_fft(Team team, Complex* v, int log_n) {
  LC_ROLLED
  for (int log_half = 0; log_half <= log_n - 2; ++log_half) {
    butterflies(team, v, log_n, log_half, [](const Complex& a, const Complex& b, int node) {
      return split_values_doubled(a, b, node);
    });
  }
}

// The transform of the polynomial whose coefficient j is the Real coefficient(j).
template <class Team, class Coefficient>
LC_HD void fft_of(Team team, Complex* out, int log_n, Coefficient coefficient) {
  const int half = 1 << (log_n - 1);
  spread(team, half, [&](int j) { out[j] = {coefficient(j), coefficient(j + half)}; });
  fft(team, out, log_n);
}

}  // namespace latcrypt::ring
