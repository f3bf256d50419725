// The steps of many replays, as calls of the engine.
#pragma once

#include "lab/checks/replay.h"

namespace latcrypt::checks {

// Gives each its outputs or its fault. Throws DeviceError.
void run_steps(Engine& engine, std::span<Step* const> steps);

}  // namespace latcrypt::checks
