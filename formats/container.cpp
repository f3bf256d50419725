#include "formats/container.h"

#include <array>

#include "formats/dump/framing.h"
#include "formats/encoding/der.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"
#include "formats/manifest/common.h"

namespace latcrypt::formats {
namespace {

using der::Tag;

constexpr std::array<std::string_view, 4> encoding_names{"pem", "der", "json", "raw"};

struct ContentRow {
  std::string_view description;
  std::string_view label;
};

// In the order of Content.
constexpr std::array contents{
    ContentRow{"a public key", "PUBLIC KEY"},
    ContentRow{"a secret key", "PRIVATE KEY"},
    ContentRow{"an encrypted secret key", "ENCRYPTED PRIVATE KEY"},
    ContentRow{"a signature", "LATCRYPT SIGNATURE"},
    ContentRow{"a manifest", ""},
    ContentRow{"a certificate", "CERTIFICATE"},
    ContentRow{"data in no known format", ""},
};

Container open_pem(std::string_view text, Content preferred) {
  const std::vector<PemBlock> blocks = find_pem_blocks(text);
  const auto rank = [preferred](const PemBlock& block) {
    const Content content = content_of_label(block.label);
    const Content kind = content == Content::encrypted_key ? Content::secret_key : content;
    return kind == preferred ? -1 : static_cast<int>(kind);
  };
  const PemBlock& best = *std::ranges::min_element(blocks, {}, rank);
  const Content content = content_of_label(best.label);
  if (content == Content::unknown) {
    throw refusal("a PEM block labelled " + quote(best.label),
                  "a key, a certificate or a latcrypt signature");
  }
  const auto count = std::ranges::count(blocks, rank(best), rank);
  if (count > 1) {
    throw refusal(
        std::to_string(count) + " PEM blocks like " + quote(best.label), "one",
        content == Content::certificate
            ? "put each in a file of its own, or check them all with 'latcrypt batch certs'"
            : "put each in a file of its own");
  }
  if (best.label == trusted_certificate_label) {
    const Bytes der = best.decode_vartime();
    return {content, Encoding::pem, copy_of<SecretBytes>(der::Reader(der).any().whole)};
  }
  if (content == Content::signature) {
    const Bytes der = best.decode_vartime();
    return {content, Encoding::pem, SecretBytes(der.begin(), der.end())};
  }
  return {content, Encoding::pem, best.decode()};
}

// By the member names alone: parsing is for the readers, which know how to guard a secret.
Content content_of_json(std::string_view text) {
  const auto has = [text](std::string_view word) { return text.find(word) != text.npos; };
  if (has("\"kty\"")) {
    return has("\"priv\"") ? Content::secret_key : Content::public_key;
  }
  return has("\"format\"") || has("\"signature\"") ? Content::signature : Content::unknown;
}

// By the first fields alone, so that a cut key is still reported as one. A random signature passes
// for DER about once in 2^29, so the payload stays the whole file.
Content content_of_der(ByteView file) {
  const auto inside_sequence = [](ByteView bytes) {
    const bool is_sequence = der::Reader(bytes).next_is(Tag::sequence) && bytes.size() > 4;
    if (!is_sequence || bytes[1] == 0x80 || bytes[1] > 0x82) {
      return ByteView();
    }
    return bytes.subspan(bytes[1] < 0x80 ? 2 : 2 + (bytes[1] & 0x7fU));
  };
  const ByteView first = inside_sequence(file);
  if (first.size() > 3 && text_of(first).starts_with("\x02\x01") &&
      der::Reader(first.subspan(3)).next_is(Tag::sequence)) {
    return Content::secret_key;
  }
  const std::string_view inner = text_of(inside_sequence(first));
  if (dump::starts_certificate_or_crl(file) && !dump::is_crl(file)) {
    return Content::certificate;
  }
  // The arcs 1.2.840.113549.1 then 5 or 12: the password-based schemes of PKCS #5 and #12.
  if (inner.starts_with("\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05") ||
      inner.starts_with("\x06\x0a\x2a\x86\x48\x86\xf7\x0d\x01\x0c")) {
    return Content::encrypted_key;
  }
  const bool has_oid = inner.size() > 1 && inner[0] == '\x06' &&
                       static_cast<std::uint8_t>(inner[1]) < first[1] && first[1] < 0x20;
  return has_oid ? Content::public_key : Content::unknown;
}

}  // namespace

std::string_view encoding_name(Encoding encoding) {
  return encoding_names[static_cast<std::size_t>(encoding)];
}

Encoding encoding_from_name(std::string_view name) {
  const auto* found = std::ranges::find(encoding_names, name);
  if (found == encoding_names.end()) {
    throw refusal(quote(name), "pem, der, json or raw");
  }
  return static_cast<Encoding>(found - encoding_names.begin());
}

std::string_view describe(Content content) {
  return contents[static_cast<std::size_t>(content)].description;
}

std::string_view pem_label(Content content) {
  return contents[static_cast<std::size_t>(content)].label;
}

Content content_of_label(std::string_view label) {
  if (label == "X509 CERTIFICATE" || label == trusted_certificate_label) {
    return Content::certificate;
  }
  const auto* row = std::ranges::find(contents, label, &ContentRow::label);
  return label.empty() || row == contents.end() ? Content::unknown
                                                : static_cast<Content>(row - contents.begin());
}

Container open_container(ByteView file, Content preferred) {
  const SecretText decoded = decode_text(file);
  const std::string_view text = trim(decoded);
  if (looks_like_manifest(text)) {
    return {Content::manifest, Encoding::json, {}};
  }
  if (looks_like_pem(text)) {
    return open_pem(text, preferred);
  }
  // A raw signature or key may begin with a brace, but is not UTF-8 with a quote next as well.
  if (text.starts_with('{') && trim(text.substr(1)).starts_with('"') && is_utf8(text)) {
    return {content_of_json(text), Encoding::json, copy_of<SecretBytes>(bytes_of(text))};
  }
  const Content content = content_of_der(file);
  return {content, content == Content::unknown ? Encoding::raw : Encoding::der,
          copy_of<SecretBytes>(file)};
}

}  // namespace latcrypt::formats
