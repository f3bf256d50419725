#include "lab/kat/signed_message.h"

#include "core/primitives/prehash.h"
#include "lab/kat/rsp_layout.h"

namespace latcrypt::lab {

formats::Bytes SignedMessage::signature(const Algorithm& algorithm, ByteView sm,
                                        ByteView message) const {
  if (message_size != message.size() || size != sm.size()) {
    fail_field(size != sm.size() ? "smlen" : "mlen");
  }
  if (may_be_bare && sm.size() == algorithm.signature_size) {
    return formats::copy_of<formats::Bytes>(sm);
  }
  const RspLayout& layout = layout_of(algorithm);
  // A padded signature starts with its header, which is too large for the high byte of a length.
  const bool padded =
      layout.padded_size != 0 && sm.size() == layout.padded_size + message.size() && sm[0] >= 0x30;
  formats::Bytes found = sm.size() < message.size()
                             ? formats::Bytes()
                             : (padded ? signature_before : layout.split)(sm, message.size());
  if (found.empty() || !formats::equal_vartime(
                           (padded ? signature_then_message : layout.join)(found, message), sm)) {
    fail_field("sm");
  }
  return found;
}

formats::Bytes encoded_message(const checks::Message& message) {
  if (message.form == checks::Message::Form::internal) {
    return message.bytes;
  }
  formats::Bytes bytes{message.prehash != Prehash::none,
                       static_cast<std::uint8_t>(message.context.size())};
  formats::append(bytes, message.context);
  if (message.prehash == Prehash::none) {
    formats::append(bytes, message.bytes);
  } else {
    Prehasher hasher(message.prehash);
    hasher.update(message.bytes);
    formats::append(bytes, hasher.finish());
  }
  return bytes;
}

}  // namespace latcrypt::lab
