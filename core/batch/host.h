// Runs tasks on the calling thread.
#pragma once

#include <cstdint>

#include "core/schemes/scheme.h"
#include "latcrypt/cpu.h"

namespace latcrypt {

// The bytes of stack that are wiped after a task with secrets.
constexpr std::size_t wiped_stack = 128 << 10;

// It rounds to nearest, whatever the thread's mode. Afterwards, no secret remains in the scratch
// memory or on the stack.
void run_on_host(const Scheme& scheme, CpuTarget target, const Task& task);

// The most items of a task whose scratch memory fits `budget`, between `least` and `most`.
std::uint32_t items_within(const Scheme& scheme, Op op, bool expands_keys, std::size_t budget,
                           std::uint32_t least, std::uint32_t most);

std::size_t scratch_size(const Scheme& scheme, const Task& task, std::uint32_t width);

}  // namespace latcrypt
