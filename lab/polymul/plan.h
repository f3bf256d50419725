// A method made ready for a ring, and what each method asks of its ring, operand and device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/ring/wide_tables.h"
#include "lab/polymul/fourier.h"
#include "lab/polymul/problem.h"

namespace latcrypt::polymul {

constexpr std::int32_t any_size = INT32_MAX;

struct MethodInfo {
  Method method;
  std::string_view name;
  std::int32_t largest_a;  // in size, centred
  std::string_view rings;
  std::string_view summary;

  [[nodiscard]] bool runs_on_cpu() const { return method != Method::tensor; }
};

// In the order of Method.
std::span<const MethodInfo> methods();
const MethodInfo& info(Method method);

// "x^761 - x - 1 modulo 4591"
std::string describe(const Ring& ring);

// Why the method cannot work in the ring, if it cannot.
std::optional<std::string> misfit(Method method, const Ring& ring);

// The ring in which `ntt` transforms: this one, or a cyclic one with room for the plain product.
std::optional<ring::Quotient> ntt_ring(const Ring& ring);

struct Plan {
  Ring ring;
  Method method;           // not `automatic`
  std::int32_t largest_a;  // it is exact for no larger a
  int window;
  std::optional<ring::WideTables> ntt;
  std::optional<FourierTables> fourier;

  // Throws Error for a misfit.
  Plan(const Ring& over, Method chosen, std::int32_t a_bound = any_size,
       int window_size = default_window);

  // For a batch of this many, on any executor.
  [[nodiscard]] std::size_t scratch_size(std::uint32_t count) const;
  // The most products, from 1 to `most`, whose scratch memory is within about `budget`.
  [[nodiscard]] std::uint32_t count_within(std::size_t budget, std::uint32_t most) const;

 private:
  std::size_t fixed_scratch_;
  std::size_t scratch_per_product_;
};

}  // namespace latcrypt::polymul
