// The warp's twin of with_workspace in lab/polymul/stages/ntt.h.
#pragma once

#include <cstdint>

#include "cuda/warp/team.h"

namespace latcrypt::warp {

// The words have no padding, so the stage's degree must be Kept + Words * 8 / 9 or more.
template <int Words, int Kept, class F>
LC_HD void with_workspace(Team team, F f) {
  f(&team.exchange(Kept));
  barrier();
}

}  // namespace latcrypt::warp
