#include "lab/polymul/plan.h"

#include <algorithm>
#include <array>
#include <bit>

#include "lab/polymul/run.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::polymul {
namespace {

constexpr std::array<MethodInfo, 11> method_table{{
    {Method::automatic, "auto", any_size, "any", "chosen by the ring and the operand"},
    {Method::schoolbook, "schoolbook", any_size, "any", "every coefficient by every other"},
    {Method::karatsuba, "karatsuba", any_size, "any", "three products of half the length"},
    {Method::sparse, "sparse", 1, "any", "fast convolution: shifted copies of b"},
    {Method::sliding_window, "sliding-window", 1, "any",
     "the same, for pairs of terms in a window"},
    {Method::product_form, "product-form", 1, "any", "three sparse products, for a1*a2 + a3"},
    {Method::montgomery, "montgomery", any_size, "x^n - 1, x^n + 1", "interleaved reduction"},
    {Method::ntt, "ntt", any_size, "with roots of unity", "number-theoretic transform"},
    {Method::fft, "fft", any_size, "any", "complex transforms of limbs; cuFFT on a GPU"},
    {Method::xnet, "xnet", largest_small, "any", "multiply-accumulate with a feedback shift"},
    {Method::tensor, "tensor", any_size, "any", "8-bit limbs on the tensor cores"},
}};

// An executor that runs nothing, and counts the scratch memory that a GPU would take.
struct Sizer {
  std::size_t bytes = 0;

  template <class T>
  T* scratch(std::size_t count) {
    bytes += count * sizeof(T) + Arena::alignment;
    return nullptr;
  }

  template <class T>
  const T* constant(std::span<const T> values) {
    return scratch<T>(values.size());
  }

  static void zero(void* /*data*/, std::size_t /*bytes*/) {}
  static std::uint32_t read(const std::uint32_t* /*counter*/) { return 0; }
  static void items(std::uint32_t /*count*/, const auto& /*stage*/) {}
  static void teams(std::uint32_t /*count*/, const auto& /*stage*/) {}
};

std::size_t count_scratch(const Plan& plan, std::uint32_t count) {
  Sizer sizer;
  run(sizer, plan, {count}, [](const Transforms& /*transforms*/) {});
  return sizer.bytes;
}

}  // namespace

std::span<const MethodInfo> methods() { return method_table; }

const MethodInfo& info(Method method) { return method_table.at(static_cast<std::size_t>(method)); }

std::string describe(const Ring& ring) {
  return "x^" + std::to_string(ring.n) + (ring.linear != 0 ? " - x" : "") +
         (ring.constant > 0 ? " - 1" : " + 1") + " modulo " + std::to_string(ring.q);
}

std::optional<ring::Quotient> ntt_ring(const Ring& ring) {
  const auto doubled = static_cast<int>(std::bit_ceil(2 * static_cast<unsigned>(ring.n)));
  for (const ring::Quotient candidate : {ring::Quotient{ring}, ring::cyclic(doubled)}) {
    // With fewer leaves than a leaf has coefficients, it would be a transform in name only.
    const std::optional<int> leaf = ring::WideTables::leaf_of(candidate, ring.q);
    if (leaf && *leaf * *leaf <= candidate.n) {
      return candidate;
    }
  }
  return std::nullopt;
}

std::optional<std::string> misfit(Method method, const Ring& ring) {
  if (method == Method::montgomery && ring.linear != 0) {
    return "montgomery needs x^n - 1 or x^n + 1, found " + describe(ring);
  }
  if (method == Method::ntt && !ntt_ring(ring)) {
    const auto n = static_cast<unsigned>(ring.n);
    const bool is_native = ring.linear == 0 && n > 1 && std::has_single_bit(n);
    const unsigned order = is_native && ring.constant > 0 ? n : std::bit_ceil(2 * n);
    return "ntt lacks the roots of unity for " + describe(ring) + ": a prime that is 1 modulo " +
           std::to_string(order) + " would have them";
  }
  return std::nullopt;
}

Plan::Plan(const Ring& over, Method chosen, std::int32_t a_bound, int window_size)
    : ring(over),
      method(chosen),
      largest_a(std::min({a_bound, info(method).largest_a, ring.half_q()})),
      window(window_size) {
  if (const auto reason = misfit(method, ring)) {
    throw Error(*reason);
  }
  if (method == Method::ntt) {
    ntt.emplace(ntt_ring(ring).value(), ring.q);
  } else if (method == Method::fft) {
    fourier.emplace(FourierShape(ring, largest_a).size);
  }
  fixed_scratch_ = count_scratch(*this, 0);
  scratch_per_product_ = count_scratch(*this, 1) - fixed_scratch_;
}

std::size_t Plan::scratch_size(std::uint32_t count) const {
  return fixed_scratch_ + count * scratch_per_product_;
}

std::uint32_t Plan::count_within(std::size_t budget, std::uint32_t most) const {
  const std::size_t fitting = scratch_per_product_ == 0 ? most : budget / scratch_per_product_;
  return static_cast<std::uint32_t>(std::clamp<std::size_t>(fitting, 1, std::max(most, 1U)));
}

}  // namespace latcrypt::polymul
