// Whom an age file is for, what opens it, and age's own spelling of both.
#pragma once

#include <functional>
#include <variant>

#include "formats/age/crypto.h"
#include "formats/keys/key.h"

namespace latcrypt::formats::age {

// The one KEM whose keys and stanza age itself knows.
inline constexpr std::string_view hybrid_name = "mlkem768x25519";
inline bool has_key_form(const Algorithm& algorithm) { return algorithm.name == hybrid_name; }

// age's classic keys.
using X25519Point = std::array<std::uint8_t, 32>;
struct X25519Identity {
  explicit X25519Identity(ByteView secret);  // of 32 bytes

  Secret<32> scalar{};
  X25519Point point{};
};

using RecipientKey = std::variant<X25519Point, PublicKey>;
using IdentityKey = std::variant<X25519Identity, SecretKey>;

RecipientKey recipient_of(const IdentityKey& identity);
std::string_view algorithm_name(const RecipientKey& recipient);

// Throws FormatError if nothing could be encrypted to it.
void check_usable(const RecipientKey& recipient);

// Whether the text begins like a key that age takes, SSH and plugin keys included.
bool looks_like_key(std::string_view text);
bool looks_like_identity(std::string_view text);

// The keys of a recipients file or an identity file.
struct KeyList {
  // Takes one key. Throws FormatError, which never quotes the text.
  void add(std::string_view text);
  // Its one key, for the other formats. Throws FormatError if it has several, or a classic one.
  [[nodiscard]] Key only_key() const;

  std::vector<RecipientKey> recipients;
  std::vector<IdentityKey> identities;
  std::size_t plugins = 0;  // identities that were passed over
};

// Calls `take` with each line that is neither blank nor a comment, trimmed. A FormatError from it
// gets the line's number.
void for_each_key_line(std::string_view text, const std::function<void(std::string_view)>& take);

// The first such line, or nothing.
std::string_view first_key_line(std::string_view text);

// Nothing unless the first such line of the file looks like a key.
std::optional<KeyList> read_key_list(ByteView file, bool pass_over_plugins = false);

// With `secret` the identities, and otherwise a recipient for every key.
SecretText write_key_list(const KeyList& keys, bool secret);
// The identity if the view has a secret key, or else the recipient. Only for the hybrid.
SecretText write_key(const KeyView& key);

}  // namespace latcrypt::formats::age
