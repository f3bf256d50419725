// A model of the x-net multiplier (Antognazza et al., ICISSP 2023), clock by clock. It has no
// pipeline registers, so a phase takes exactly the cycles in which it moves coefficients.
#pragma once

#include <cstdint>
#include <span>

#include "lab/polymul/problem.h"

namespace latcrypt::polymul {

// A unified design takes the rings of ML-KEM, NTRU and NTRU Prime, and perhaps Saber's.
enum class Unified : std::uint8_t { no, with_saber, without_saber };

struct XnetDesign {
  int alpha = 1;  // the coefficients of a that are loaded in a cycle
  int beta = 1;   // of b, multiplied
  int gamma = 1;  // of c, read
  bool reduces_each_cycle = false;
  Unified unified = Unified::no;
};

struct Cycles {
  std::uint64_t load = 0;
  std::uint64_t compute = 0;
  std::uint64_t read = 0;

  [[nodiscard]] std::uint64_t total() const { return load + compute + read; }
};

// The size of a's coefficients: 5, or in a unified design that of the ring's scheme. Throws Error
// if the design lacks the ring.
std::int32_t largest_operand(const Ring& ring, const XnetDesign& design);
// Of multiply-accumulate units, which is the largest n.
int unit_count(const Ring& ring, const XnetDesign& design);
// The flip-flops of each accumulator. Without reduction, the paper's ceil(log2(2 p q n)) for the
// ring where that is most, with p the number of values that a coefficient of a can have.
int accumulator_bits(const Ring& ring, const XnetDesign& design);

// c = a * b, for n residues of each. Throws Error if a is too large.
Cycles simulate_xnet(const Ring& ring, const XnetDesign& design, std::span<const std::int32_t> a,
                     std::span<const std::int32_t> b, std::span<std::int32_t> c);

}  // namespace latcrypt::polymul
