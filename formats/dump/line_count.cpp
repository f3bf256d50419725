#include "formats/dump/line_count.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include <algorithm>
#include <bit>

namespace latcrypt::formats::dump {
namespace {

// In blocks whose count fits a byte, which compilers turn into vector code.
std::uint64_t count_portable(std::string_view text, char newline) {
  constexpr std::size_t block = 224;
  std::uint64_t count = 0;
  for (; text.size() >= block; text.remove_prefix(block)) {
    std::uint8_t in_block = 0;
    for (std::size_t i = 0; i < block; ++i) {
      in_block = static_cast<std::uint8_t>(in_block + (text[i] == newline ? 1 : 0));
    }
    count += in_block;
  }
  return count + static_cast<std::uint64_t>(std::ranges::count(text, newline));
}

#if defined(__x86_64__)
[[gnu::target("avx512bw,popcnt")]] std::uint64_t count_avx512(std::string_view text, char newline) {
  const __m512i wanted = _mm512_set1_epi8(newline);
  std::uint64_t count = 0;
  for (; text.size() >= 64; text.remove_prefix(64)) {
    count += static_cast<unsigned>(
        std::popcount(_mm512_cmpeq_epi8_mask(_mm512_loadu_si512(text.data()), wanted)));
  }
  const __mmask64 rest = (1ULL << text.size()) - 1;
  return count + static_cast<unsigned>(std::popcount(_mm512_mask_cmpeq_epi8_mask(
                     rest, _mm512_maskz_loadu_epi8(rest, text.data()), wanted)));
}
#endif

}  // namespace

std::uint64_t count_lines(std::string_view text, char newline, [[maybe_unused]] CpuTarget target) {
#if defined(__x86_64__)
  if (target == CpuTarget::avx512) {
    return count_avx512(text, newline);
  }
#endif
  return count_portable(text, newline);
}

}  // namespace latcrypt::formats::dump
