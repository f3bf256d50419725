// The table of a point's multiples, which is an ECDSA key's prepared form.
#pragma once

#include "core/schemes/classical/curve.h"
#include "core/schemes/task.h"

namespace latcrypt::classical {

// What making one window of a table needs.
template <class P>
struct WindowScratch {
  typename P::Stored x, y, z;           // its first multiple
  typename P::Stored zs[P::multiples];  // the denominator of each
};

// A lane checks a key, and doubles it from window to window.
template <class L, class P>
struct DoubleKeys {
  typename P::Constants constants;
  Column encoded;
  typename P::Public* keys;
  WindowScratch<P>* windows;
  std::uint32_t count;

  LC_HD void operator()(std::uint32_t group) const {
    L::apart([&] {
      const ring::LaneItems<L> items{group, count};
      const Curve<L, P> curve(constants);
      typename Curve<L, P>::Affine key;
      const auto valid = curve.read([&](int lane) { return encoded.row(items[lane]); }, key);
      typename Curve<L, P>::Projective point{key.x, key.y, curve.f.one()};
      LC_ROLLED
      for (std::uint32_t window = 0; window < P::windows; ++window) {
        for (int lane = 0; lane < L::lanes; ++lane) {
          WindowScratch<P>& to = windows[items[lane] * P::windows + window];
          to.x = point.x.stored(lane);
          to.y = point.y.stored(lane);
          to.z = point.z.stored(lane);
        }
        LC_ROLLED
        for (int bit = 0; bit < P::window_bits; ++bit) {
          point = curve.sum(point, point);
        }
      }
      for (int lane = 0; lane < L::lanes; ++lane) {
        keys[items[lane]].valid = ring::lane_of<L>(valid, lane) != 0;
      }
    });
  }
};

// A lane fills a window with one inversion, by Montgomery's trick: each multiple is scaled by the
// denominators before it, and then, going back, by the inverse of those up to its own. None is
// infinite, since the order is a prime that divides no (2j + 1) 2^(8i).
template <class L, class P>
struct FillWindows {
  using Number = ring::Number<L, P::words>;

  typename P::Constants constants;
  typename P::Public* keys;
  WindowScratch<P>* windows;
  std::uint32_t count;

  LC_HD void operator()(std::uint32_t group) const {
    L::apart([&] {
      const ring::LaneItems<L> items{group, count};
      const Curve<L, P> curve(constants);
      const auto& f = curve.f;
      const auto scratch = [&](int lane) { return windows + items[lane]; };
      typename Curve<L, P>::Projective point{
          Number::gather([&](int lane) { return &scratch(lane)->x; }),
          Number::gather([&](int lane) { return &scratch(lane)->y; }),
          Number::gather([&](int lane) { return &scratch(lane)->z; })};
      const auto step = curve.sum(point, point);
      Number scale = f.one();
      LC_ROLLED
      for (int j = 0; j < P::multiples; ++j) {
        put(items, j, f.multiply(point.x, scale), f.multiply(point.y, scale));
        for (int lane = 0; lane < L::lanes; ++lane) {
          scratch(lane)->zs[j] = point.z.stored(lane);
        }
        scale = f.multiply(scale, point.z);
        point = curve.sum(point, step);
      }
      scale = f.inverse(scale);
      LC_ROLLED
      for (int j = P::multiples - 1; j >= 0; --j) {
        const Number x = Number::gather([&](int lane) { return &entry(items[lane], j).x; });
        const Number y = Number::gather([&](int lane) { return &entry(items[lane], j).y; });
        put(items, j, f.reduced(f.multiply(x, scale)), f.reduced(f.multiply(y, scale)));
        scale = f.multiply(scale, Number::gather([&](int lane) { return scratch(lane)->zs + j; }));
      }
    });
  }

  [[nodiscard]] LC_HD typename P::Entry& entry(std::uint32_t window, int j) const {
    return keys[window / P::windows].table[window % P::windows][j];
  }

  LC_HD void put(const ring::LaneItems<L>& items, int j, const Number& x, const Number& y) const {
    for (int lane = 0; lane < L::lanes; ++lane) {
      entry(items[lane], j) = {x.stored(lane), y.stored(lane)};
    }
  }
};

template <class L, class P, class Exec>
void make_tables(Exec& x, const Column& encoded, std::uint32_t count, typename P::Public* keys) {
  using Items = ring::LaneItems<L>;
  const std::uint32_t all = count * P::windows;
  auto* windows = x.template scratch<WindowScratch<P>>(all);
  x.items(Items::groups(count), DoubleKeys<L, P>{P::constants(), encoded, keys, windows, count});
  x.items(Items::groups(all), FillWindows<L, P>{P::constants(), keys, windows, all});
}

}  // namespace latcrypt::classical
