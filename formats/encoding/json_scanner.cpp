#include "formats/encoding/json_scanner.h"

#include <algorithm>
#include <charconv>

#include "formats/encoding/utf8.h"
#include "formats/error.h"

namespace latcrypt::formats {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

}  // namespace

void JsonScanner::refuse() const {
  if (at_ >= text_.size()) {
    throw refusal("JSON that is cut short", "a complete object on one line");
  }
  throw refusal("a syntax error at byte " + std::to_string(at_ + 1), "JSON");
}

char JsonScanner::peek() const {
  if (at_ >= text_.size()) {
    refuse();
  }
  return text_[at_];
}

bool JsonScanner::skip_one_of(std::string_view symbols) {
  const bool found = at_ < text_.size() && std::ranges::count(symbols, text_[at_]) != 0;
  at_ += found ? 1 : 0;
  return found;
}

std::optional<std::string_view> JsonScanner::take_quoted() {
  if (!take('"')) {
    return std::nullopt;
  }
  const std::string_view inside = rest().substr(0, rest().find('"'));
  at_ += inside.size();
  return take('"') ? std::optional(inside) : std::nullopt;
}

void JsonScanner::expect(char symbol) {
  if (!take(symbol)) {
    refuse();
  }
}

void JsonScanner::expect_end() {
  if (!at_end()) {
    refuse();
  }
}

bool JsonScanner::at_string() {
  if (at_end()) {
    refuse();
  }
  return peek() == '"';
}

// RFC 8259, section 7, from just after the backslash.
char JsonScanner::escaped() {
  constexpr std::string_view letters = "\"\\/bfnrt";
  constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
  if (const std::size_t i = letters.find(peek()); i != std::string_view::npos) {
    ++at_;
    return meanings[i];
  }
  if (!skip_one_of("u")) {
    refuse();
  }
  const std::string_view hex = text_.substr(at_, 4);
  unsigned code = 0;
  if (std::from_chars(hex.data(), hex.data() + hex.size(), code, 16).ptr - hex.data() != 4) {
    refuse();
  }
  at_ += hex.size();
  return code < 0x80 ? static_cast<char>(code) : '?';
}

// Only quotes and backslashes decide a branch here, and base64 has neither.
std::string_view JsonScanner::unescape_string(char* line) {
  expect('"');
  const std::size_t start = at_;
  const std::string_view plain = text_.substr(start, text_.find('"', start) - start);
  at_ += std::min(plain.find('\\'), plain.size());
  std::size_t end = at_;
  while (peek() != '"') {
    const char next = text_[at_++];
    line[end++] = next == '\\' ? escaped() : next;
  }
  ++at_;
  return text_.substr(start, end - start);
}

std::string_view InPlaceJsonScanner::member_name() {
  const std::string_view name = string();
  expect(':');
  return name;
}

void JsonScanner::skip_string() {
  expect('"');
  const std::size_t start = at_;
  while (peek() != '"') {
    if (static_cast<unsigned char>(peek()) < 0x20) {
      refuse();
    }
    if (text_[at_++] == '\\') {
      escaped();
    }
  }
  if (!is_utf8(text_.substr(start, at_++ - start))) {
    throw refusal("a string that is not UTF-8 at byte " + std::to_string(start), "JSON");
  }
}

void JsonScanner::skip_digits() {
  if (!skip_one_of(decimal_digits)) {
    refuse();
  }
  while (skip_one_of(decimal_digits)) {
  }
}

// RFC 8259, section 6. True for an integer.
bool JsonScanner::skip_number() {
  skip_one_of("-");
  if (!skip_one_of("0")) {
    skip_digits();
  }
  const std::size_t integer_end = at_;
  if (skip_one_of(".")) {
    skip_digits();
  }
  if (skip_one_of("eE")) {
    skip_one_of("+-");
    skip_digits();
  }
  return at_ == integer_end;
}

void JsonScanner::skip_container(char closer, std::size_t depth) {
  if (depth > limits::nesting) {
    throw LimitError("JSON nesting passes the limit of " + std::to_string(limits::nesting));
  }
  if (take(closer)) {
    return;
  }
  do {
    if (closer == '}') {
      skip_string();
      expect(':');
    }
    skip_value(depth);
  } while (take(','));
  expect(closer);
}

JsonScanner::Value JsonScanner::skip_value(std::size_t depth) {
  const bool is_string = at_string();
  const std::size_t start = at_;
  const auto skip_word = [&](std::string_view word) {
    const bool found = text_.substr(at_).starts_with(word);
    at_ += found ? word.size() : 0;
    return found;
  };
  bool is_integer = false;
  if (is_string) {
    skip_string();
  } else if (take('{')) {
    skip_container('}', depth + 1);
  } else if (take('[')) {
    skip_container(']', depth + 1);
  } else if (!skip_word("true") && !skip_word("false") && !skip_word("null")) {
    is_integer = skip_number();
  }
  return {text_.substr(start, at_ - start), is_string || is_integer};
}

}  // namespace latcrypt::formats
