#include "formats/x509/time.h"

#include <array>
#include <charconv>
#include <chrono>
#include <ctime>

#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats::x509 {
namespace {

constexpr Time end_of_9999 = 253'402'300'799;

// Consumes the parts of a time, and remembers whether all of them were there.
class Fields {
 public:
  explicit Fields(std::string_view text) : rest_(text) {}

  int number(int digits, int most) {
    int value = 0;
    for (int i = 0; i < digits; ++i) {
      value = 10 * value + (at_digit() ? rest_[0] - '0' : 0);
      good_ = good_ && at_digit();
      rest_.remove_prefix(rest_.empty() ? 0 : 1);
    }
    good_ = good_ && value <= most;
    return value;
  }

  bool take(std::string_view one_of) {
    const bool found = !rest_.empty() && one_of.find(rest_[0]) != std::string_view::npos;
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  void expect(std::string_view one_of) { good_ = (one_of.empty() || take(one_of)) && good_; }

  Time date(int year, std::string_view separator) {
    expect(separator);
    const std::chrono::month month(static_cast<unsigned>(number(2, 12)));
    expect(separator);
    const auto day = std::chrono::year(year) / month / number(2, 31);
    good_ = good_ && day.ok();
    return good_ ? Time{std::chrono::sys_days(day).time_since_epoch().count()} * 86400 : 0;
  }

  Time hours_and_minutes(std::string_view separator) {
    const int hours = number(2, 23);
    expect(separator);
    return 3600 * hours + 60 * number(2, 59);
  }

  [[nodiscard]] bool at_digit() const {
    return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9';
  }
  [[nodiscard]] bool complete() const { return good_ && rest_.empty(); }

 private:
  std::string_view rest_;
  bool good_ = true;
};

}  // namespace

Time read_time(const der::Element& element) {
  Fields fields(text_of(element.contents));
  const bool two_digits = element.tag == der::Tag::utc_time;
  const int year = fields.number(two_digits ? 2 : 4, 9999);
  Time time = fields.date(!two_digits ? year : year + (year < 50 ? 2000 : 1900), "");
  time += fields.hours_and_minutes("");
  time += fields.number(2, 59);
  fields.expect("Z");
  if (!fields.complete() || (!two_digits && element.tag != der::Tag::generalized_time)) {
    throw refusal("the time " + quote(text_of(element.contents)), "a date, seconds and Z");
  }
  return time;
}

std::optional<Time> parse_time(std::string_view text) {
  Fields fields(text);
  Time time = 0;
  const char* end = text.data() + text.size();
  if (const auto [stop, error] = std::from_chars(text.data(), end, time); stop == end) {
    const bool fits = error == std::errc() && time >= 0 && time <= end_of_9999;
    return fits ? std::optional(time) : std::nullopt;
  }
  time = fields.date(fields.number(4, 9999), "-");
  if (fields.take("Tt ")) {
    time += fields.hours_and_minutes(":");
    fields.expect(":");
    time += fields.number(2, 60);
    for (bool fraction = fields.take("."); fraction; fraction = fields.at_digit()) {
      fields.number(1, 9);
    }
    if (fields.take("+")) {
      time -= fields.hours_and_minutes(":");
    } else if (fields.take("-")) {
      time += fields.hours_and_minutes(":");
    } else {
      fields.expect("Zz");
    }
  }
  return fields.complete() ? std::optional(time) : std::nullopt;
}

std::string format_time(Time time) {
  const std::time_t seconds = time;
  std::tm parts{};
  gmtime_r(&seconds, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

}  // namespace latcrypt::formats::x509
