// The two ways in which Unicode spells an accented name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace latcrypt::formats {

// Its NFC and its NFD, as far as they differ from it. None if it is not UTF-8, or is too long for
// the name of a file.
std::vector<std::string> other_spellings(std::string_view name);

}  // namespace latcrypt::formats
