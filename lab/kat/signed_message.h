// Messages and signatures as files of known answers put them together.
#pragma once

#include "lab/kat/kat.h"

namespace latcrypt::lab {

// The lengths that a record states beside its "msg" and its "sm".
struct SignedMessage {
  std::uint64_t message_size;
  std::uint64_t size;
  bool may_be_bare = false;  // Bouncy Castle's "sm" is the signature alone

  // The signature in `sm`. Throws Error, with the field that does not agree.
  [[nodiscard]] formats::Bytes signature(const Algorithm& algorithm, ByteView sm,
                                         ByteView message) const;
};

// M' of FIPS 204 and FIPS 205, for a context of at most 255 bytes.
formats::Bytes encoded_message(const checks::Message& message);

}  // namespace latcrypt::lab
