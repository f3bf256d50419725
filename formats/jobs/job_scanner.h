// A cursor over one line of JSON (RFC 8259). Unlike Json it copies and allocates nothing, so a
// secret stays in the caller's wiped memory and a line costs no more than its length.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace latcrypt::formats {

// Each call skips white space first, and throws FormatError on bad syntax.
class JobScanner {
 public:
  struct Value {
    std::string_view json;
    bool is_string_or_integer;
  };

  explicit JobScanner(std::span<char> line)
      : writable_(line.data()), text_(line.data(), line.size()) {}

  bool take(char symbol);
  void expect(char symbol);
  void expect_end();
  bool at_string();

  // For values that must be printable ASCII, which the caller checks. Escapes are undone in place,
  // and one past ASCII becomes '?'.
  std::string_view string();
  // The same, and the colon after it.
  std::string_view member_name();
  // Checks a value of any type in full, and leaves it as it is spelled.
  Value skip_value() { return skip_value(1); }

 private:
  Value skip_value(std::size_t depth);
  void skip_container(char closer, std::size_t depth);
  void skip_string();
  bool skip_number();
  void skip_digits();
  bool skip_one_of(std::string_view symbols);
  void skip_space();
  char escaped();
  [[nodiscard]] char peek() const;
  [[noreturn]] void refuse() const;

  char* writable_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace latcrypt::formats
