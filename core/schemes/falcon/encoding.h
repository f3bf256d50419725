// The encodings of the specification's section 3.11. Bits go most significant first.
#pragma once

#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/ct.h"
#include "core/primitives/team.h"
#include "core/primitives/words.h"
#include "core/schemes/falcon/params.h"

namespace latcrypt::falcon {

// Field `index` of an array of fields of at most 17 bits.
template <int Bits>
LC_HD std::int32_t read_field(const std::uint8_t* from, int index) {
  const int end = (index + 1) * Bits;
  std::int32_t window = 0;
  for (int byte = index * Bits / 8; 8 * byte < end; ++byte) {
    window = window << 8 | from[byte];
  }
  return window >> (-end & 7) & ((1 << Bits) - 1);
}

template <int Bits>
LC_HD std::int32_t read_signed_field(const std::uint8_t* from, int index) {
  constexpr std::int32_t sign = 1 << (Bits - 1);
  return (read_field<Bits>(from, index) ^ sign) - sign;
}

// The low Bits bits of `count` values, which are in memory.
template <int Bits, class Team, class Value>
LC_HD void write_fields(Team team, std::uint8_t* to, const Value* values, int count) {
  spread(team, count * Bits / 8, [&](int byte) {
    std::uint32_t window = 0;
    int end = 8 * byte / Bits * Bits;
    for (; end < 8 * byte + 8; end += Bits) {
      window =
          window << Bits | (static_cast<std::uint32_t>(values[end / Bits]) & ((1U << Bits) - 1));
    }
    to[byte] = static_cast<std::uint8_t>(window >> (end - 8 * byte - 8));
  });
}

// s2 is packed with this added, and is smaller than it in size.
constexpr std::int32_t s2_offset = 2048;

constexpr int signature_head_size = 1 + nonce_size;

// Of one coefficient: a sign, the low seven bits, and the rest in unary.
LC_HD std::int32_t compressed_bits(std::int32_t s) {
  return 9 + (((s ^ ct::negative(s)) - ct::negative(s)) >> 7);
}

// Algorithm 17, for an s2 that is being published and is known to fit. Returns the size.
template <class P>
LC_HD int compress_vartime(std::uint8_t* to, const Packed<P>& s2) {
  int size = 0;
  std::uint64_t window = 0;
  int held = 0;
  for (int i = 0; i < P::n; ++i) {
    const std::int32_t s = load_word<std::uint16_t>(s2.bytes + 2 * i) - s2_offset;
    LC_BOUND(bound::below(s, s2_offset));
    const int bits = compressed_bits(s);
    const auto head = static_cast<std::uint64_t>(s < 0 ? 128 | (-s & 127) : s & 127);
    window = (window << 8 | head) << (bits - 8) | 1;
    for (held += bits; held >= 8; held -= 8) {
      to[size++] = static_cast<std::uint8_t>(window >> (held - 8));
    }
  }
  if (held != 0) {
    to[size++] = static_cast<std::uint8_t>(window << (8 - held));
  }
  return size;
}

// In a warp, every miss of one thread stalls all, so they had better miss together.
LC_HD void prefetch([[maybe_unused]] const std::uint8_t* bytes, [[maybe_unused]] int size) {
#if defined(__CUDA_ARCH__)
  for (int at = 0; at < size; at += 32) {
    asm volatile("prefetch.L1 [%0];" : : "l"(bytes + at));
  }
#endif
}

// Algorithm 18, on a whole signature. False unless it is the one compressed encoding of some s2, or
// that encoding filled with zeros to the padded size.
template <class P>
LC_HD bool decompress_vartime(Packed<P>& s2, const std::uint8_t* signature, int size) {
  if (size <= signature_head_size || signature[0] != P::signature_header) {
    return false;
  }
  WordWriter out{s2.bytes, 0, 0};
  int next = signature_head_size;
  std::uint64_t window = 0;  // the bits not yet used, at the top
  int held = 0;
  for (; next < size && reinterpret_cast<std::uintptr_t>(signature + next) % 4 != 0; held += 8) {
    window |= std::uint64_t{signature[next++]} << (56 - held);
  }
  prefetch(signature, size);
  for (int i = 0; i < P::n; ++i) {
    // A coefficient has at most 24 bits.
    if (held < 24 && next + 4 <= size) {
      window |= swap_bytes(load_word<std::uint32_t>(signature + next)) >> held;
      next += 4;
      held += 32;
    }
    for (; held < 24 && next < size; held += 8) {
      window |= std::uint64_t{signature[next++]} << (56 - held);
    }
    const int high = leading_zeros(window << 8 | 1);
    const auto magnitude = static_cast<std::int32_t>(window >> 56 & 127) + 128 * high;
    const auto sign = static_cast<std::int32_t>(static_cast<std::int64_t>(window) >> 63);
    if (magnitude >= s2_offset || magnitude + sign < 0) {  // too large, cut short, or minus zero
      return false;
    }
    out.append(static_cast<std::uint64_t>(s2_offset + (magnitude ^ sign) - sign), 16);
    window <<= 9 + high;
    held -= 9 + high;
  }
  const bool exact = next - held / 8 == size;
  for (; next < size; ++next) {
    window |= signature[next];
  }
  return window == 0 && (exact || size == P::padded_size);
}

}  // namespace latcrypt::falcon
