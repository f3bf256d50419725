// What every version of the manifest has. See latcrypt(5).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/encoding/json.h"
#include "formats/encoding/json_scanner.h"

namespace latcrypt::formats {

inline constexpr std::string_view manifest_format = "latcrypt-manifest";
// Begins the message that a manifest's signer signs. Nothing else that begins so may ever be
// signed.
inline constexpr std::string_view manifest_prefix{"latcrypt-manifest\0", 18};

// Whether the first line of some UTF-8 text is meant as a manifest's header.
bool looks_like_manifest(std::string_view text);
// 1 or 2. Throws FormatError for any other.
std::uint64_t read_manifest_version(std::string_view header);

// Relative, with no NUL and no empty, "." or ".." part, so a file has only one spelling.
bool is_manifest_path(std::string_view path);

// Whether JSON spells it as it is.
bool needs_no_escapes(std::string_view text);
// `before`, and then this member with a string, whose escapes are left as they are.
std::optional<std::string_view> take_member(JsonScanner& in, char before, std::string_view name);
// The reverse of JsonLine::file_name. The member that it read is returned in `member`.
std::string read_name(const Json& object, std::string& member);

// latcrypt(5)'s LE64(value) and L(field).
void append_le64(std::string& out, std::uint64_t value);
void append_with_length(std::string& out, std::string_view field);

}  // namespace latcrypt::formats
