// Tells what a small file holds from its content, and takes off the text and the wrappings around
// it.
#pragma once

#include <cstdint>
#include <string>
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
  key_store,  // PKCS#12
  cms,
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
  bool wrapped = false;
  std::string foreign{};  // "an SSH key", for unknown content that has a name all the same
};

// By the first fields alone, so that a cut key is still reported as one.
Content content_of_der(ByteView file);
// Whether it is a manifest, a signature or keys, rather than a document around one of those.
bool is_own_json(std::string_view text);

// Each PEM block or JSON key, or else the one thing that the file is. Throws FormatError for
// damaged PEM.
std::vector<Container> open_all(ByteView file);

// Throws also for a file that holds several things of one kind. Among different kinds, `preferred`
// is taken, or else the first in Content's order.
Container open_container(ByteView file, Content preferred = Content::secret_key);

}  // namespace latcrypt::formats
