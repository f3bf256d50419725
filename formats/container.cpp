#include "formats/container.h"

#include <array>
#include <functional>

#include "formats/dump/framing.h"
#include "formats/dump/stores.h"
#include "formats/encoding/der.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"
#include "formats/foreign.h"
#include "formats/manifest/common.h"
#include "formats/wrapping.h"

namespace latcrypt::formats {
namespace {

using der::Tag;

constexpr std::array<std::string_view, 4> encoding_names{"pem", "der", "json", "raw"};

struct ContentRow {
  std::string_view description;
  std::string_view label;
};

// In the order of Content.
constexpr std::array content_rows{
    ContentRow{"a public key", "PUBLIC KEY"},
    ContentRow{"a secret key", "PRIVATE KEY"},
    ContentRow{"an encrypted secret key", "ENCRYPTED PRIVATE KEY"},
    ContentRow{"a signature", "LATCRYPT SIGNATURE"},
    ContentRow{"a manifest", ""},
    ContentRow{"a certificate", "CERTIFICATE"},
    ContentRow{"a PKCS#12 file", "PKCS12"},
    ContentRow{"a CMS signature or bundle", "CMS"},
    ContentRow{"data in no known format", ""},
};

bool has(std::string_view text, std::string_view word) { return text.find(word) != text.npos; }

Container open_block(const PemBlock& block) {
  const Content content = content_of_label(block.label);
  if (block.label == trusted_certificate_label) {
    const Bytes der = block.decode_vartime();
    return {content, Encoding::pem, copy_of<SecretBytes>(der::Reader(der).any().whole)};
  }
  if (content == Content::signature) {
    return {content, Encoding::pem, copy_of<SecretBytes>(block.decode_vartime())};
  }
  if (content != Content::unknown) {
    return {content, Encoding::pem, block.decode()};
  }
  const std::string foreign = describe_foreign_label(block.label);
  if (block.label.ends_with("SIGNATURE") &&
      has(foreign, block.label)) {  // of no program that we know
    return {content, Encoding::raw, block.decode(), true};
  }
  return {content, Encoding::pem, {}, false, foreign};
}

// By the member names alone: parsing is for the readers, which know how to guard a secret.
Container open_json(std::string_view text) {
  const Content content =
      has(text, "\"kty\"") ? (has(text, "\"priv\"") ? Content::secret_key : Content::public_key)
      : has(text, "\"format\"") || has(text, "\"signature\"") ? Content::signature
                                                              : Content::unknown;
  return {content, Encoding::json, copy_of<SecretBytes>(bytes_of(text))};
}

// The objects that have a member "kty", as in a JWK Set. Nothing if the brackets do not close.
std::vector<std::string_view> find_json_keys(std::string_view text) {
  struct Open {
    std::size_t start;
    bool is_key;
  };
  std::vector<Open> open;
  std::vector<std::string_view> keys;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); at += in_string && text[at] == '\\' ? 2 : 1) {
    const char c = text[at];
    if (c == '"') {
      in_string = !in_string;
      if (in_string && !open.empty() && text.substr(at).starts_with("\"kty\"")) {
        open.back().is_key = true;
      }
    } else if (!in_string && (c == '{' || c == '[')) {
      open.push_back({at, false});
    } else if (!in_string && (c == '}' || c == ']') && !open.empty()) {
      if (open.back().is_key) {
        keys.push_back(text.substr(open.back().start, at + 1 - open.back().start));
      }
      open.pop_back();
    }
    if (open.size() > limits::nesting) {
      return {};
    }
  }
  return open.empty() ? keys : std::vector<std::string_view>();
}

// A raw signature or key may begin with a bracket, but is not UTF-8 with a quote soon after as
// well.
bool is_json(std::string_view text) {
  const std::string_view object = text.starts_with('[') ? trim(text.substr(1)) : text;
  return object.starts_with('{') && trim(object.substr(1)).starts_with('"') && is_utf8(text);
}

// A random signature passes for DER about once in 2^29, so the payload stays the whole file.
Container open_binary(ByteView file) {
  const Content content = content_of_der(file);
  if (content != Content::unknown) {
    return {content, Encoding::der, copy_of<SecretBytes>(file)};
  }
  return {content, Encoding::raw, copy_of<SecretBytes>(file), false,
          std::string(describe_foreign_binary(file))};
}

// Something that the file holds, which is opened only if it is wanted.
struct Part {
  Content content;
  std::function<Container()> open;
  std::string_view label{};  // of a PEM block
};

// Calls `use` with at least one part.
template <class Use>
auto with_parts(ByteView file, const Use& use) {
  const std::optional<SecretBytes> inner = unwrap(file);
  file = inner ? *inner : file;
  const SecretText decoded = decode_text(file);
  const std::string_view text = trim(decoded);
  std::vector<Part> parts;
  const auto add = [&](const Container& ready) {
    parts.push_back({ready.content, [ready] { return ready; }});
  };
  if (looks_like_manifest(text)) {
    add({Content::manifest, Encoding::json, {}});
  } else if (const std::string_view foreign = describe_foreign_text(text);
             !foreign.empty() && !(looks_like_pem(text) && foreign.ends_with("key"))) {
    add({Content::unknown, Encoding::pem, {}, false, std::string(foreign)});
  } else if (looks_like_pem(text)) {
    for (const PemBlock& block : find_pem_blocks(text)) {
      parts.push_back(
          {content_of_label(block.label), [block] { return open_block(block); }, block.label});
    }
  } else if (is_json(text)) {
    const std::vector<std::string_view> keys = find_json_keys(text);
    // What follows a lone key is for its reader to refuse.
    const bool lone = keys.empty() || (keys.size() == 1 && keys[0].data() == text.data());
    for (const std::string_view object : lone ? std::vector{text} : keys) {
      add(open_json(object));
      parts.back().content = has(object, "\"AKP\"") ? parts.back().content : Content::unknown;
    }
  } else {
    add(open_binary(file));
  }
  return use(parts, [&](const Part& part) {
    Container container = part.open();
    container.wrapped = container.wrapped || inner.has_value();
    return container;
  });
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
  return content_rows[static_cast<std::size_t>(content)].description;
}

std::string_view pem_label(Content content) {
  return content_rows[static_cast<std::size_t>(content)].label;
}

Content content_of_label(std::string_view label) {
  if (label == "X509 CERTIFICATE" || label == trusted_certificate_label) {
    return Content::certificate;
  }
  if (label == "PKCS7") {
    return Content::cms;
  }
  const auto* row = std::ranges::find(content_rows, label, &ContentRow::label);
  return label.empty() || row == content_rows.end()
             ? Content::unknown
             : static_cast<Content>(row - content_rows.begin());
}

Content content_of_der(ByteView file) {
  const auto inside_sequence = [](ByteView bytes) {
    const bool is_sequence = der::Reader(bytes).next_is(Tag::sequence) && bytes.size() > 4;
    if (!is_sequence || bytes[1] == 0x80 || bytes[1] > 0x82) {
      return ByteView();
    }
    return bytes.subspan(bytes[1] < 0x80 ? 2 : 2 + (bytes[1] & 0x7fU));
  };
  if (dump::starts_pkcs12(file)) {
    return Content::key_store;
  }
  if (dump::starts_bundle(file)) {
    return Content::cms;
  }
  const ByteView first = inside_sequence(file);
  if (text_of(first).starts_with("\x02\x01\x01\x0c") && dump::claimed_size(file) == file.size()) {
    return Content::signature;
  }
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

bool is_own_json(std::string_view text) {
  return looks_like_manifest(text) ||
         (is_json(text) &&
          (has(text, "\"kty\"") || has(text, "\"latcrypt-signature\"") ||
           (has(text, "\"version\"") && has(text, "\"algorithm\"") && has(text, "\"key\""))));
}

std::vector<Container> open_all(ByteView file) {
  return with_parts(file, [](const std::vector<Part>& parts, const auto& open) {
    std::vector<Container> all;
    std::ranges::transform(parts, std::back_inserter(all), open);
    return all;
  });
}

Container open_container(ByteView file, Content preferred) {
  const auto rank = [preferred](const Part& part) {
    const Content kind =
        part.content == Content::encrypted_key ? Content::secret_key : part.content;
    return kind == preferred ? -1 : static_cast<int>(kind);
  };
  return with_parts(file, [&](const std::vector<Part>& parts, const auto& open) {
    const Part& best = *std::ranges::min_element(parts, {}, rank);
    Container container = open(best);
    if (const auto count = std::ranges::count(parts, rank(best), rank);
        count > 1 && best.content != Content::unknown) {
      throw refusal(
          std::to_string(count) +
              (best.label.empty() ? " JSON keys" : " PEM blocks like " + quote(best.label)),
          "one",
          best.content == Content::certificate
              ? "put each in a file of its own, or check them all with 'latcrypt batch certs'"
              : "put each in a file of its own");
    }
    return container;
  });
}

}  // namespace latcrypt::formats
