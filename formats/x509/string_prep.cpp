#include "formats/x509/string_prep.h"

#include <unicode/uchar.h>
#include <unicode/usprep.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <array>
#include <span>

#include "formats/encoding/icu.h"
#include "formats/encoding/utf8.h"

namespace latcrypt::formats::x509 {
namespace {

// Normalizing sorts a run of combining marks in quadratic time. RFC 5280's bounds on a common name,
// an organization, a place and a mail address are all below this.
constexpr std::int32_t most_units = 256;
// The most units that one becomes: by folding, and by NFKC, for U+FDFA.
constexpr std::int32_t folded_growth = 3;
constexpr std::int32_t prepared_growth = 18;

// By byte: printable ASCII in lower case, and else 0.
constexpr std::array<char, 256> plain_lower_case = [] {
  std::array<char, 256> table{};
  for (std::size_t code = ' '; code <= '~'; ++code) {
    table[code] = static_cast<char>(code >= 'A' && code <= 'Z' ? code + 0x20 : code);
  }
  return table;
}();

// Section 2.6.1: spaces count only inside the text, and a run of them as one. A space that bears a
// combining mark is a character like any other.
void append_evenly_spaced(const char16_t* units, std::int32_t size, std::string& out) {
  const std::size_t start = out.size();
  std::size_t spaces = 0;
  for (std::int32_t at = 0; at < size;) {
    UChar32 code = 0;
    U16_NEXT(units, at, size, code);
    if (u_isUWhiteSpace(code) != 0) {
      ++spaces;
    } else if (u_isISOControl(code) == 0) {
      const bool borne = spaces != 0 && (U_GET_GC_MASK(code) & U_GC_M_MASK) != 0;
      const bool apart = spaces > (borne ? 1 : 0) && out.size() != start;
      out.append(apart ? " " : "").append(borne ? " " : "");
      append_utf8(static_cast<std::uint32_t>(code), out);
      spaces = 0;
    }
  }
}

}  // namespace

bool append_if_plain(std::string_view bytes, std::string& out) {
  const std::size_t start = out.size();
  out += bytes;
  char last = ' ';
  for (char& c : std::span(out).subspan(start)) {
    const char lower = plain_lower_case[static_cast<std::uint8_t>(c)];
    if (lower <= ' ' && (lower == 0 || last == ' ')) {
      last = ' ';
      break;
    }
    c = last = lower;
  }
  if (last == ' ') {
    out.resize(start);
    return false;
  }
  return true;
}

bool append_prepared(std::string_view text, std::string& out) {
  static const UStringPrepProfile* const profile =
      call_icu(usprep_openByType, USPREP_RFC4518_LDAP_CI);
  thread_local std::u16string units;
  thread_local std::u16string result;
  const auto bytes = static_cast<std::int32_t>(text.size());  // a certificate has at most 1 MiB
  std::int32_t size = 0;
  units.resize(std::max(units.size(), text.size()));
  call_icu(u_strFromUTF8, units.data(), bytes, &size, text.data(), bytes);
  const std::int32_t room = std::max(prepared_growth * most_units, folded_growth * size);
  result.resize(std::max(result.size(), static_cast<std::size_t>(room)));

  if (size <= most_units) {
    UErrorCode status = U_ZERO_ERROR;
    const std::int32_t prepared = usprep_prepare(profile, units.data(), size, result.data(), room,
                                                 USPREP_DEFAULT, nullptr, &status);
    if (U_SUCCESS(status) != 0) {
      append_evenly_spaced(result.data(), prepared, out);
      // Section 2.4 prohibits the replacement character too, which ICU's profile lets through.
      return text.find("\xef\xbf\xbd") == std::string_view::npos;
    }
  }
  size = call_icu(u_strFoldCase, result.data(), room, units.data(), size,
                  std::uint32_t{U_FOLD_CASE_DEFAULT});
  append_evenly_spaced(result.data(), size, out);
  return false;
}

}  // namespace latcrypt::formats::x509
