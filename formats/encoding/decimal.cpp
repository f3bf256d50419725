#include "formats/encoding/decimal.h"

#include <charconv>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace latcrypt::formats {
namespace {

template <class Number>
std::optional<Number> parse_whole_text(std::string_view text) {
  Number number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> parse_integer(std::string_view text) {
  return parse_whole_text<std::uint64_t>(text);
}

std::optional<double> parse_real(std::string_view text) {
  const auto number = parse_whole_text<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string decimal(double value, int digits) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(digits) << value;
  return text.str();
}

}  // namespace latcrypt::formats
