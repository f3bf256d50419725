// ECDSA's verification (FIPS 186-5, section 6.4.2), from the integer e that the hash gives.
#pragma once

#include "core/schemes/classical/tables.h"
#include "core/schemes/keyed.h"

namespace latcrypt::classical {

// The mask of the lanes in [1, n).
template <class L, int Words>
LC_HD typename L::Limb is_scalar(const ring::Number<L, Words>& k, const ring::Number<L, Words>& n) {
  return k.is_below(n) & ~k.is_zero();
}

// A thread inverts the s of several groups at once, by Montgomery's trick. An s that is out of
// range would spoil its neighbours, so 1 stands in for it.
template <class L, class P>
struct InvertScalars {
  using Number = ring::Number<L, P::words>;
  static constexpr std::uint32_t groups_together = 16;

  typename P::Constants constants;
  Column signatures;
  Number* inverses;  // of each group, in Montgomery's form
  std::uint32_t count;

  LC_HD void operator()(std::uint32_t thread) const {
    L::apart([&] {
      const ring::PrimeField<L, P::words> n(constants.n);
      const std::uint32_t groups = ring::LaneItems<L>::groups(count);
      const std::uint32_t first = thread * groups_together;
      const std::uint32_t end = first + groups_together < groups ? first + groups_together : groups;
      Number product = n.one();
      LC_ROLLED
      for (std::uint32_t group = first; group < end; ++group) {
        inverses[group] = product;
        product = n.multiply(product, s_of(n, group));
      }
      product = n.inverse(product);
      LC_ROLLED
      for (std::uint32_t group = end; group-- > first;) {
        inverses[group] = n.multiply(inverses[group], product);
        product = n.multiply(product, s_of(n, group));
      }
    });
  }

  [[nodiscard]] LC_HD Number s_of(const ring::PrimeField<L, P::words>& n,
                                  std::uint32_t group) const {
    const ring::LaneItems<L> items{group, count};
    Number s = Number::from_bytes(P::size,
                                  [&](int lane) { return signatures.row(items[lane]) + P::size; });
    s.take(Number::power_of_two(0), ~is_scalar(s, n.value));
    return n.to_montgomery(s);
  }
};

// The entries of two tables that add up to u1 G + u2 Q, in each lane.
//
// An odd k below 2^bits is the sum of (2 e_i - 255) 256^i, where the e_i are the bytes of
// (k - 1) / 2 + 2^(bits - 1). Those digits are odd, so no term is infinite. An even k becomes
// n - k, with every sign turned.
template <class L, class P>
class Terms {
 public:
  using Number = ring::Number<L, P::words>;
  static constexpr int count = 2 * P::windows;

  // Sets half of the terms, for a k in [0, n) and the point whose table is *key(lane).
  template <class F>
  LC_HD void set(int half, Number k, const Number& n, const F& key) {
    const auto is_even = (k.limb[0] & 1) - 1;
    Number opposite;
    opposite.set_difference(n, k);
    k.take(opposite, is_even);
    k.add(Number::power_of_two(P::bits));
    for (int lane = 0; lane < L::lanes; ++lane) {
      const typename P::Stored bits = k.stored(lane);
      for (int i = 0; i < P::windows; ++i) {
        const auto e = static_cast<int>(bits.bits_from(1 + i * P::window_bits, P::window_bits));
        const bool negative = e < P::multiples;
        const int term = half * P::windows + i;
        entries_[term][lane] =
            &key(lane)->table[i][negative ? P::multiples - 1 - e : e - P::multiples];
        negated_[term][lane] = negative != (ring::lane_of<L>(is_even, lane) != 0);
      }
    }
  }

  [[nodiscard]] LC_HD typename Curve<L, P>::Affine at(int term, const Number& p) const {
    typename Curve<L, P>::Affine point;
    L::apart([&] {
      point.x = Number::gather([&](int lane) { return &entries_[term][lane]->x; });
      point.y = Number::gather([&](int lane) { return &entries_[term][lane]->y; });
      Number opposite;
      opposite.set_difference(p, point.y);
      point.y.take(opposite, ring::by_lane<L>([&](int lane) {
                     return 0 - std::uint64_t{negated_[term][lane]};
                   }));
      prefetch(term + 1 < count ? term + 1 : term);
    });
    return point;
  }

 private:
  // The tables are larger than a core's cache.
  LC_HD void prefetch([[maybe_unused]] int term) const {
#if !defined(__CUDACC__)
    for (const typename P::Entry* entry : entries_[term]) {
      __builtin_prefetch(entry);
      __builtin_prefetch(&entry->y.limb[P::words - 1]);
    }
#endif
  }

  const typename P::Entry* entries_[count][L::lanes];
  bool negated_[count][L::lanes];
};

template <class L, class P>
struct CheckEcdsa {
  using Number = ring::Number<L, P::words>;
  // The x of a point, as a fraction whose denominator is 0 for infinity.
  struct Abscissa {
    Number x;
    Number z;
  };

  typename P::Constants constants;
  const typename P::Public* generator;
  KeyLookup<typename P::Public> keys;
  Column hashes;
  Column signatures;
  const Number* inverses;
  Result* results;
  std::uint32_t count;

  LC_HD void operator()(std::uint32_t group) const {
    L::apart([&] {
      const ring::LaneItems<L> items{group, count};
      const Curve<L, P> curve(constants);
      const ring::PrimeField<L, P::words> n(constants.n);
      const auto signature = [&](int lane) { return signatures.row(items[lane]); };
      // Any `size` bytes are below 2n, as a product needs.
      const Number e =
          Number::from_bytes(P::size, [&](int lane) { return hashes.row(items[lane]); });
      const Number r = Number::from_bytes(P::size, signature);
      const Number s =
          Number::from_bytes(P::size, [&](int lane) { return signature(lane) + P::size; });
      Terms<L, P> terms;
      terms.set(0, n.reduced(n.multiply(e, inverses[group])), n.value,
                [&](int /*lane*/) { return generator; });
      terms.set(1, n.reduced(n.multiply(r, inverses[group])), n.value,
                [&](int lane) { return &keys[items[lane]]; });
      const auto good = is_scalar(r, n.value) & is_scalar(s, n.value) &
                        is_congruent(curve.f, add_up(curve, terms), r, n.value);
      for (int lane = 0; lane < L::lanes; ++lane) {
        results[items[lane]].status = !keys[items[lane]].valid            ? Status::bad_key
                                      : ring::lane_of<L>(good, lane) != 0 ? Status::ok
                                                                          : Status::invalid;
      }
    });
  }

  // Only a signature that was built for it meets two points with the same x on the way. Its group
  // then starts again, with the complete law.
  [[nodiscard]] LC_HD static Abscissa add_up(const Curve<L, P>& curve, const Terms<L, P>& terms) {
    const Number& p = curve.f.value;
    const Number one = curve.f.one();
    const auto first = terms.at(0, p);
    typename Curve<L, P>::Weighted quick{first.x, first.y, one, one};
    LC_ROLLED
    for (int term = 1; term < terms.count; ++term) {
      curve.add_unless_alike(quick, terms.at(term, p));
    }
    if (!ring::any_lane<L>(curve.f.reduced(quick.zz).is_zero())) {
      return {quick.x, quick.zz};
    }
    typename Curve<L, P>::Projective sure{first.x, first.y, one};
    LC_ROLLED
    for (int term = 1; term < terms.count; ++term) {
      const auto next = terms.at(term, p);
      sure = curve.sum(sure, {next.x, next.y, one});
    }
    return {sure.x, sure.z};
  }

  // The mask of the finite points whose x is r modulo n. Since n < p < 2n, such an x is r, or else
  // r + n if that is below p.
  [[nodiscard]] LC_HD static typename L::Limb is_congruent(const ring::PrimeField<L, P::words>& f,
                                                           const Abscissa& point, const Number& r,
                                                           const Number& n) {
    Number other = r;
    other.add(n);
    other.take(r, ~other.is_below(f.value));
    const Number x = f.from_montgomery(point.x);
    return ~f.reduced(point.z).is_zero() & (x.equals(f.reduced(f.multiply(r, point.z))) |
                                            x.equals(f.reduced(f.multiply(other, point.z))));
  }
};

// The task's context is the generator's table, which so travels to a GPU as any column does.
template <class L, class P, class Exec>
void run_ecdsa(Exec& x, const Task& task) {
  using Key = typename P::Public;
  with_keys<Key>(
      x, task, [&](Key* keys) { make_tables<L, P>(x, task.encoded_keys, task.key_count, keys); },
      [&](KeyLookup<Key> keys) {
        constexpr std::uint32_t together = InvertScalars<L, P>::groups_together;
        const std::uint32_t groups = ring::LaneItems<L>::groups(task.count);
        auto* inverses = x.template scratch<ring::Number<L, P::words>>(groups);
        const auto* generator = reinterpret_cast<const Key*>(task.context.data);
        x.items((groups + together - 1) / together,
                InvertScalars<L, P>{P::constants(), task.signatures, inverses, task.count});
        x.items(groups, CheckEcdsa<L, P>{P::constants(), generator, keys, task.messages,
                                         task.signatures, inverses, task.results, task.count});
      });
}

}  // namespace latcrypt::classical
