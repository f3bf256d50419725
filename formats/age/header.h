// The header of an age v1 file (c2sp.org/age): its syntax and its MAC.
#pragma once

#include <optional>
#include <string>

#include "formats/age/buffer.h"
#include "formats/age/crypto.h"
#include "formats/error.h"

namespace latcrypt::formats::age {

// How the first line begins, in any version.
inline constexpr std::string_view magic = "age-encryption.org/";

struct Stanza {
  std::string type;
  std::string arguments;  // those after the type, with a space between each two
  Bytes body;
};

struct Header {
  // Whether the MAC is that of `text` under this key.
  [[nodiscard]] bool is_authentic(const FileKey& file_key) const;

  std::vector<Stanza> stanzas;
  std::string text;  // through "---"
  Bytes mac;
};

// Both throw LimitError for a header past the limits, so none is written that would be refused.
Header read_header(Buffer& in);
std::string write_header(std::span<const Stanza> stanzas, const FileKey& file_key);
void check_stanza_count(std::size_t count);

// Gives `file_key` back. Throws FormatError unless the header is authentic under it.
FileKey authenticated(const Header& header, const FileKey& file_key);

// "latcrypt/saber, 2 mlkem768x25519": the types of the stanzas, for a message.
std::string describe_stanzas(const Header& header);

// The header's base64: unpadded and canonical.
std::string to_base64_unpadded_vartime(ByteView bytes);
std::optional<Bytes> from_base64_unpadded_vartime(std::string_view text);

// "bad PART: found ..., wanted ...".
FormatError damaged(std::string_view part, std::string_view found, std::string_view wanted);

}  // namespace latcrypt::formats::age
