// A reply line of `batch jobs`, which `batch keygen` writes too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/bytes.h"

namespace latcrypt::formats {

// What is empty is left out.
struct JobReply {
  std::uint64_t index = 0;
  std::string_view id{};  // as JSON
  std::string_view status = "ok";
  std::string_view reason{};
  ByteView public_key{};
  ByteView secret_key{};
  ByteView signature{};
  ByteView ciphertext{};
  ByteView shared_secret{};
  std::optional<ByteView> message{};  // written even if it is empty
  std::string_view facts{};           // further members, as a JSON object

  // At least the length of the line.
  [[nodiscard]] std::size_t longest() const;
};

// What a client needs of a reply. The views are of its line, and bytes are still in base64.
struct ReadReply {
  // Throws FormatError.
  explicit ReadReply(std::string_view line);

  std::string_view index;  // empty if the service refuses the client
  std::string_view status;
  std::string reason;
  std::string_view signature;
  bool has_secret = false;
};

// Unlike JsonLine, it keeps secrets in wiped memory and encodes them in constant time.
void append_reply(const JobReply& reply, SecretText& out);

}  // namespace latcrypt::formats
