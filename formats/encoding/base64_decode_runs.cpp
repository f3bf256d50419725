// In intrinsics, since Highway 1.0.3 can neither multiply and add pairs of bytes nor permute the
// bytes of a whole vector. With shifts in place of the first, the AVX2 loop in Highway decodes
// 6.8 GB/s of cached PEM on one core of an EPYC, against 8.0 here.
#include "formats/encoding/base64_runs.h"

#if defined(__x86_64__)
#include <immintrin.h>

#include <array>
#include <bit>
#endif

namespace latcrypt::formats::base64 {

#if defined(__x86_64__)
namespace {

// Tables for a byte shuffle, which looks up sixteen values by a nibble.
struct Nibbles {
  std::array<std::uint8_t, 16> rows{};     // by low nibble: a bit for each high one that is a digit
  std::array<std::uint8_t, 16> row_bit{};  // by high nibble: that bit
  std::array<std::uint8_t, 16> shift{};    // by high nibble: a digit's value less its code
  // Of each 32-bit word, the low three bytes from the top down.
  std::array<std::uint8_t, 16> order{2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
};

constexpr Nibbles nibbles = [] {
  Nibbles tables;
  for (std::size_t value = 0; value < alphabet.size(); ++value) {
    const auto code = static_cast<std::uint8_t>(alphabet[value]);
    tables.row_bit[code >> 4] = static_cast<std::uint8_t>(1 << (code >> 4));
    tables.rows[code & 15] |= tables.row_bit[code >> 4];
    // '/' shares its high nibble with '+', so it takes the unused entry 0.
    tables.shift[code == '/' ? 0 : code >> 4] = static_cast<std::uint8_t>(value - code);
  }
  return tables;
}();

[[gnu::target("avx2")]] __m256i in_both_halves(const std::array<std::uint8_t, 16>& table) {
  return _mm256_broadcastsi128_si256(
      _mm_loadu_si128(reinterpret_cast<const __m128i*>(table.data())));
}

// 32 characters a step, so a line of PEM takes two.
[[gnu::target("avx2")]] void decode_avx2(Cursor& at) {
  const __m256i rows = in_both_halves(nibbles.rows);
  const __m256i row_bit = in_both_halves(nibbles.row_bit);
  const __m256i shift = in_both_halves(nibbles.shift);
  const __m256i order = in_both_halves(nibbles.order);
  auto [in, end, out] = at;
  while (end - in >= 32) {
    if (is_space(*in)) {
      ++in;
      continue;
    }
    const __m256i codes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(in));
    const __m256i high = _mm256_srli_epi16(codes, 4) & _mm256_set1_epi8(15);
    // A shuffle takes the low nibble itself, and gives zero for a byte past ASCII.
    const __m256i is_digit = _mm256_shuffle_epi8(rows, codes) & _mm256_shuffle_epi8(row_bit, high);
    const auto others = static_cast<std::uint32_t>(
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(is_digit, _mm256_setzero_si256())));
    const __m256i entry = high & ~_mm256_cmpeq_epi8(codes, _mm256_set1_epi8('/'));
    const __m256i sixes = _mm256_add_epi8(codes, _mm256_shuffle_epi8(shift, entry));
    const __m256i twelves = _mm256_maddubs_epi16(sixes, _mm256_set1_epi16(1 << 8 | 1 << 6));
    const __m256i groups = _mm256_madd_epi16(twelves, _mm256_set1_epi32(1 << 16 | 1 << 12));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out),
                        _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(groups, order),
                                                    _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 7, 7)));
    // A branch rather than arithmetic, so that the next load does not wait for this step.
    if (others == 0) [[likely]] {
      in += 32;
      out += 24;
      continue;
    }
    const int whole = std::countr_zero(others) / 4;
    if (whole == 0) {
      break;
    }
    in += 4 * whole;
    out += 3 * whole;
  }
  at = {in, end, out};
}

// Tables for the byte permutations of AVX-512 VBMI.
struct Permutations {
  std::array<std::uint8_t, 128> values{};  // by code: the digit's value, or else the top bit
  std::array<std::uint8_t, 64> order{};    // as in Nibbles
};

constexpr Permutations permutations = [] {
  Permutations tables;
  tables.values.fill(0x80);
  for (std::size_t value = 0; value < alphabet.size(); ++value) {
    tables.values[static_cast<std::uint8_t>(alphabet[value])] = static_cast<std::uint8_t>(value);
  }
  for (std::size_t i = 0; i < 48; ++i) {
    tables.order[i] = static_cast<std::uint8_t>(i / 3 * 4 + 2 - i % 3);
  }
  return tables;
}();

// A line of PEM a step, for as long as the lines are that long.
[[gnu::target("avx512bw,avx512vbmi")]] void decode_vbmi(Cursor& at) {
  constexpr __mmask64 decoded = (1ULL << 48) - 1;
  const __m512i low_values = _mm512_loadu_si512(permutations.values.data());
  const __m512i high_values = _mm512_loadu_si512(permutations.values.data() + 64);
  const __m512i order = _mm512_loadu_si512(permutations.order.data());
  auto [in, end, out] = at;
  while (end - in >= 64) {
    if (is_space(*in)) {
      ++in;
      continue;
    }
    const __m512i codes = _mm512_loadu_si512(in);
    const __m512i sixes = _mm512_permutex2var_epi8(low_values, codes, high_values);
    if (_mm512_movepi8_mask(sixes | codes) != 0) {
      break;
    }
    const __m512i twelves = _mm512_maddubs_epi16(sixes, _mm512_set1_epi16(1 << 8 | 1 << 6));
    const __m512i groups = _mm512_madd_epi16(twelves, _mm512_set1_epi32(1 << 16 | 1 << 12));
    _mm512_mask_storeu_epi8(out, decoded, _mm512_maskz_permutexvar_epi8(decoded, order, groups));
    in += 64;
    out += 48;
  }
  at = {in, end, out};
  decode_avx2(at);
}

}  // namespace

Runs vectorized_decoder(CpuTarget target) {
  if (target == CpuTarget::avx512 && __builtin_cpu_supports("avx512vbmi")) {
    return decode_vbmi;
  }
  return target == CpuTarget::avx2 || target == CpuTarget::avx512 ? decode_avx2 : nullptr;
}
#else
Runs vectorized_decoder(CpuTarget /*target*/) { return nullptr; }
#endif

}  // namespace latcrypt::formats::base64
