#include "formats/age/hpke.h"

namespace latcrypt::formats::age {
namespace {

using namespace std::string_view_literals;

// The version, then the suite_id for KEM 0x647a, KDF 1 and AEAD 3.
constexpr std::string_view label_prefix = "HPKE-v1HPKE\x64\x7a\x00\x01\x00\x03"sv;

SymmetricKey labeled_extract(ByteView salt, std::string_view label, ByteView input_key) {
  return hmac(salt, {bytes_of(label_prefix), bytes_of(label), input_key});
}

// What LabeledExpand gives to Expand.
Bytes labeled_info(std::uint8_t length, std::string_view label, ByteView info) {
  Bytes labeled{0, length};
  for (const ByteView part : {bytes_of(label_prefix), bytes_of(label), info}) {
    append(labeled, part);
  }
  return labeled;
}

}  // namespace

HpkeSchedule::HpkeSchedule(ByteView info) {
  constexpr std::uint8_t mode_base = 0;
  Bytes context{mode_base};
  append(context, labeled_extract({}, "psk_id_hash", {}));
  append(context, labeled_extract({}, "info_hash", info));
  key_info_ = labeled_info(sizeof(SealingKey::key), "key", context);
  nonce_info_ = labeled_info(sizeof(SealingKey::nonce), "base_nonce", context);
}

SealingKey HpkeSchedule::derive(ByteView shared_secret) const {
  const SymmetricKey secret = labeled_extract(shared_secret, "secret", {});
  SealingKey sealing{hkdf_expand(secret, key_info_)};
  std::copy_n(hkdf_expand(secret, nonce_info_).begin(), sealing.nonce.size(),
              sealing.nonce.begin());
  return sealing;
}

}  // namespace latcrypt::formats::age
