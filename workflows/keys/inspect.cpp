#include "latcrypt/inspect.h"

#include "formats/age/reader.h"
#include "formats/age/recipients_file.h"
#include "formats/age/stanza.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/sha256.h"
#include "formats/encoding/text.h"
#include "formats/keys/encrypted_key.h"
#include "formats/signatures/manifest.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/certificate.h"
#include "formats/x509/name.h"
#include "workflows/io/failure.h"
#include "workflows/io/input.h"
#include "workflows/io/line_reader.h"
#include "workflows/keys/form.h"

namespace latcrypt::workflows {
namespace {

namespace age = formats::age;
using formats::Container;
using formats::Content;

KeyReference reference_to(const PublicKey& key, Prehash prehash) {
  return {&key.algorithm(), formats::fingerprint(key), prehash};
}

KeyReference reference_to(const formats::SignedBy& signed_by) {
  return {signed_by.algorithm, signed_by.key, signed_by.prehash};
}

KeyDescription inspect_key(const Container& container, const AskPassphrase& passphrase) {
  KeyDescription facts{container.content != Content::public_key, form_of(container.encoding)};
  if (container.content == Content::encrypted_key) {
    facts.encryption = formats::EncryptedKey(container.payload).description();
    if (!passphrase) {
      return facts;
    }
  }
  const formats::Key key = formats::read_key(container, passphrase);
  facts.key = reference_to(key.public_key, key.only_prehash);
  facts.layout = key.form;
  return facts;
}

AgeKeysDescription inspect_age_keys(const age::KeyList& keys) {
  std::vector<age::RecipientKey> all = keys.recipients;
  std::ranges::transform(keys.identities, std::back_inserter(all), age::recipient_of);
  AgeKeysDescription facts{.secret = !keys.identities.empty(), .keys = all.size()};
  const std::string_view name = age::algorithm_name(all[0]);
  if (std::ranges::count(all, name, age::algorithm_name) == std::ssize(all)) {
    facts.algorithm = name;
  }
  if (const auto* key = std::get_if<PublicKey>(all.data()); key != nullptr && all.size() == 1) {
    facts.fingerprint = formats::fingerprint(*key);
  }
  return facts;
}

// `head` has been read from `file` already.
AgeFileDescription inspect_age_file(ByteView head, File& file) {
  const bool whole = head.size() <= formats::limits::small_file;
  const auto rest = [&](std::span<std::uint8_t> buffer) { return whole ? 0 : file.read(buffer); };
  age::Reader reader(age::source_of(head, rest), 0);
  std::uint64_t size = 0;
  if (file.info().size != 0 && file.name() != "-" && !reader.is_armored()) {
    size = file.info().size - reader.payload_offset();
  } else {
    formats::Bytes piece(age::chunk_size);
    while (const std::size_t count = reader.read(piece)) {
      size += count;
    }
  }
  return {reader.is_armored(), reader.header().stanzas.size(),
          age::describe_stanzas(reader.header()), age::plaintext_size(size)};
}

// Nothing for raw bytes that no algorithm could have made.
std::optional<SignatureDescription> inspect_signature(const Container& container) {
  const formats::SignatureFile file = formats::read_signature(container);
  SignatureDescription facts{.form = form_of(file.encoding), .size = file.signature.size()};
  if (file.signed_by) {
    facts.signed_by = reference_to(*file.signed_by);
    return facts;
  }
  for (const Algorithm* set : algorithms()) {
    if (formats::looks_like_signature(*set, file.signature)) {
      facts.size_fits = set;
      return facts;
    }
  }
  return std::nullopt;
}

CertificateDescription inspect_certificate(const Container& container) {
  namespace x509 = formats::x509;
  const x509::Certificate certificate = x509::read_certificate(container.payload);
  const x509::SubjectKey key(certificate.key);
  CertificateDescription facts{.form = form_of(container.encoding),
                               .key_algorithm = std::string(key.identifier().name),
                               .serial = formats::copy_of<formats::Bytes>(certificate.serial),
                               .fault = certificate.fault,
                               .sha256 = formats::sha256(certificate.der)};
  if (const PublicKey* ours = key.lattice()) {
    facts.key = reference_to(*ours, key.identifier().lattice.only_prehash);
  }
  x509::append_name(certificate.subject, facts.subject);
  x509::append_name(certificate.issuer, facts.issuer);
  facts.signature_algorithm = x509::identify_signature(certificate.algorithm).name;
  if (!certificate.fault.starts_with("validity")) {
    facts.validity = {certificate.not_before, certificate.not_after};
  }
  if (certificate.fault.empty()) {
    facts.is_ca = certificate.extensions.is_ca.value_or(false);
  }
  return facts;
}

// `head` has been read from `file` already.
ManifestDescription inspect_manifest(ByteView head, File& file) {
  using Kind = formats::ManifestLine::Kind;
  const auto whole = [&](std::span<std::uint8_t> buffer) {
    const std::size_t size = copy_some(formats::text_of(head), buffer);
    head = head.subspan(size);
    return size != 0 ? size : file.read_some(buffer);
  };
  LineReader lines(text_from(whole), file.name());
  ManifestDescription facts;
  formats::ManifestLine line;
  std::uint64_t count = 0;
  while (const auto raw = lines.next()) {
    if (const std::string_view text = formats::trim(*raw); !text.empty() && count++ == 0) {
      facts.signed_by = reference_to(formats::read_manifest_header(text));
    } else if (!text.empty()) {
      formats::read_manifest_line(text, line);
      facts.links += line.kind == Kind::link ? 1 : 0;
    }
  }
  if (line.kind != Kind::closing || line.entries != count - 2) {
    throw Failure({cause::manifest_cut_or_altered, file.name()});
  }
  facts.entries = line.entries;
  return facts;
}

FileDescription inspect(File& file, const AskPassphrase& passphrase) {
  SecretBytes head(formats::limits::small_file + 1);
  head.resize(file.read(head));
  if (age::looks_like_file(head)) {
    return inspect_age_file(head, file);
  }
  if (formats::looks_like_manifest(formats::decode_text(head))) {
    return inspect_manifest(head, file);
  }
  if (head.size() > formats::limits::small_file) {
    throw Failure({.cause = cause::too_large_to_inspect,
                   .file = file.name(),
                   .wanted = std::to_string(formats::limits::small_file >> 20)});
  }
  if (const auto keys = age::read_key_list(head)) {
    return inspect_age_keys(*keys);
  }
  const Container container = formats::open_container(head);
  if (formats::holds_key(container)) {
    return inspect_key(container, passphrase);
  }
  if (container.content == Content::certificate) {
    return inspect_certificate(container);
  }
  if (container.content == Content::signature || container.encoding == formats::Encoding::raw) {
    if (const auto signature = inspect_signature(container)) {
      return *signature;
    }
  }
  throw Failure({cause::unknown_kind_of_file, file.name(), std::string(describe(container))});
}

}  // namespace
}  // namespace latcrypt::workflows

latcrypt::FileDescription latcrypt::inspect_file(Runner& runner, const std::string& path,
                                                 const AskPassphrase& passphrase) {
  workflows::File file = runner.inputs().open(path);
  return workflows::parsing(path, [&] { return workflows::inspect(file, passphrase); });
}
