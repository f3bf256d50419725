// Base64 and hex (RFC 4648). Decoders take the canonical spelling only, unless they say otherwise.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/bytes.h"
#include "latcrypt/cpu.h"

namespace latcrypt::formats {

enum class Base64 : std::uint8_t { padded, url };  // `url` has no padding

// Constant time, for secrets.
SecretText to_base64(ByteView bytes, Base64 variant = Base64::padded);
// `ignored` lists characters that may stand anywhere in the text.
std::optional<SecretBytes> from_base64(std::string_view text, Base64 variant = Base64::padded,
                                       const char* ignored = nullptr);

// Table driven, for public data, in the padded form.
void encode_base64_vartime(ByteView bytes, char* next);
template <class Text>
void append_base64_vartime(Text& out, ByteView bytes) {
  const std::size_t start = out.size();
  out.resize(start + (bytes.size() + 2) / 3 * 4);
  encode_base64_vartime(bytes, out.data() + start);
}
// Adds to the end of `out`. On malformed text, returns false and leaves that as it was.
[[nodiscard]] bool decode_base64_vartime(std::string_view text, Bytes& out);

// For public data in bulk. White space may stand anywhere, and the padding may be left out. Returns
// the size, or nothing for malformed text. `out` needs room for text.size() + base64_slack bytes.
inline constexpr std::size_t base64_slack = 32;
std::optional<std::size_t> decode_spaced_base64_vartime(std::string_view text, std::uint8_t* out,
                                                        CpuTarget target = best_cpu_target());

std::string to_hex(ByteView bytes);                          // lower case
std::optional<SecretBytes> from_hex(std::string_view text);  // either case, constant time

}  // namespace latcrypt::formats
