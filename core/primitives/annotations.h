// Marks for code that is compiled for both the host and the device.
#pragma once

#include <bit>

static_assert(std::endian::native == std::endian::little, "words are stored as the host has them");

// LC_HD functions are always inlined, so each takes on the instruction set of its caller.
// LATCRYPT_COMPACT_CODE forces neither that nor unrolling. It is for tests with one instruction
// set throughout, which would take far longer to compile than to run.
#if defined(__CUDACC__)
#define LC_HD __host__ __device__ __forceinline__
#elif defined(LATCRYPT_COMPACT_CODE)
#define LC_HD inline
#else
#define LC_HD inline __attribute__((always_inline))
#endif

// LC_TABLE defines a constant table where the code being compiled can reach it.
// LC_DEVICE_UNROLL marks a loop over an array that the device must keep in registers, and
// LC_ROLLED one whose unrolling would crowd its instruction cache. LC_HOST_ROLLED keeps a loop
// whole on the host, where unrolling would hide it from the vectorizer or spill its registers.
#if defined(__CUDA_ARCH__)
#define LC_TABLE static __device__ constexpr
#define LC_UNROLL _Pragma("unroll")
#define LC_DEVICE_UNROLL _Pragma("unroll")
#define LC_ROLLED _Pragma("unroll 1")
#define LC_HOST_ROLLED
#elif defined(__CUDACC__)
#define LC_TABLE static constexpr
#define LC_UNROLL
#define LC_DEVICE_UNROLL
#define LC_ROLLED
#define LC_HOST_ROLLED
#else
#define LC_TABLE inline constexpr
#if defined(LATCRYPT_COMPACT_CODE)
#define LC_UNROLL
#define LC_UNROLL_SOME
#else
#define LC_UNROLL _Pragma("GCC unroll 32")
#define LC_UNROLL_SOME _Pragma("GCC unroll 8")
#endif
#define LC_DEVICE_UNROLL
#define LC_ROLLED
#define LC_HOST_ROLLED _Pragma("GCC unroll 1")
#endif
