#include "formats/age/bech32.h"

#include <array>

#include "core/primitives/ct.h"

namespace latcrypt::formats::age {
namespace {

constexpr std::size_t checksum_digits = 6;

bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }

// All ones or zero. The compiler cannot see which, so it cannot turn the mask into a branch.
std::uint32_t mask_if_equal(std::uint32_t a, std::uint32_t b) {
  auto mask = static_cast<std::uint32_t>(
      ~ct::differ(static_cast<std::int32_t>(a), static_cast<std::int32_t>(b)));
  asm("" : "+r"(mask));
  return mask;
}

// Each look-up reads the whole alphabet.
class Alphabet {
 public:
  static constexpr std::uint32_t found = 32;

  explicit Alphabet(std::string_view prefix)
      : letters_(bytes_of(is_upper(prefix[0]) ? "QPZRY9X8GF2TVDW0S3JN54KHCE6MUA7L"
                                              : "qpzry9x8gf2tvdw0s3jn54khce6mua7l")) {}

  [[nodiscard]] char letter(std::uint32_t digit) const {
    std::uint32_t result = 0;
    for (std::uint32_t i = 0; i < letters_.size(); ++i) {
      result |= letters_[i] & mask_if_equal(i, digit);
    }
    return static_cast<char>(result);
  }

  // With the bit `found` set, unless the letter is not one of ours.
  [[nodiscard]] std::uint32_t digit(std::uint8_t letter) const {
    std::uint32_t result = 0;
    for (std::uint32_t i = 0; i < letters_.size(); ++i) {
      result |= (i | found) & mask_if_equal(letters_[i], letter);
    }
    return result;
  }

 private:
  ByteView letters_;
};

// The remainder of the digits so far, as a polynomial over GF(32), by the code's generator.
class Checksum {
 public:
  explicit Checksum(std::string_view prefix) {
    prefix.remove_suffix(1);
    const auto lower = [](char c) { return static_cast<std::uint32_t>(is_upper(c) ? c + 32 : c); };
    for (const char c : prefix) {
      add(lower(c) >> 5);
    }
    add(0);
    for (const char c : prefix) {
      add(lower(c) & 31);
    }
  }

  void add(std::uint32_t digit) {
    constexpr std::array<std::uint32_t, 5> generator{0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd,
                                                     0x2a1462b3};
    const std::uint32_t top = remainder_ >> 25;
    remainder_ = (remainder_ & 0x1ffffff) << 5 ^ digit;
    for (std::size_t bit = 0; bit < generator.size(); ++bit) {
      remainder_ ^= generator[bit] & mask_if_equal(top >> bit & 1, 1);
    }
  }

  // Zero after a whole, correct string.
  [[nodiscard]] std::uint32_t residue() const { return remainder_ ^ 1; }

 private:
  std::uint32_t remainder_ = 1;
};

}  // namespace

SecretText to_bech32(std::string_view prefix, ByteView bytes) {
  const Alphabet alphabet(prefix);
  Checksum checksum(prefix);
  const std::size_t digits = (8 * bytes.size() + 4) / 5;
  SecretText text(prefix);
  text.reserve(prefix.size() + digits + checksum_digits);
  const auto byte = [&](std::size_t i) { return i < bytes.size() ? bytes[i] : 0U; };
  for (std::size_t bit = 0; bit < 5 * digits; bit += 5) {
    const std::uint32_t digit = (byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (11 - bit % 8) & 31;
    checksum.add(digit);
    text += alphabet.letter(digit);
  }
  for (std::size_t i = 0; i < checksum_digits; ++i) {
    checksum.add(0);
  }
  for (std::size_t i = checksum_digits; i-- > 0;) {
    text += alphabet.letter(checksum.residue() >> (5 * i) & 31);
  }
  return text;
}

std::optional<SecretBytes> from_bech32(std::string_view prefix, std::string_view text) {
  if (!text.starts_with(prefix) || text.size() < prefix.size() + checksum_digits) {
    return std::nullopt;
  }
  const ByteView letters = bytes_of(text.substr(prefix.size()));
  const Alphabet alphabet(prefix);
  Checksum checksum(prefix);
  SecretBytes bytes;
  std::uint32_t faults = 0;
  std::uint32_t pending = 0;
  unsigned pending_bits = 0;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const std::uint32_t digit = alphabet.digit(letters[i]);
    faults |= ~digit & Alphabet::found;
    checksum.add(digit & 31);
    if (i + checksum_digits < letters.size()) {
      pending = pending << 5 | (digit & 31);
      pending_bits += 5;
    }
    if (pending_bits >= 8) {
      pending_bits -= 8;
      bytes.push_back(static_cast<std::uint8_t>(pending >> pending_bits));
    }
  }
  faults |= checksum.residue() | (pending & ((1U << pending_bits) - 1));
  // Public: every well-formed key gives zero.
  if (pending_bits >= 5 || ct::declassify(faults) != 0) {
    return std::nullopt;
  }
  return bytes;
}

}  // namespace latcrypt::formats::age
