// Counting the line ends of a dump, every byte of which passes through here twice.
#pragma once

#include <cstdint>
#include <string_view>

#include "latcrypt/cpu.h"

namespace latcrypt::formats::dump {

std::uint64_t count_lines(std::string_view text, char newline,
                          CpuTarget target = best_cpu_target());

}  // namespace latcrypt::formats::dump
