// Tells what a small file holds from its content, and takes off the text around it.
#pragma once

#include <cstdint>
#include <string_view>

#include "formats/bytes.h"

namespace latcrypt::formats {

enum class Encoding : std::uint8_t { pem, der, json, raw };

std::string_view encoding_name(Encoding encoding);
Encoding encoding_from_name(std::string_view name);

enum class Content : std::uint8_t {
  public_key,
  secret_key,
  encrypted_key,
  signature,
  manifest,
  certificate,
  unknown,
};

// "a public key", "a signature" and so on.
std::string_view describe(Content content);

// Of the contents that we write.
std::string_view pem_label(Content content);
Content content_of_label(std::string_view label);

// OpenSSL's, for a certificate with trust settings after it.
inline constexpr std::string_view trusted_certificate_label = "TRUSTED CERTIFICATE";

struct Container {
  Content content;
  Encoding encoding;
  SecretBytes payload;  // the DER, the JSON text in UTF-8, or for Encoding::raw the whole file
};

// Throws FormatError for damaged PEM or JSON, and for PEM that holds several things of one kind.
// Among blocks of different kinds, `preferred` is taken, or else the first in Content's order.
Container open_container(ByteView file, Content preferred = Content::secret_key);

}  // namespace latcrypt::formats
