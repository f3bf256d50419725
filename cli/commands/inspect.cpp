// latcrypt inspect
#include "latcrypt/inspect.h"

#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/keygen.h"
#include "formats/algorithm_table.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/text.h"
#include "formats/x509/time.h"
#include "workflows/io/failure.h"
#include "workflows/keys/research.h"

namespace latcrypt::cli::inspect_command {
namespace {

// What we say of one file, gathered as text and as JSON.
class Facts {
 public:
  Facts(std::uint64_t index, std::string_view path) : text_(formats::printable(path) + ":\n") {
    json_.integer("index", index).file_name("path", path).string("status", "ok");
  }

  void operator()(const KeyDescription& key) {
    add("type", key.secret ? "secret-key" : "public-key").add("format", name_of(key.form));
    add("encryption", key.encryption).add(key.key).add("form", key.layout);
  }

  void operator()(const AgeKeysDescription& list) {
    add("type", list.secret ? "secret-key" : "public-key").add("format", "age");
    add("algorithm", list.algorithm.value_or("mixed"));
    add("key", list.fingerprint ? formats::to_hex(*list.fingerprint) : "").add("keys", list.keys);
  }

  void operator()(const AgeFileDescription& file) {
    add("type", "age-file").add("format", file.armored ? "armor" : "binary");
    add("stanzas", file.stanzas).add("recipients", file.stanza_types);
    add("size", file.plaintext_size);
  }

  void operator()(const SignatureDescription& signature) {
    add("type", "signature")
        .add("format", signature.is_cms ? "cms" : name_of(signature.form))
        .add(signature.signed_by);
    add(signature.is_cms ? "algorithm" : "size_fits",
        signature.size_fits != nullptr ? signature.size_fits->name : "");
    add("size", signature.size);
  }

  void operator()(const ManifestDescription& manifest) {
    add("type", "manifest")
        .add(manifest.signers.empty() ? std::nullopt : std::optional(manifest.signers[0]));
    add("entries", manifest.entries).add("links", manifest.links).add("version", manifest.version);
    if (const auto& terms = manifest.terms) {
      add("hash", name_of(terms->hash)).add("link_rule", name_of(terms->links));
      add("time", terms->time ? formats::x509::format_time(*terms->time) : "");
      add_list("exclude", terms->exclude);
      if (!terms->comment.empty()) {
        json_.string("comment", terms->comment);
        add_text("comment", formats::printable(terms->comment));
      }
      std::vector<std::string> signers(manifest.signers.size());
      std::ranges::transform(manifest.signers, signers.begin(), [](const KeyReference& key) {
        return formats::to_hex(key.fingerprint);
      });
      add_list("signers", signers);
    }
  }

  void operator()(const CertificateDescription& certificate) {
    add("type", "certificate").add("format", name_of(certificate.form));
    add("algorithm", certificate.key ? "" : certificate.key_algorithm).add(certificate.key);
    add("subject", certificate.subject).add("issuer", certificate.issuer);
    add("signature", certificate.signature_algorithm);
    add("serial", formats::to_hex(certificate.serial));
    if (certificate.validity) {
      add("not_before", formats::x509::format_time(certificate.validity->not_before));
      add("not_after", formats::x509::format_time(certificate.validity->not_after));
    }
    if (certificate.is_ca.has_value()) {
      add("role", *certificate.is_ca ? "ca" : "end-entity");
    }
    add("fault", certificate.fault).add("sha256", formats::to_hex(certificate.sha256));
  }

  [[nodiscard]] std::string render(bool json) const { return json ? json_.line() : text_; }

 private:
  // What is empty is left out.
  Facts& add(std::string_view name, std::string_view value) {
    if (value.empty()) {
      return *this;
    }
    json_.string(name, value);
    return add_text(name, value);
  }

  Facts& add(std::string_view name, std::uint64_t value) {
    json_.integer(name, value);
    return add_text(name, std::to_string(value));
  }

  Facts& add(const std::optional<KeyReference>& key) {
    if (key) {
      add("algorithm", key->algorithm->name);
      add("label", workflows::is_for_use(*key->algorithm) ? "" : key->algorithm->status);
      add("key", formats::to_hex(key->fingerprint));
      add("prehash", formats::prehash_name(key->prehash));
    }
    return *this;
  }

  void add_list(std::string_view name, const std::vector<std::string>& values) {
    json_.strings(name, values);
    for (const std::string& value : values) {
      add_text(name, formats::printable(value));
    }
  }

  Facts& add_text(std::string_view name, std::string_view value) {
    text_.append("  ").append(name).append(":").append(11 - name.size(), ' ').append(value) += '\n';
    return *this;
  }

  std::string text_;
  formats::JsonLine json_;
};

Outcome run(const Arguments& arguments) {
  if (arguments.operands().empty()) {
    throw arguments.usage_error("no file was named");
  }
  Runner runner({.threads = 1});
  AskPassphrase passphrase;
  if (const auto file = arguments.value(option::passphrase_file)) {
    passphrase = [given = read_passphrase(runner, *file)] { return ByteView(given); };
  }
  Report failures(arguments, "file");
  if (!arguments.has(option::json)) {
    failures.yield_standard_output();
  }
  Tally tally;
  for (const std::string& path : arguments.operands()) {
    Verdict verdict{tally.total(), path};
    Facts facts(verdict.index, path);
    workflows::attempt(verdict, [&] {
      std::visit(facts, inspect_file(runner, path, passphrase));
      verdict.pass();
    });
    tally.add(verdict.outcome);
    if (verdict.outcome != Outcome::ok) {
      failures.printer()(verdict);
    } else if (!arguments.has(option::quiet)) {
      print(facts.render(arguments.has(option::json)));
    }
  }
  return tally.outcome();
}

}  // namespace

Command describe() {
  return {"inspect",
          "Describe keys, signatures, manifests, certificates and age files",
          "FILE...",
          {option::passphrase_file, option::json, option::quiet},
          run};
}

}  // namespace latcrypt::cli::inspect_command
