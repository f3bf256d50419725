// A cursor over one line of JSON (RFC 8259), and the only reader of it that is our own. Unlike
// Json, which nlohmann parses, it copies and allocates nothing. So it reads the lines that hold a
// secret, which stays in the caller's wiped memory, and those that come by the million.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace latcrypt::formats {

// Each call that reads a token skips white space first.
class JsonScanner {
 public:
  struct Value {
    std::string_view json;
    bool is_string_or_integer;
  };

  explicit JsonScanner(std::string_view line) : text_(line) {}

  static bool is_space(char symbol) {
    return symbol == ' ' || symbol == '\t' || symbol == '\r' || symbol == '\n';
  }

  // These never throw, for a caller that has its own words for a fault, or another way to read.
  bool at_end() {
    while (at_ < text_.size() && is_space(text_[at_])) {
      ++at_;
    }
    return at_ == text_.size();
  }
  bool take(char symbol) {
    const bool found = !at_end() && text_[at_] == symbol;
    at_ += found ? 1 : 0;
    return found;
  }
  // From a quote to the next, unchecked: a backslash in the result means that it is not the value.
  std::optional<std::string_view> take_quoted();

  // For a caller that converts a number as it reads it.
  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] std::string_view rest() const { return {text_.data() + at_, text_.size() - at_}; }
  void advance(std::size_t count) { at_ += count; }

  // These throw FormatError on bad syntax.
  void expect(char symbol);
  void expect_end();
  bool at_string();
  // Checks a value of any type in full, and leaves it as it is spelled.
  Value skip_value() { return skip_value(1); }

 protected:
  // `line` is the scanner's own text.
  std::string_view unescape_string(char* line);

 private:
  Value skip_value(std::size_t depth);
  void skip_container(char closer, std::size_t depth);
  void skip_string();
  bool skip_number();
  void skip_digits();
  bool skip_one_of(std::string_view symbols);
  char escaped();
  [[nodiscard]] char peek() const;
  [[noreturn]] void refuse() const;

  std::string_view text_;
  std::size_t at_ = 0;
};

// The same over a line that it may overwrite, to undo escapes.
class InPlaceJsonScanner : public JsonScanner {
 public:
  explicit InPlaceJsonScanner(std::span<char> line)
      : JsonScanner({line.data(), line.size()}), line_(line.data()) {}

  // For values that must be printable ASCII, which the caller checks. An escape past ASCII becomes
  // '?'.
  std::string_view string() { return unescape_string(line_); }
  // The same, and the colon after it.
  std::string_view member_name();

 private:
  char* line_;
};

}  // namespace latcrypt::formats
