// What differs between the .rsp files of one algorithm and another.
#pragma once

#include <cstddef>
#include <string_view>

#include "formats/bytes.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::lab {

struct RspLayout {
  std::string_view heading;
  // As liboqs or PQClean publishes it. For mlkem768x25519 and the research sets it is our own.
  std::string_view first_record_sha256;
  // `sm`, the signed message, of a signature scheme.
  formats::Bytes (*join)(ByteView signature, ByteView message) = nullptr;
  // Undoes `join`, if `sm` came from it. `sm` is at least as long as the message.
  formats::Bytes (*split)(ByteView sm, std::size_t message_size) = nullptr;
  // The padded variant, whose `sm` is the signature and then the message.
  std::string_view padded_heading{};
  std::size_t padded_size = 0;
};

// The `sm` of most schemes.
formats::Bytes signature_then_message(ByteView signature, ByteView message);
formats::Bytes signature_before(ByteView sm, std::size_t message_size);

// Throws FormatError if it has none.
const RspLayout& layout_of(const Algorithm& algorithm);
// Null for an unknown heading.
const Algorithm* algorithm_of_heading(std::string_view heading);

}  // namespace latcrypt::lab
