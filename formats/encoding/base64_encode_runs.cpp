#include <array>

#include "formats/encoding/base64_runs.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/encoding/base64_encode_runs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX2
HWY_BEFORE_NAMESPACE();
namespace latcrypt::formats::base64::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::FixedTag<std::uint8_t, 32> bytes;
constexpr hn::Repartition<std::int8_t, decltype(bytes)> signed_bytes;
constexpr hn::Repartition<std::uint32_t, decltype(bytes)> words;

// What to add to a value to get its digit, by the run of the alphabet that it is in: 0 for the
// capitals, 1 for the small letters, and one each for the rest.
constexpr std::array<std::uint8_t, 16> code_shifts = [] {
  std::array<std::uint8_t, 16> table{};
  for (std::size_t value = 0; value < alphabet.size(); ++value) {
    table[value < 52 ? value / 26 : value - 50] =
        static_cast<std::uint8_t>(static_cast<std::size_t>(alphabet[value]) - value);
  }
  return table;
}();

// 24 bytes a step, of which each half of a vector takes twelve.
void encode(Cursor& at) {
  static constexpr std::array<std::uint8_t, 16> spread{2, 1, 0, 0, 5,  4,  3, 0,
                                                       8, 7, 6, 0, 11, 10, 9, 0};
  const hn::Half<decltype(bytes)> half;
  const auto order = hn::LoadDup128(bytes, spread.data());
  const auto shifts = hn::LoadDup128(bytes, code_shifts.data());
  const auto digit = hn::Set(words, 63);
  auto [in, end, out] = at;
  for (; end - in >= 28; in += 24, out += 32) {
    // What a GPU wrote is in no cache, and the processor does not read ahead across pages.
    __builtin_prefetch(in + 2048, 0, 2);
    const auto both = hn::Combine(bytes, hn::LoadU(half, in + 12), hn::LoadU(half, in));
    const auto groups = hn::BitCast(words, hn::TableLookupBytes(both, order));
    const auto sixes =
        hn::BitCast(bytes, (hn::ShiftRight<18>(groups) & digit) |
                               (hn::ShiftRight<4>(groups) & hn::ShiftLeft<8>(digit)) |
                               (hn::ShiftLeft<10>(groups) & hn::ShiftLeft<16>(digit)) |
                               hn::ShiftLeft<24>(groups & digit));
    // A true comparison is -1.
    const auto past_capitals = hn::BitCast(signed_bytes, sixes) > hn::Set(signed_bytes, 25);
    const auto run = hn::SaturatedSub(sixes, hn::Set(bytes, 51)) -
                     hn::BitCast(bytes, hn::VecFromMask(signed_bytes, past_capitals));
    hn::StoreU(sixes + hn::TableLookupBytes(shifts, run), bytes, out);
  }
  at = {in, end, out};
}

}  // namespace
}  // namespace latcrypt::formats::base64::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace latcrypt::formats::base64 {

Runs vectorized_encoder(CpuTarget target) {
  const bool has_avx2 = target == CpuTarget::avx2 || target == CpuTarget::avx512;
  return has_avx2 ? Runs{HWY_CHOOSE_AVX2(encode)} : nullptr;
}

}  // namespace latcrypt::formats::base64
#endif
