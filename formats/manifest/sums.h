// Checksum lists of SHA-256 and SHA-512, as GNU's and BSD's tools and OpenSSL write them.
#pragma once

#include <string>
#include <string_view>

#include "formats/manifest/entry.h"

namespace latcrypt::formats {

// Appends the record of a file, unless the line is blank or a comment. The size of its digest tells
// the hash. Its path has lost any "./", but need not be plain. Throws FormatError.
void read_sums_line(std::string_view line, std::string& records);

// In GNU's form.
void append_sums_line(std::string& lines, const ManifestEntry& file);

}  // namespace latcrypt::formats
