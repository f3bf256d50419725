// On the CPU, a stage is compiled with all that it calls inlined. outlined(team, f) calls f, but
// keeps a large step in one copy. A warp inlines it all the same, to keep its shares in registers.
#pragma once

#include "core/primitives/team.h"

// For a large function of one thread: the host or the device keeps one copy.
#if defined(__CUDACC__)
#define LC_SHARED inline __host__ __device__ __noinline__
#else
#define LC_SHARED [[gnu::noinline]] inline
#endif

namespace latcrypt {

template <class Team, class F>
requires(Team::size > 1) LC_HD void outlined(Team /*team*/, F f) { f(); }

template <class F>
[[gnu::noinline]] void outlined(Solo /*team*/, F f) {
  f();
}

}  // namespace latcrypt
