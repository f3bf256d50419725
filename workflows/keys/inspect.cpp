#include "latcrypt/inspect.h"

#include "formats/age/reader.h"
#include "formats/age/recipients_file.h"
#include "formats/age/stanza.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/sha256.h"
#include "formats/encoding/text.h"
#include "formats/keys/encrypted_key.h"
#include "formats/keys/key_file.h"
#include "formats/manifest/common.h"
#include "formats/manifest/version1.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/certificate.h"
#include "formats/x509/key_check.h"
#include "formats/x509/name.h"
#include "workflows/io/failure.h"
#include "workflows/io/input.h"
#include "workflows/keys/form.h"
#include "workflows/manifest/reader.h"

namespace latcrypt::workflows {
namespace {

namespace age = formats::age;
using formats::Container;
using formats::Content;

KeyReference key_reference(const PublicKey& key, Prehash prehash) {
  return {&key.algorithm(), formats::fingerprint(key), prehash};
}

KeyDescription inspect_key(const Container& container, const AskPassphrase& passphrase) {
  KeyDescription facts{container.content != Content::public_key, form_of(container.encoding)};
  if (container.content == Content::encrypted_key) {
    facts.encryption = formats::EncryptedKey(container.payload).description();
    if (!passphrase) {
      return facts;
    }
  }
  if (container.content == Content::key_store) {
    facts.encryption = "pkcs12";
    if (!passphrase) {
      return facts;
    }
  }
  const formats::Key key = formats::only_reading(
      formats::read_key_readings(container, passphrase, formats::KeyUse::any));
  facts.secret = key.secret_key.has_value();
  facts.key = key_reference(key.public_key, key.only_prehash);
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
  if (file.cms) {
    const formats::cms::SignerInfo& first = file.cms->signers[0];
    return SignatureDescription{facts.form, {}, first.algorithm, first.signature.size(), true};
  }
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
  if (const PublicKey* ours = key.lattice();
      ours != nullptr && key.identifier().composite == nullptr) {
    facts.key = key_reference(*ours, key.identifier().lattice.only_prehash);
  } else if (ours != nullptr && !x509::check_key(certificate.key)) {
    facts.key = key_reference(formats::read_spki(certificate.key).public_key, Prehash::none);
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

ManifestDescription inspect_version1(ManifestReader& reader) {
  using formats::version1::Line;
  ManifestDescription facts{
      .signers = {reference_to(formats::version1::read_header(reader.first_line()))}};
  Line line;
  std::uint64_t count = 0;
  for (; const auto text = reader.next_line(); ++count) {
    formats::version1::read_line(*text, line);
    facts.links += line.kind == Line::Kind::link ? 1 : 0;
  }
  if (line.kind != Line::Kind::closing || line.entries != count - 1) {
    throw Failure({cause::manifest_cut_or_altered, reader.name()});
  }
  facts.entries = line.entries;
  return facts;
}

// `head` has been read from `file` already.
ManifestDescription inspect_manifest(Runner& runner, ByteView head, File& file) try {
  ManifestReader reader(bytes_from(head, file), file.name());
  if (reader.version() == 1) {
    return inspect_version1(reader);
  }
  const Manifest manifest(runner, reader);
  const Listing::Counts& counts = manifest.listing.counts();
  ManifestDescription facts{
      reader.version(), terms_of(manifest.header), {}, counts.items(), counts.links};
  for (const formats::ManifestSignature& signature : manifest.signatures) {
    if (signature.signed_by) {
      facts.signers.push_back(reference_to(*signature.signed_by));
    }
  }
  return facts;
} catch (const Failure& failure) {
  throw Failure(failure.reason());  // an error, since nothing was checked
}

FileDescription inspect_small(const std::string& name, ByteView bytes,
                              const AskPassphrase& passphrase) {
  if (const auto keys = age::read_key_list(bytes)) {
    return inspect_age_keys(*keys);
  }
  const Container container = formats::open_container(bytes);
  if (container.content == Content::certificate) {
    return inspect_certificate(container);
  }
  const bool raw = container.encoding == formats::Encoding::raw;
  if (container.content == Content::signature || container.content == Content::cms || raw) {
    if (const auto signature = inspect_signature(container)) {
      return *signature;
    }
  }
  if (formats::holds_key(container) ||
      (raw && !formats::read_key_readings(container, {}, formats::KeyUse::any).empty())) {
    return inspect_key(container, passphrase);
  }
  throw Failure({cause::unknown_kind_of_file, name, describe(container)});
}

FileDescription inspect(Runner& runner, const std::string& path, const AskPassphrase& passphrase) {
  if (names_variable(path)) {
    return inspect_small(path, runner.inputs().read_small_file(path), passphrase);
  }
  File file = runner.inputs().open(path);
  SecretBytes head(formats::limits::small_file + 1);
  head.resize(file.read(head));
  if (age::looks_like_file(head)) {
    return inspect_age_file(head, file);
  }
  if (formats::looks_like_manifest(formats::decode_text(head))) {
    return inspect_manifest(runner, head, file);
  }
  if (head.size() > formats::limits::small_file) {
    throw Failure({.cause = cause::too_large_to_inspect,
                   .file = file.name(),
                   .wanted = std::to_string(formats::limits::small_file >> 20)});
  }
  return inspect_small(file.name(), head, passphrase);
}

}  // namespace
}  // namespace latcrypt::workflows

latcrypt::FileDescription latcrypt::inspect_file(Runner& runner, const std::string& path,
                                                 const AskPassphrase& passphrase) {
  return workflows::parsing(path, [&] { return workflows::inspect(runner, path, passphrase); });
}
