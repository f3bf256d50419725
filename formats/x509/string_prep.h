// The string preparation of RFC 4518, by which the values in names are compared.
#pragma once

#include <string>
#include <string_view>

namespace latcrypt::formats::x509 {

// Adds printable ASCII with single spaces inside, as most names are, which needs only its case
// folded. False, adding nothing, for any other bytes.
bool append_if_plain(std::string_view bytes, std::string& out);

// Adds any UTF-8 with its characters mapped, its case folded, in NFKC, and without insignificant
// spaces. False if the RFC leaves the result undefined, or the text is past 256 UTF-16 units. Its
// case, spaces and controls are evened out even then, but it may not be normalized.
bool append_prepared(std::string_view text, std::string& out);

}  // namespace latcrypt::formats::x509
