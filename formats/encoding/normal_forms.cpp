#include "formats/encoding/normal_forms.h"

#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include <array>

#include "formats/encoding/icu.h"
#include "formats/encoding/utf8.h"

namespace latcrypt::formats {

std::vector<std::string> other_spellings(std::string_view name) {
  // A file system may count its 255 in units of UTF-16. Either form is at most four times as long.
  constexpr std::int32_t longest = 3 * 255;
  constexpr std::int32_t room = 4 * longest;
  std::vector<std::string> spellings;
  if (name.size() > longest || !is_utf8(name)) {
    return spellings;
  }
  std::array<UChar, longest> units{};
  std::int32_t size = 0;
  call_icu(u_strFromUTF8, units.data(), longest, &size, name.data(),
           static_cast<std::int32_t>(name.size()));
  for (const auto form : {unorm2_getNFCInstance, unorm2_getNFDInstance}) {
    std::array<UChar, room> normal{};
    const std::int32_t count =
        call_icu(unorm2_normalize, call_icu(form), units.data(), size, normal.data(), room);
    std::string text(3 * static_cast<std::size_t>(count), '\0');
    std::int32_t bytes = 0;
    call_icu(u_strToUTF8, text.data(), 3 * count, &bytes, normal.data(), count);
    text.resize(static_cast<std::size_t>(bytes));
    if (text != name) {
      spellings.push_back(std::move(text));
    }
  }
  return spellings;
}

}  // namespace latcrypt::formats
