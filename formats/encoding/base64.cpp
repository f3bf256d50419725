#include "formats/encoding/base64.h"

#include <sodium.h>

#include <array>
#include <cstring>

#include "formats/encoding/base64_runs.h"

namespace latcrypt::formats {
namespace {

using base64::alphabet;

// Twelve bits to two characters.
constexpr auto pairs = [] {
  std::array<std::array<char, 2>, 4096> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    table[i] = {alphabet[i >> 6], alphabet[i & 63]};
  }
  return table;
}();

// A character to its six bits, shifted for each place in a group of four.
constexpr std::uint32_t not_base64 = 1U << 24;
constexpr auto places = [] {
  std::array<std::array<std::uint32_t, 256>, 4> table{};
  for (std::size_t place = 0; place < 4; ++place) {
    table[place].fill(not_base64);
    for (std::uint32_t value = 0; value < 64; ++value) {
      table[place][static_cast<std::uint8_t>(alphabet[value])] = value << (18 - 6 * place);
    }
  }
  return table;
}();

void encode_group(const std::uint8_t* in, char* out) {
  const auto bits = static_cast<std::uint32_t>(in[0] << 16 | in[1] << 8 | in[2]);
  std::memcpy(out, pairs[bits >> 12].data(), 2);
  std::memcpy(out + 2, pairs[bits & 4095].data(), 2);
}

std::uint32_t decode_group(const std::uint8_t* in, std::uint8_t* out) {
  const std::uint32_t bits =
      places[0][in[0]] | places[1][in[1]] | places[2][in[2]] | places[3][in[3]];
  out[0] = static_cast<std::uint8_t>(bits >> 16);
  out[1] = static_cast<std::uint8_t>(bits >> 8);
  out[2] = static_cast<std::uint8_t>(bits);
  return bits;
}

void decode_runs_portable(base64::Cursor& at) {
  while (at.end - at.in >= 4 && (decode_group(at.in, at.out) & not_base64) == 0) {
    at.in += 4;
    at.out += 3;
  }
}

int sodium_variant(Base64 variant) {
  return variant == Base64::url ? sodium_base64_VARIANT_URLSAFE_NO_PADDING
                                : sodium_base64_VARIANT_ORIGINAL;
}

// libsodium 1.0.18 takes bytes above 127 for digits, and skips NUL with the ignored characters.
bool is_plain_ascii(std::string_view text) {
  unsigned seen = 0;
  for (const unsigned byte : bytes_of(text)) {
    seen |= byte | (byte - 1);
  }
  return seen < 0x80;
}

}  // namespace

SecretText to_base64(ByteView bytes, Base64 variant) {
  SecretText text(sodium_base64_encoded_len(bytes.size(), sodium_variant(variant)), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), sodium_variant(variant));
  text.pop_back();  // the terminator
  return text;
}

std::optional<SecretBytes> from_base64(std::string_view text, Base64 variant, const char* ignored) {
  SecretBytes bytes(text.size() / 4 * 3 + 3);
  std::size_t size = 0;
  if (!text.empty() && (!is_plain_ascii(text) ||
                        sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(),
                                          ignored, &size, nullptr, sodium_variant(variant)) != 0)) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

void encode_base64_vartime(ByteView bytes, char* next) {
  if (const base64::Runs vectorized = base64::vectorized_encoder(best_cpu_target())) {
    base64::Cursor at{bytes.data(), bytes.data() + bytes.size(),
                      reinterpret_cast<std::uint8_t*>(next)};
    vectorized(at);
    bytes = {at.in, at.end};
    next = reinterpret_cast<char*>(at.out);
  }
  for (; bytes.size() >= 3; bytes = bytes.subspan(3), next += 4) {
    encode_group(bytes.data(), next);
  }
  if (!bytes.empty()) {
    std::array<std::uint8_t, 3> last{};
    std::ranges::copy(bytes, last.begin());
    encode_group(last.data(), next);
    std::fill(next + bytes.size() + 1, next + 4, '=');
  }
}

bool decode_base64_vartime(std::string_view text, Bytes& out) {
  if (text.empty() || text.size() % 4 != 0) {
    return text.empty();
  }
  const std::size_t start = out.size();
  const std::size_t end = start + text.size() / 4 * 3;
  out.resize(end + base64_slack);
  const ByteView in = bytes_of(text);
  base64::Cursor at{in.data(), in.data() + in.size() - 4, out.data() + start};
  if (const base64::Runs vectorized = base64::vectorized_decoder(best_cpu_target())) {
    vectorized(at);
  }
  decode_runs_portable(at);
  // A fault stops them, and white space leaves the output short.
  const bool whole = at.out + 3 == out.data() + end;
  const std::size_t padding = text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0;
  std::array<std::uint8_t, 4> last{'A', 'A', 'A', 'A'};
  std::copy_n(at.end, 4 - padding, last.begin());
  const std::uint32_t bits = decode_group(last.data(), at.out);
  const std::uint32_t spare_bits = bits & ((1U << (8 * padding)) - 1);
  const bool good = whole && (bits & not_base64) == 0 && spare_bits == 0;
  out.resize(good ? end - padding : start);
  return good;
}

std::optional<std::size_t> decode_spaced_base64_vartime(std::string_view text, std::uint8_t* out,
                                                        CpuTarget target) {
  const base64::Runs vectorized = base64::vectorized_decoder(target);
  const ByteView bytes = bytes_of(text);
  base64::Cursor at{bytes.data(), bytes.data() + bytes.size(), out};
  while (true) {
    if (vectorized != nullptr) {
      vectorized(at);
    }
    decode_runs_portable(at);
    // What stopped them: a group with white space in it, the last group, or a fault.
    std::array<std::uint8_t, 4> group{'A', 'A', 'A', 'A'};
    std::size_t digits = 0;
    for (; at.in != at.end && digits < 4 && *at.in != '='; ++at.in) {
      if (!base64::is_space(*at.in)) {
        group[digits++] = *at.in;
      }
    }
    if ((decode_group(group.data(), at.out) & not_base64) != 0 || digits == 1) {
      return std::nullopt;
    }
    at.out += digits * 3 / 4;
    if (digits < 4) {
      const auto padding = std::count(at.in, at.end, '=');
      const bool fits = padding == 0 || (digits != 0 && padding == 4 - static_cast<int>(digits));
      const bool ends = padding + std::count_if(at.in, at.end, base64::is_space) == at.end - at.in;
      return fits && ends ? std::optional<std::size_t>(at.out - out) : std::nullopt;
    }
  }
}

std::string to_hex(ByteView bytes) {
  std::string text(2 * bytes.size() + 1, '\0');
  sodium_bin2hex(text.data(), text.size(), bytes.data(), bytes.size());
  text.pop_back();  // the terminator
  return text;
}

std::optional<SecretBytes> from_hex(std::string_view text) {
  SecretBytes bytes(text.size() / 2);
  if (text.size() % 2 != 0 ||
      (!text.empty() && sodium_hex2bin(bytes.data(), bytes.size(), text.data(), text.size(),
                                       nullptr, nullptr, nullptr) != 0)) {
    return std::nullopt;
  }
  return bytes;
}

}  // namespace latcrypt::formats
