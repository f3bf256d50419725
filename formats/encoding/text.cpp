#include "formats/encoding/text.h"

#include <utility>

#include "formats/encoding/base64.h"

namespace latcrypt::formats {
namespace {

constexpr std::uint32_t replacement_character = 0xfffd;

}  // namespace

Character first_character(std::string_view text) {
  const ByteView bytes = bytes_of(text);
  if (bytes[0] < 0x80) {
    return {bytes[0], 1};
  }
  const std::size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
  if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || bytes.size() < size) {
    return {};
  }
  std::uint32_t code = bytes[0] & (0x7fU >> size);
  for (const std::uint8_t byte : bytes.subspan(1, size - 1)) {
    if ((byte & 0xc0) != 0x80) {
      return {};
    }
    code = code << 6 | (byte & 0x3fU);
  }
  const std::uint32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  return code < least || code > 0x10ffff || surrogate ? Character{} : Character{code, size};
}

bool is_control(std::uint32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

TextDecoder::TextDecoder(ByteView head, bool guess) {
  const std::string_view text = text_of(head);
  if (text.starts_with("\xef\xbb\xbf")) {
    mark_size_ = 3;
  } else if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    mark_size_ = 2;
    utf16_ = true;
    big_endian_ = head[0] == 0xfe;
  } else if (guess && head.size() >= head_size) {
    // Without a mark, two ASCII characters give UTF-16 away by their zero bytes.
    big_endian_ = head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0;
    utf16_ = big_endian_ || (head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0);
  }
}

void TextDecoder::decode(ByteView piece, SecretText& out) {
  if (!utf16_) {
    out += text_of(piece);
    return;
  }
  for (const int byte : piece) {
    if (first_byte_ < 0) {
      first_byte_ = byte;
      continue;
    }
    const int first = std::exchange(first_byte_, -1);
    take_unit(static_cast<std::uint32_t>(big_endian_ ? first << 8 | byte : byte << 8 | first), out);
  }
}

void TextDecoder::take_unit(std::uint32_t unit, SecretText& out) {
  const bool low = (unit & 0xfc00) == 0xdc00;
  if (const std::uint32_t high = std::exchange(high_surrogate_, 0); high != 0) {
    if (low) {
      append_utf8(0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)), out);
      return;
    }
    append_utf8(replacement_character, out);
  }
  if ((unit & 0xfc00) == 0xd800) {
    high_surrogate_ = unit;
  } else {
    append_utf8(low ? replacement_character : unit, out);
  }
}

SecretText decode_text(ByteView file) {
  TextDecoder decoder(file);
  SecretText text;
  text.reserve(file.size() + 32);  // on the heap, where it is wiped, however short
  decoder.decode(file.subspan(decoder.mark_size()), text);
  return text;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t size = first_character(text).size;
    if (size == 0) {
      return false;
    }
    text.remove_prefix(size);
  }
  return true;
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(whitespace)));
  return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

std::string printable(std::string_view name) {
  constexpr std::string_view named = "\\\n\r\t";
  constexpr std::string_view letters = "\\nrt";
  std::string out;
  out.reserve(name.size());
  while (!name.empty()) {
    const Character next = first_character(name);
    const std::string_view bytes = name.substr(0, std::max<std::size_t>(next.size, 1));
    name.remove_prefix(bytes.size());
    if (!is_control(next.code) && next.code != '\\') {
      out += bytes;
    } else if (const std::size_t i = named.find(bytes); i != std::string_view::npos) {
      out.append("\\").append(1, letters[i]);
    } else {
      for (const std::uint8_t& byte : bytes_of(bytes)) {
        out.append("\\x").append(to_hex({&byte, 1}));
      }
    }
  }
  return out;
}

std::string quote(std::string_view value) {
  constexpr std::size_t longest = 40;
  return std::string("\"")
      .append(printable(value.substr(0, longest)))
      .append(value.size() > longest ? "...\"" : "\"");
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace latcrypt::formats
