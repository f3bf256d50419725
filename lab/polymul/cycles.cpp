#include "lab/polymul/cycles.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "lab/polymul/choice.h"

namespace latcrypt::polymul {
namespace {

// The registers, and what one coefficient on each of the three ports does to them.
class Datapath {
 public:
  Datapath(const Ring& ring, const XnetDesign& design)
      : ring_(ring),
        mod_(ring.q),
        reduces_(design.reduces_each_cycle),
        spare_bits_(64 - accumulator_bits(ring, design)),
        lfsr_(ring.at(1)),
        accumulators_(ring.at(1)) {}

  // From the highest coefficient down.
  void load(std::int32_t residue) {
    std::shift_right(lfsr_.begin(), lfsr_.end(), 1);
    lfsr_[0] = mod_.centered(residue);
  }

  // From the lowest up. All n units add their product, and the LFSR is multiplied by x.
  void multiply(std::int32_t residue) {
    for (std::size_t i = 0; i < lfsr_.size(); ++i) {
      accumulators_[i] += std::int64_t{lfsr_[i]} * residue;
    }
    const std::int32_t feedback = lfsr_.back();
    std::shift_right(lfsr_.begin(), lfsr_.end(), 1);
    lfsr_[0] = ring_.constant * feedback;
    if (ring_.linear != 0) {
      lfsr_[1] += feedback;
    }
  }

  // The clock edge after a cycle's products: an accumulator keeps only the bits that it has.
  void latch() {
    for (std::int64_t& sum : accumulators_) {
      sum = reduces_ ? mod_.reduce(sum) : sum << spare_bits_ >> spare_bits_;
    }
  }

  std::int32_t read() {
    const std::int64_t lowest = accumulators_[0];
    std::shift_left(accumulators_.begin(), accumulators_.end(), 1);
    return reduces_ ? static_cast<std::int32_t>(lowest) : mod_.reduce(lowest);
  }

 private:
  Ring ring_;
  Residues mod_;
  bool reduces_;
  int spare_bits_;
  std::vector<std::int32_t> lfsr_;
  std::vector<std::int64_t> accumulators_;
};

// Clocks until n coefficients have passed a port of this width, and returns the cycles.
template <class Port, class Edge>
std::uint64_t run_phase(std::size_t n, int width, Port port, Edge edge) {
  std::uint64_t cycles = 0;
  for (std::size_t next = 0; next < n; ++cycles) {
    for (int wire = 0; wire < width && next < n; ++wire) {
      port(next++);
    }
    edge();
  }
  return cycles;
}

}  // namespace

int accumulator_bits(const Ring& ring, const XnetDesign& design) {
  constexpr std::uint64_t p = 2 * largest_small + 1;
  const std::uint64_t values = design.reduces_each_cycle ? ring.q : 2 * p * ring.q * ring.at(1);
  return static_cast<int>(std::bit_width(values - 1));
}

Cycles simulate_xnet(const Ring& ring, const XnetDesign& design, std::span<const std::int32_t> a,
                     std::span<const std::int32_t> b, std::span<std::int32_t> c) {
  check_operand(Method::xnet, ring, a, "a");
  Datapath net(ring, design);
  const std::size_t n = ring.at(1);
  Cycles cycles;
  cycles.load = run_phase(
      n, design.alpha, [&](std::size_t i) { net.load(a[n - 1 - i]); }, [] {});
  cycles.compute = run_phase(
      n, design.beta, [&](std::size_t i) { net.multiply(b[i]); }, [&] { net.latch(); });
  cycles.read = run_phase(
      n, design.gamma, [&](std::size_t i) { c[i] = net.read(); }, [] {});
  return cycles;
}

}  // namespace latcrypt::polymul
