// The text may be a secret, so it stays in wiped memory, which no parser of JSON or YAML offers.
#include "formats/wrapping.h"

#include <charconv>

#include "formats/age/keys.h"
#include "formats/container.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"
#include "formats/foreign.h"

namespace latcrypt::formats {
namespace {

constexpr int most_layers = 8;
constexpr std::size_t shortest_alone = 32;  // a seed
// Among other values, which may be names and hashes, raw bytes count from a short signature's size.
constexpr std::size_t shortest_among_others = 512;

// The escapes of JSON, and YAML's continued lines.
SecretText unescape(std::string_view text) {
  constexpr std::string_view letters = "nrt/\\\"' ";
  constexpr std::string_view meanings = "\n\r\t/\\\"' ";
  SecretText plain;
  plain.reserve(text.size() + 32);  // on the heap, where it is wiped
  for (std::size_t at = 0; (at = text.find('\\')) < text.size() - 1 && !text.empty();) {
    plain += text.substr(0, at);
    text.remove_prefix(at + 1);
    const std::string_view digits = text.substr(1, 4);
    unsigned code = 0;
    if (const std::size_t known = letters.find(text[0]); known != letters.npos) {
      plain += meanings[known];
      text.remove_prefix(1);
    } else if (text[0] == 'u' && digits.size() == 4 &&
               std::from_chars(digits.begin(), digits.end(), code, 16).ptr == digits.end()) {
      plain += code < 0x80 ? static_cast<char>(code) : code == 0xfeff ? ' ' : '?';
      text.remove_prefix(5);
    } else if (text[0] == '\r' || text[0] == '\n') {
      text.remove_prefix(std::min(text.size(), text.find_first_not_of(whitespace)));
    } else {
      plain += '\\';
    }
  }
  return plain += text;
}

bool has_escapes_in_a_block(std::string_view text) {
  for (auto mark = find_pem_mark(text); mark;) {
    const auto next = find_pem_mark(text, mark->end);
    const std::string_view inside =
        text.substr(mark->start, next ? next->start - mark->start : text.npos);
    if (mark->begins && inside.find('\\') != text.npos) {
      return true;
    }
    mark = next;
  }
  return false;
}

// Hex, or base64 in either alphabet, with or without its padding. No digit decides a branch.
std::optional<SecretBytes> decode_digits(std::string_view text) {
  if (text.starts_with("vault:v")) {
    text.remove_prefix(text.rfind(':') + 1);
  }
  SecretText digits;
  digits.reserve(text.size() + 32);
  for (const char c : text) {
    if (c > ' ' || c < 0) {
      digits += static_cast<char>(c ^ (c == '-') * ('-' ^ '+') ^ (c == '_') * ('_' ^ '/'));
    }
  }
  SecretText hex = digits;
  std::erase(hex, ':');
  std::size_t others = 0;
  for (const char c : hex) {
    others +=
        static_cast<unsigned>(c - '0') > 9 ? static_cast<unsigned>((c | 0x20) - 'a') > 5 : false;
  }
  if (others == 1 && hex.starts_with("0x")) {
    return from_hex(std::string_view(hex).substr(2));
  }
  if (others == 0 && hex.size() % 2 == 0) {
    return from_hex(hex);
  }
  digits.append((4 - digits.size() % 4) % 4, '=');
  return from_base64(digits);
}

// Consumes text that begins with a quote, and gives what is inside. Nothing if it does not close.
std::optional<std::string_view> take_string(std::string_view& text) {
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[0]) {
      const std::string_view inside = text.substr(1, at - 1);
      text.remove_prefix(at + 1);
      return inside;
    }
  }
  return std::nullopt;
}

// The strings of JSON that are not names.
std::vector<SecretText> strings_in(std::string_view text) {
  std::vector<SecretText> values;
  for (std::size_t at = 0; (at = text.find_first_of("\"'")) != text.npos;) {
    text.remove_prefix(at);
    const auto inside = take_string(text);
    if (!inside) {
      return {};
    }
    if (!trim(text.substr(0, 8)).starts_with(':')) {
      values.push_back(unescape(*inside));
    }
  }
  return values;
}

// The size of "name:" or "NAME=" at the start of a line, or 0. Padding is not such an equals sign.
std::size_t name_size(std::string_view line) {
  const std::size_t end = line.find_first_of(":={");
  if (end == 0 || end == line.npos || line[end] == '{') {
    return 0;
  }
  const std::string_view rest = line.substr(end + 1);
  const bool opens = line[end] == ':' ? rest.empty() || rest[0] == ' ' || rest[0] == '\t'
                                      : !rest.empty() && rest[0] != '=' && trim(rest).size() > 2;
  return opens ? end + 1 : 0;
}

// The values of YAML, or of a file of variables. Each runs on to the next name.
std::vector<SecretText> entries_in(std::string_view text) {
  std::vector<SecretText> values;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1);
    std::string_view line = trim(text.substr(0, end + 1));
    text.remove_prefix(end + 1);
    if (line.starts_with('#') || line == "---") {
      continue;
    }
    if (const std::size_t size = name_size(line)) {
      line = trim(line.substr(size));
      line = line.starts_with("!!binary") ? trim(line.substr(8)) : line;
      const bool opens_block = line.size() <= 3 && (line.starts_with('|') || line.starts_with('>'));
      values.emplace_back().reserve(32);
      line = opens_block ? "" : line;
    }
    if (!values.empty()) {
      values.back().append(line).append("\n");
    }
  }
  return values;
}

bool is_ready(std::string_view text) {
  return looks_like_pem(text) || is_own_json(text) ||
         age::looks_like_key(age::first_key_line(text)) || !describe_foreign_text(text).empty();
}

std::optional<SecretBytes> unwrap_within(ByteView file, int layers);

std::optional<SecretBytes> only_value(const std::vector<SecretText>& values, int layers) {
  std::optional<SecretBytes> found;
  for (const SecretText& value : values) {
    auto inner = unwrap_within(bytes_of(value), layers);
    if (!inner && is_ready(trim(value))) {
      inner = copy_of<SecretBytes>(bytes_of(value));
    }
    if (!inner ||
        (values.size() > 1 && inner->size() < shortest_among_others &&
         content_of_der(*inner) == Content::unknown && !is_ready(trim(text_of(*inner))))) {
      continue;
    }
    if (found && *found != *inner) {
      throw foreign("a document with several keys or signatures", "one value",
                    "take out the one that is meant, with jq -r for example");
    }
    found = std::move(inner);
  }
  return found;
}

std::optional<SecretBytes> unwrap_within(ByteView file, int layers) {
  const SecretText decoded = decode_text(file);
  const std::string_view text = trim(decoded);
  if (layers-- == 0 || text.size() < shortest_alone || !is_utf8(text)) {
    return std::nullopt;
  }
  const bool is_escaped_block = has_escapes_in_a_block(text);
  if (!is_escaped_block && is_ready(text)) {
    return std::nullopt;
  }
  std::optional<SecretBytes> inner;
  if (is_escaped_block) {
    inner = copy_of<SecretBytes>(bytes_of(unescape(text)));
  } else if (inner = decode_digits(text); !inner) {
    const bool quoted =
        std::string_view("\"'{[").find(text[0]) != text.npos && !text.starts_with("{\\");
    // A string may have lost its quotes, and kept its escapes.
    const bool escaped = text.find('\n') == text.npos && text.find('\\') != text.npos;
    return only_value(quoted    ? strings_in(text)
                      : escaped ? std::vector{unescape(text)}
                                : entries_in(text),
                      layers);
  } else if (inner->size() < shortest_alone) {
    return std::nullopt;
  }
  auto innermost = unwrap_within(*inner, layers);
  return innermost ? std::move(innermost) : std::move(inner);
}

}  // namespace

std::optional<SecretBytes> unwrap(ByteView file) { return unwrap_within(file, most_layers); }

SecretBytes unwrapped(ByteView file) { return unwrap(file).value_or(copy_of<SecretBytes>(file)); }

}  // namespace latcrypt::formats
