#include "formats/dump/line_count.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/dump/line_count.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
HWY_BEFORE_NAMESPACE();
namespace latcrypt::formats::dump::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Of at least one vector of text.
std::uint64_t count_vectors(std::string_view text, char newline) {
  const hn::ScalableTag<std::uint8_t> bytes;
  const auto wanted = hn::Set(bytes, static_cast<std::uint8_t>(newline));
  const auto* data = reinterpret_cast<const std::uint8_t*>(text.data());
  const std::size_t last = text.size() - hn::Lanes(bytes);
  std::uint64_t count = 0;
  std::size_t at = 0;
  for (; at < last; at += hn::Lanes(bytes)) {
    count += hn::CountTrue(bytes, hn::LoadU(bytes, data + at) == wanted);
  }
  // The last vector ends with the text, so its first lanes may have been counted.
  const auto counted = hn::FirstN(bytes, at - last);
  return count + hn::CountTrue(bytes, hn::AndNot(counted, hn::LoadU(bytes, data + last) == wanted));
}

}  // namespace
}  // namespace latcrypt::formats::dump::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace latcrypt::formats::dump {
namespace {

// In runs whose count fits a byte, which compilers turn into vector code.
std::uint64_t count_portable(std::string_view text, char newline) {
  constexpr std::size_t run = 224;
  std::uint64_t count = 0;
  for (; text.size() >= run; text.remove_prefix(run)) {
    std::uint8_t in_run = 0;
    for (std::size_t i = 0; i < run; ++i) {
      in_run = static_cast<std::uint8_t>(in_run + (text[i] == newline ? 1 : 0));
    }
    count += in_run;
  }
  return count + static_cast<std::uint64_t>(std::ranges::count(text, newline));
}

}  // namespace

std::uint64_t count_lines(std::string_view text, char newline, CpuTarget target) {
  using Counter = std::uint64_t (*)(std::string_view, char);
  const Counter vectorized = target == CpuTarget::avx512 ? Counter{HWY_CHOOSE_AVX3(count_vectors)}
                             : target == CpuTarget::avx2 ? Counter{HWY_CHOOSE_AVX2(count_vectors)}
                                                         : nullptr;
  constexpr std::size_t widest = 64;
  return (vectorized != nullptr && text.size() >= widest ? vectorized : count_portable)(text,
                                                                                        newline);
}

}  // namespace latcrypt::formats::dump
#endif
