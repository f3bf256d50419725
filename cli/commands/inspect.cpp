// latcrypt inspect
#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/passphrase.h"
#include "cli/support/run.h"
#include "formats/age/reader.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/sha256.h"
#include "formats/keys/encrypted_key.h"
#include "formats/keys/key_file.h"
#include "formats/signatures/manifest.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/certificate.h"
#include "formats/x509/name.h"
#include "workflows/io/input.h"
#include "workflows/keys/research.h"

namespace latcrypt::cli {
namespace {

using formats::Container;
using formats::Content;

constexpr std::string_view known_files =
    "a key, a signature, a manifest, a certificate or an age file";

// What we say of one file, gathered as text and as JSON.
class Facts {
 public:
  Facts(std::uint64_t index, std::string_view path) : text_(formats::printable(path) + ":\n") {
    json_.integer("index", index).file_name("path", path).string("status", "ok");
  }

  void add(std::string_view name, std::string_view value) {
    if (!value.empty()) {
      json_.string(name, value);
      add_text(name, value);
    }
  }

  void add(std::string_view name, std::uint64_t value) {
    json_.integer(name, value);
    add_text(name, std::to_string(value));
  }

  void add(const formats::SignedBy& signed_by) {
    add("algorithm", signed_by.algorithm->name);
    if (research_objection(*signed_by.algorithm)) {
      add("label", signed_by.algorithm->status);
    }
    add("key", formats::to_hex(signed_by.key));
    add("prehash", formats::prehash_name(signed_by.prehash));
  }

  [[nodiscard]] std::string render(bool json) const { return json ? json_.line() : text_; }

 private:
  void add_text(std::string_view name, std::string_view value) {
    text_.append("  ")
        .append(name)
        .append(":")
        .append(11 - name.size(), ' ')
        .append(value)
        .append("\n");
  }

  std::string text_;
  formats::JsonLine json_;
};

// Without `passphrase`, an encrypted key is described from the outside.
void inspect_key(const Container& container, Passphrase* passphrase, Facts& facts) {
  facts.add("type", container.content == Content::public_key ? "public-key" : "secret-key");
  facts.add("format", formats::encoding_name(container.encoding));
  if (container.content == Content::encrypted_key) {
    facts.add("encryption", formats::EncryptedKey(container.payload).description());
    if (passphrase == nullptr) {
      return;
    }
  }
  const auto key = formats::read_key(
      container, [=] { return passphrase != nullptr ? passphrase->to_open("") : ByteView(); });
  facts.add({&key.public_key.algorithm(), formats::fingerprint(key.public_key), key.only_prehash});
  facts.add("form", key.form);
}

void inspect_age_keys(const formats::age::KeyList& keys, Facts& facts) {
  facts.add("type", keys.identities.empty() ? "public-key" : "secret-key");
  facts.add("format", "age");
  std::vector<formats::age::Recipient> all = keys.recipients;
  std::ranges::transform(keys.identities, std::back_inserter(all), formats::age::recipient_of);
  const std::string_view name = formats::age::algorithm_name(all[0]);
  const bool one_kind =
      std::ranges::count(all, name, formats::age::algorithm_name) == std::ssize(all);
  facts.add("algorithm", one_kind ? name : "mixed");
  if (const auto* key = std::get_if<PublicKey>(all.data()); key != nullptr && all.size() == 1) {
    facts.add("key", formats::to_hex(formats::fingerprint(*key)));
  }
  facts.add("keys", all.size());
}

// `head` has been read from `file` already.
void inspect_age_file(ByteView head, File& file, Facts& facts) {
  namespace age = formats::age;
  const bool whole = head.size() <= formats::limits::small_file;
  const auto rest = [&](std::span<std::uint8_t> buffer) { return whole ? 0 : file.read(buffer); };
  age::Reader reader(age::source_of(head, rest), 0);
  const age::Header& header = reader.header();
  facts.add("type", "age-file");
  facts.add("format", reader.is_armored() ? "armor" : "binary");
  facts.add("stanzas", header.stanzas.size());
  facts.add("recipients", age::describe_stanzas(header));
  std::uint64_t size = 0;
  if (file.info().size != 0 && file.name() != "-" && !reader.is_armored()) {
    size = file.info().size - reader.payload_offset();
  } else {
    formats::Bytes block(age::chunk_size);
    while (const std::size_t count = reader.read(block)) {
      size += count;
    }
  }
  facts.add("size", age::plaintext_size(size));
}

void inspect_signature(const Container& container, Facts& facts) {
  const formats::SignatureFile file = formats::read_signature(container);
  facts.add("type", "signature");
  facts.add("format", formats::encoding_name(file.encoding));
  if (file.signed_by) {
    facts.add(*file.signed_by);
  } else {
    const auto fits = [&](const Algorithm* set) {
      return formats::looks_like_signature(*set, file.signature);
    };
    const auto guess = std::ranges::find_if(algorithms(), fits);
    if (guess == algorithms().end()) {
      throw formats::refusal(describe(container), known_files);
    }
    facts.add("size_fits", (*guess)->name);
  }
  facts.add("size", file.signature.size());
}

void inspect_certificate(const Container& container, Facts& facts) {
  namespace x509 = formats::x509;
  const x509::Certificate certificate = x509::read_certificate(container.payload);
  facts.add("type", "certificate");
  facts.add("format", formats::encoding_name(container.encoding));
  const x509::SubjectKey key(certificate.key);
  if (const PublicKey* ours = key.lattice()) {
    facts.add(
        {&ours->algorithm(), formats::fingerprint(*ours), key.identifier().lattice.only_prehash});
  } else {
    facts.add("algorithm", key.identifier().name);
  }
  for (const auto& [field, name] :
       {std::pair("subject", certificate.subject), std::pair("issuer", certificate.issuer)}) {
    std::string text;
    x509::append_name(name, text);
    facts.add(field, text);
  }
  facts.add("signature", x509::identify_signature(certificate.algorithm).name);
  facts.add("serial", formats::to_hex(certificate.serial));
  if (!certificate.fault.starts_with("validity")) {
    facts.add("not_before", x509::format_time(certificate.not_before));
    facts.add("not_after", x509::format_time(certificate.not_after));
  }
  if (certificate.fault.empty()) {
    facts.add("role", certificate.extensions.is_ca.value_or(false) ? "ca" : "end-entity");
  }
  facts.add("fault", certificate.fault);
  facts.add("sha256", formats::to_hex(formats::sha256(certificate.der)));
}

// `head` has been read from `file` already.
void inspect_manifest(ByteView head, File& file, Facts& facts) {
  using Kind = formats::ManifestLine::Kind;
  const auto whole = [&](std::span<std::uint8_t> buffer) {
    const std::size_t size = std::min(head.size(), buffer.size());
    std::copy_n(head.begin(), size, buffer.begin());
    head = head.subspan(size);
    return size != 0 ? size : file.read_some(buffer);
  };
  LineReader lines(text_from(whole), file.name());
  facts.add("type", "manifest");
  formats::ManifestLine line;
  std::uint64_t count = 0;
  std::uint64_t links = 0;
  while (const auto raw = lines.next()) {
    if (const std::string_view text = formats::trim(*raw); !text.empty() && count++ == 0) {
      facts.add(formats::read_manifest_header(text));
    } else if (!text.empty()) {
      formats::read_manifest_line(text, line);
      links += line.kind == Kind::link ? 1 : 0;
    }
  }
  if (line.kind != Kind::closing || line.entries != count - 2) {
    throw formats::refusal("a manifest that is cut or altered",
                           "a closing line that counts its entries");
  }
  facts.add("entries", line.entries);
  facts.add("links", links);
}

void inspect(const std::string& path, Passphrase* passphrase, Facts& facts) {
  File file = open_input(path);
  SecretBytes head(formats::limits::small_file + 1);
  head.resize(file.read(head));
  if (formats::age::looks_like_file(head)) {
    inspect_age_file(head, file, facts);
    return;
  }
  if (formats::looks_like_manifest(formats::decode_text(head))) {
    inspect_manifest(head, file, facts);
    return;
  }
  if (head.size() > formats::limits::small_file) {
    throw formats::LimitError(
        "the file is no manifest, and passes the limit of 1 MiB for a key or signature");
  }
  if (const auto keys = formats::age::read_key_list(head)) {
    inspect_age_keys(*keys, facts);
    return;
  }
  const Container container = formats::open_container(head);
  if (formats::holds_key(container)) {
    inspect_key(container, passphrase, facts);
  } else if (container.content == Content::certificate) {
    inspect_certificate(container, facts);
  } else if (container.content == Content::signature ||
             container.encoding == formats::Encoding::raw) {
    inspect_signature(container, facts);
  } else {
    throw formats::refusal(describe(container), known_files);
  }
}

Outcome run(const Arguments& arguments) {
  if (arguments.operands().empty()) {
    throw arguments.usage_error("no file was named");
  }
  Inputs inputs;
  Passphrase passphrase(arguments.value(option::passphrase_file), inputs);
  Report failures(arguments);
  if (!arguments.has(option::json)) {
    failures.yield_standard_output();
  }
  std::uint64_t index = 0;
  for (const std::string& path : arguments.operands()) {
    Facts facts(index, path);
    Verdict verdict{index++, path};
    attempt(verdict, [&] {
      parsing(path, [&] {
        inspect(path, arguments.has(option::passphrase_file) ? &passphrase : nullptr, facts);
      });
      verdict.pass();
    });
    if (verdict.outcome != Outcome::ok) {
      failures.add(verdict);
    } else if (!arguments.has(option::quiet)) {
      print(facts.render(arguments.has(option::json)));
    }
  }
  return failures.worst();
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Describe keys, signatures, manifests, certificates and age files",
          "FILE...",
          {option::passphrase_file, option::json, option::quiet},
          run};
}

}  // namespace latcrypt::cli
