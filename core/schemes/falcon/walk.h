// Fast Fourier sampling (Algorithm 11) as a loop over the leaves, for the items of a lane stage.
// It is due to Ducas and Prest ("Fast Fourier orthogonalization", 2016), as is its tree.
//
// Each level keeps the target (t0, t1) of its current node. Bit log n - 1 - level of a leaf's
// number says which of the two lies on the path to it: t1, which is sampled first, for 0. Once t1
// has been sampled, z1 takes its place.
#pragma once

#include <cstdint>

#include "core/primitives/lanes.h"
#include "core/schemes/falcon/sampler.h"
#include "core/schemes/falcon/secret_key.h"

namespace latcrypt::falcon {

// The complex numbers of scratch that an item needs.
template <class P>
constexpr int walk_size = 2 * P::n;

template <class P>
struct WalkLane {
  const PreparedSecret<P>* key;
  const Packed<P>* point;
  const Noise<P>* noise;
  Stored<P::n>* z;  // z0 and z1
  int position;     // in the noise. A lane at its end stops sampling, and its z is unfinished.

  [[nodiscard]] LC_HD bool live() const { return position <= Noise<P>::size - 32; }
};

template <class P, class Shape>
class Walk {
  using Values = ring::ComplexOf<typename Shape::Value>;

 public:
  // `scratch` is that of all the stage's items, and `first` the item of lanes[0].
  LC_HD Walk(WalkLane<P>* lanes, Complex* scratch, std::uint32_t first)
      : lanes_(lanes),
        memory_{reinterpret_cast<Values*>(scratch + std::size_t{first - first % Shape::interleave} *
                                                        walk_size<P>) +
                first % Shape::interleave} {}

  LC_HD void run() {
    aim_at_point();
    int level = 0;
    LC_ROLLED
    for (int leaf = 0; leaf < P::n; ++leaf) {
      for (; level < bottom; ++level) {
        split_down(level, leaf);
      }
      const Array target = on_path(bottom, leaf);
      settle(bottom, leaf, 0, sample(target[0], leaf));
      // Finished nodes are merged into their parents, up to one whose t0 is still to do.
      while (is_t0(level, leaf) && leaf + 1 < P::n) {
        merge_up(--level, leaf);
      }
    }
  }

 private:
  static constexpr int bottom = P::log_n - 1;

  struct Array {
    Values* first;

    LC_HD Values& operator[](int i) const { return first[i * int{Shape::interleave}]; }
  };

  LC_HD static int width(int level) { return P::n / 2 >> level; }
  LC_HD static bool is_t0(int level, int leaf) { return (leaf >> (bottom - level) & 1) != 0; }

  [[nodiscard]] LC_HD Array t0(int level) const { return {&memory_[2 * P::n - 4 * width(level)]}; }
  [[nodiscard]] LC_HD Array t1(int level) const { return {&t0(level)[width(level)]}; }
  [[nodiscard]] LC_HD Array on_path(int level, int leaf) const {
    return is_t0(level, leaf) ? t0(level) : t1(level);
  }

  // Collects value_of(lane) from every lane.
  template <class F>
  [[nodiscard]] LC_HD Values gather(F value_of) const {
    Values values{};
    LC_UNROLL
    for (std::uint32_t i = 0; i < Shape::count; ++i) {
      const Complex value = value_of(lanes_[i]);
      values.re.set_lane(i, value.re.value);
      values.im.set_lane(i, value.im.value);
    }
    return values;
  }

  // Algorithm 10, line 3: t = (-c F, c f) / q.
  LC_HD void aim_at_point() {
    const Array c = t0(0);
    for (int j = 0; j < P::n / 2; ++j) {
      c[j] = gather([&](const WalkLane<P>& lane) {
        return Complex{real(load_word<std::uint16_t>(lane.point->bytes + 2 * j)),
                       real(load_word<std::uint16_t>(lane.point->bytes + 2 * j + P::n))};
      });
    }
    ring::fft(Solo{}, c, P::log_n);
    for (int j = 0; j < P::n / 2; ++j) {
      const Values value = c[j];
      const auto basis = [&](int which) {
        return gather([&](const WalkLane<P>& lane) { return lane.key->f_values[which][j]; });
      };
      t1(0)[j] = value * basis(0) * (1.0 / q);
      c[j] = value * basis(1) * (-1.0 / q);
    }
  }

  LC_HD void split_down(int level, int leaf) {
    const Array from = on_path(level, leaf);
    for (int j = 0; j < width(level + 1); ++j) {
      const auto halves = split_values(from[2 * j], from[2 * j + 1], width(level) + j);
      t0(level + 1)[j] = halves.first;
      t1(level + 1)[j] = halves.second;
    }
  }

  LC_HD void merge_up(int level, int leaf) {
    for (int j = 0; j < width(level + 1); ++j) {
      const auto z = merge_values(t0(level + 1)[j], t1(level + 1)[j], width(level) + j);
      settle(level, leaf, 2 * j, z.first);
      settle(level, leaf, 2 * j + 1, z.second);
    }
  }

  // Records entry j of a sample. z1 also moves the target: t0 += (t1 - z1) L.
  LC_HD void settle(int level, int leaf, int j, const Values& z) {
    if (!is_t0(level, leaf)) {
      const int at = (leaf >> (P::log_n - level)) * width(level) + j;
      const Values l = gather([&](const WalkLane<P>& lane) { return lane.key->tree[level][at]; });
      t0(level)[j] = t0(level)[j] + (t1(level)[j] - z) * l;
    }
    on_path(level, leaf)[j] = z;
  }

  // The lanes try in turn, so that a CPU can overlap their work. Each goes on to the imaginary part
  // as soon as it has the real one, so that a warp waits for its slowest lane once and not twice.
  LC_HD Values sample(const Values& centres, int leaf) {
    SamplePair pairs[Shape::count] = {};
    std::uint64_t waiting = 0;  // a bit for each lane
    for (std::uint32_t i = 0; i < Shape::count; ++i) {
      if (lanes_[i].live()) {
        const Real inverse_sigma = lanes_[i].key->inverse_sigma[leaf];
        pairs[i].parts[0].aim({centres.re.lane(i)}, inverse_sigma, P::sigma_min);
        pairs[i].parts[1].aim({centres.im.lane(i)}, inverse_sigma, P::sigma_min);
        waiting |= 1U << i;
      }
    }
    while (waiting != 0) {
      for (std::uint64_t rest = waiting; rest != 0; rest &= rest - 1) {
        const int i = Shape::count == 1 ? 0 : trailing_zeros(rest);
        const bool done = pairs[i].offer(lanes_[i].noise->bytes, lanes_[i].position);
        waiting ^= (std::uint64_t{done} | std::uint64_t{!lanes_[i].live()}) << i;
      }
    }

    // Each splitting takes the odd coefficients to t1.
    const int which = is_t0(0, leaf) ? 0 : 1;
    const int coefficient = ring::reverse_bits(~leaf, bottom);
    Values values{};
    for (std::uint32_t i = 0; i < Shape::count; ++i) {
      const auto& [re, im] = pairs[i].parts;
      values.re.set_lane(i, real(re.value).value);
      values.im.set_lane(i, real(im.value).value);
      if (lanes_[i].live()) {
        lanes_[i].z[which].values[coefficient] = static_cast<std::int32_t>(re.value);
        lanes_[i].z[which].values[coefficient + P::n / 2] = static_cast<std::int32_t>(im.value);
      }
    }
    return values;
  }

  WalkLane<P>* lanes_;
  Array memory_;
};

}  // namespace latcrypt::falcon
