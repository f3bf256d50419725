#include "lab/polymul/cycles.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "lab/polymul/choice.h"
#include "lab/polymul/named_rings.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::polymul {
namespace {

struct SupportedRing {
  Ring ring;
  std::int32_t largest_a;
};

std::vector<SupportedRing> rings_of(const Ring& own, const XnetDesign& design) {
  if (design.unified == Unified::no) {
    return {{own, largest_small}};
  }
  std::vector<SupportedRing> rings{{ring_of("ml-kem-512").ring, 3}};
  for (const char* name : {"ntruhps2048509", "ntruhps2048677", "ntruhps4096821", "ntruhrss701",
                           "sntrup653", "sntrup761", "sntrup857"}) {
    rings.push_back({ring_of(name).ring, 1});
  }
  if (design.unified == Unified::with_saber) {
    rings.push_back({ring_of("lightsaber").ring, 5});
  }
  return rings;
}

// The registers, and what one coefficient on each of the three ports does to them.
class Datapath {
 public:
  Datapath(const Ring& ring, const XnetDesign& design)
      : ring_(ring),
        mod_(ring.q),
        reduces_(design.reduces_each_cycle),
        spare_bits_(64 - accumulator_bits(ring, design)),
        lfsr_(static_cast<std::size_t>(unit_count(ring, design))),
        accumulators_(lfsr_.size()) {}

  // From the highest coefficient down.
  void load(std::int32_t residue) {
    std::shift_right(lfsr_.begin(), lfsr_.end(), 1);
    lfsr_[0] = mod_.centered(residue);
  }

  // From the lowest up. All units add their product, and the LFSR is multiplied by x. Those past n
  // are never read.
  void multiply(std::int32_t residue) {
    for (std::size_t i = 0; i < lfsr_.size(); ++i) {
      accumulators_[i] += std::int64_t{lfsr_[i]} * residue;
    }
    const std::int32_t feedback = lfsr_[ring_.at(1) - 1];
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

std::int32_t largest_operand(const Ring& ring, const XnetDesign& design) {
  for (const SupportedRing& supported : rings_of(ring, design)) {
    if (describe(supported.ring) == describe(ring)) {
      return supported.largest_a;
    }
  }
  throw Error("found " + describe(ring) + ", wanted a ring of ML-KEM, " +
              (design.unified == Unified::with_saber ? "Saber, " : "") + "NTRU or NTRU Prime");
}

int unit_count(const Ring& ring, const XnetDesign& design) {
  int units = 0;
  for (const SupportedRing& supported : rings_of(ring, design)) {
    units = std::max(units, supported.ring.n);
  }
  return units;
}

int accumulator_bits(const Ring& ring, const XnetDesign& design) {
  std::uint64_t values = 0;
  for (const auto& [each, largest_a] : rings_of(ring, design)) {
    const auto p = static_cast<std::uint64_t>(2 * largest_a) + 1;
    values = std::max<std::uint64_t>(
        values, design.reduces_each_cycle ? each.q : 2 * p * each.q * each.at(1));
  }
  return static_cast<int>(std::bit_width(values - 1));
}

Cycles simulate_xnet(const Ring& ring, const XnetDesign& design, std::span<const std::int32_t> a,
                     std::span<const std::int32_t> b, std::span<std::int32_t> c) {
  check_operand(Method::xnet, ring, a, "a", largest_operand(ring, design));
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
