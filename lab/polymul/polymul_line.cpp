#include "lab/polymul/polymul_line.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "formats/encoding/json_scanner.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::polymul {
namespace {

using formats::counted;
using formats::FormatError;
using formats::found_wanted;
using formats::quote;
using formats::refusal;
using formats::trim;

constexpr const char* example = R"(a line is {"a":[1,0,-1],"b":[5,6,7]}, constant terms first)";

// Lines are typed by hand too, so a refusal shows what it found, and an example.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : in_(text) {}

  bool take(char symbol) { return in_.take(symbol); }

  void expect(char symbol) {
    if (!take(symbol)) {
      refuse();
    }
  }

  void expect_end() {
    if (!in_.at_end()) {
      refuse();
    }
  }

  std::string_view member_name() {
    const auto name = in_.take_quoted();
    if (!name) {
      refuse();
    }
    expect(':');
    return *name;
  }

  // Keeps the first n, and counts them all.
  void residues(std::string_view name, std::size_t n, std::uint32_t q,
                std::vector<std::int32_t>& out) {
    if (!take('[')) {
      refuse_value(std::string(name), "an array of integers");
    }
    out.resize(n);
    std::size_t count = 0;
    if (!take(']')) {
      do {
        const std::int32_t value = residue(name, count, q);
        out[std::min(count++, n - 1)] = value;
      } while (take(','));
      expect(']');
    }
    if (count != n) {
      throw FormatError(
          std::string(name) + ": " + found_wanted(counted(count, "coefficient"), std::to_string(n)),
          "give all n coefficients, with zeros for the powers that are absent");
    }
  }

 private:
  // RFC 8259, section 6, without a fraction or an exponent.
  std::int32_t residue(std::string_view name, std::size_t index, std::uint32_t q) {
    const bool negative = !in_.at_end() && in_.rest()[0] == '-';
    const std::string_view text = in_.rest();
    const std::size_t first = negative ? 1 : 0;
    std::size_t end = first;
    std::uint64_t value = 0;
    for (unsigned digit = 0;
         end < text.size() && (digit = static_cast<unsigned>(text[end] - '0')) < 10; ++end) {
      value = (value >> 60 == 0 ? value : value % q) * 10 + digit;
    }
    if (end == text.size()) {
      in_.advance(end);
      refuse();
    }
    const char next = text[end];
    if (end == first || (text[first] == '0' && end > first + 1) ||
        (next != ',' && next != ']' && !formats::JsonScanner::is_space(next))) {
      refuse_value(std::string(name) + "[" + std::to_string(index) + "]", "an integer");
    }
    in_.advance(end);
    value = value < q ? value : value % q;
    return static_cast<std::int32_t>(negative && value != 0 ? q - value : value);
  }

  [[noreturn]] void refuse() const {
    if (in_.rest().empty()) {
      throw refusal("JSON that is cut short", "a complete object on one line", example);
    }
    throw refusal(quote(in_.rest().substr(0, 1)) + " at byte " + std::to_string(in_.offset() + 1),
                  "a JSON object of arrays", example);
  }

  [[noreturn]] void refuse_value(const std::string& place, std::string_view wanted) const {
    const std::string_view value = trim(in_.rest().substr(0, in_.rest().find_first_of(",]}")));
    if (value.empty()) {
      refuse();
    }
    throw FormatError(
        place + ": " + found_wanted(value[0] == '"' ? "a string" : quote(value), wanted), example);
  }

  formats::JsonScanner in_;
};

struct Member {
  std::string_view name;
  std::vector<std::int32_t>* values;
  bool seen = false;
};

}  // namespace

void PolymulLine::parse(std::string_view text, std::size_t n, std::uint32_t q) {
  std::array<Member, 5> members{{{"a", &a}, {"a1", &a}, {"a2", &a2}, {"a3", &a3}, {"b", &b}}};
  Cursor cursor(text);
  cursor.expect('{');
  if (!cursor.take('}')) {
    do {
      const std::string_view name = cursor.member_name();
      auto* member = std::ranges::find(members, name, &Member::name);
      if (member == members.end()) {
        throw refusal("the member " + quote(name), "a, a1, a2, a3 or b", example);
      }
      if (std::exchange(member->seen, true)) {
        throw FormatError("the member " + quote(name) + " is repeated");
      }
      cursor.residues(name, n, q, *member->values);
    } while (cursor.take(','));
    cursor.expect('}');
  }
  cursor.expect_end();

  const auto& [whole, first, second, third, other] = members;
  in_product_form = first.seen || second.seen || third.seen;
  if (in_product_form && whole.seen) {
    throw refusal("a and its product form", "a, or a1, a2 and a3");
  }
  for (const Member& member : members) {
    const bool is_factor = member.name.size() > 1;
    if (!member.seen && (member.name == other.name || is_factor == in_product_form)) {
      throw FormatError("the member " + quote(member.name) + " is missing", example);
    }
  }
}

void open_product(std::span<const std::int32_t> c, std::string& out) {
  constexpr std::size_t longest = 11;  // with its comma
  out += R"({"c":[)";
  const std::size_t start = out.size();
  out.resize(start + longest * c.size());
  char* next = out.data() + start;
  for (const std::int32_t value : c) {
    next = std::to_chars(next, next + longest, value).ptr;
    *next++ = ',';
  }
  out.resize(static_cast<std::size_t>(next - out.data()));
  out.back() = ']';
}

}  // namespace latcrypt::polymul
