// A signature in each lane. Highway has no IFMA, so both multipliers are named here.
#include "core/schemes/classical/run.h"
#include "core/schemes/host_exec.h"
#include "core/schemes/scheme.h"
#include "latcrypt/cpu.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace latcrypt::simd {
namespace {

template <class L>
constexpr HostRunner run_classical = run_with<HostExec, classical::run<HostExec, L>>;

#if defined(__x86_64__)
struct Avx2Limbs {
  using Limb [[gnu::vector_size(32)]] = std::uint64_t;
  using Sum = Limb;
  static constexpr int lanes = 4;
  static constexpr int bits = ring::stored_bits / 2;

  [[gnu::target("avx2")]] static void multiply_add(Sum& low, Sum& /*high*/, const Limb& a,
                                                   const Limb& b) {
    low += Sum(_mm256_mul_epu32(__m256i(a), __m256i(b)));
    // Left to itself, GCC regroups the sums of a block, and runs out of registers.
    asm("" : "+x"(low));
  }
  template <class F>
  [[gnu::target("avx2,bmi2"), gnu::flatten, gnu::noinline]] static void apart(const F& f) {
    f();
  }
};

#if LATCRYPT_AVX512
struct IfmaLimbs {
  using Limb [[gnu::vector_size(64)]] = std::uint64_t;
  using Sum = Limb;
  static constexpr int lanes = 8;
  static constexpr int bits = ring::stored_bits;

  [[gnu::target("avx512f,avx512ifma")]] static void multiply_add(Sum& low, Sum& high, const Limb& a,
                                                                 const Limb& b) {
    low = Sum(_mm512_madd52lo_epu64(__m512i(low), __m512i(a), __m512i(b)));
    high = Sum(_mm512_madd52hi_epu64(__m512i(high), __m512i(a), __m512i(b)));
  }
  template <class F>
  [[gnu::target("avx512f,avx512ifma,bmi2"), gnu::flatten, gnu::noinline]] static void apart(
      const F& f) {
    f();
  }
};
#endif
#endif

}  // namespace

HostRunner classical_for([[maybe_unused]] CpuTarget target) {
#if defined(__x86_64__)
#if LATCRYPT_AVX512
  if (target == CpuTarget::avx512 && __builtin_cpu_supports("avx512ifma")) {
    return run_classical<IfmaLimbs>;
  }
#endif
  return run_classical<Avx2Limbs>;
#else
  return run_classical<ring::WholeLimbs>;
#endif
}

}  // namespace latcrypt::simd
