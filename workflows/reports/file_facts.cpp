#include "workflows/reports/file_facts.h"

#include <algorithm>

#include "formats/algorithm_table.h"
#include "formats/encoding/base64.h"
#include "formats/x509/time.h"
#include "latcrypt/inspect.h"
#include "workflows/io/failure.h"

namespace latcrypt::workflows::reports {
namespace {

using formats::FactList;

void add_facts(FactList& facts, const std::optional<KeyReference>& key) {
  if (key) {
    facts.add("algorithm", key->algorithm->name);
    facts.add("label", formats::is_for_use(*key->algorithm) ? "" : key->algorithm->status);
    facts.add("key", formats::to_hex(key->fingerprint));
    facts.add("prehash", formats::prehash_name(key->prehash));
  }
}

void add_facts(FactList& facts, const KeyDescription& key) {
  facts.add("type", key.secret ? "secret-key" : "public-key").add("format", name_of(key.form));
  facts.add("encryption", key.encryption);
  add_facts(facts, key.key);
  facts.add("form", key.layout);
}

void add_facts(FactList& facts, const AgeKeysDescription& list) {
  facts.add("type", list.secret ? "secret-key" : "public-key").add("format", "age");
  facts.add("algorithm", list.algorithm.value_or("mixed"));
  facts.add("key", list.fingerprint ? formats::to_hex(*list.fingerprint) : "");
  facts.add("keys", list.keys);
}

void add_facts(FactList& facts, const AgeFileDescription& file) {
  facts.add("type", "age-file").add("format", file.armored ? "armor" : "binary");
  facts.add("stanzas", file.stanzas).add("recipients", file.stanza_types);
  facts.add("size", file.plaintext_size);
}

void add_facts(FactList& facts, const SignatureDescription& signature) {
  facts.add("type", "signature").add("format", signature.is_cms ? "cms" : name_of(signature.form));
  add_facts(facts, signature.signed_by);
  facts.add(signature.is_cms ? "algorithm" : "size_fits",
            signature.size_fits != nullptr ? signature.size_fits->name : "");
  facts.add("size", signature.size);
}

void add_facts(FactList& facts, const ManifestDescription& manifest) {
  facts.add("type", "manifest");
  add_facts(facts, manifest.signers.empty() ? std::nullopt : std::optional(manifest.signers[0]));
  facts.add("entries", manifest.entries).add("links", manifest.links);
  facts.add("version", manifest.version);
  if (const auto& terms = manifest.terms) {
    facts.add("hash", name_of(terms->hash)).add("link_rule", name_of(terms->links));
    facts.add("time", terms->time ? formats::x509::format_time(*terms->time) : "");
    facts.add_untrusted_list("exclude", terms->exclude).add_untrusted("comment", terms->comment);
    std::vector<std::string> signers(manifest.signers.size());
    std::ranges::transform(manifest.signers, signers.begin(), [](const KeyReference& key) {
      return formats::to_hex(key.fingerprint);
    });
    facts.add_untrusted_list("signers", signers);
  }
}

void add_facts(FactList& facts, const CertificateDescription& certificate) {
  facts.add("type", "certificate").add("format", name_of(certificate.form));
  facts.add("algorithm", certificate.key ? "" : certificate.key_algorithm);
  add_facts(facts, certificate.key);
  facts.add("subject", certificate.subject).add("issuer", certificate.issuer);
  facts.add("signature", certificate.signature_algorithm);
  facts.add("serial", formats::to_hex(certificate.serial));
  if (certificate.validity) {
    facts.add("not_before", formats::x509::format_time(certificate.validity->not_before));
    facts.add("not_after", formats::x509::format_time(certificate.validity->not_after));
  }
  if (certificate.is_ca.has_value()) {
    facts.add("role", *certificate.is_ca ? "ca" : "end-entity");
  }
  facts.add("fault", certificate.fault).add("sha256", formats::to_hex(certificate.sha256));
}

}  // namespace

Tally list_facts(Runner& runner, const std::vector<std::string>& paths,
                 const AskPassphrase& passphrase, const OnFacts& on_facts) {
  Tally tally;
  for (const std::string& path : paths) {
    Verdict verdict{tally.total(), path};
    FactList facts;
    attempt(verdict, [&] {
      std::visit([&](const auto& description) { add_facts(facts, description); },
                 inspect_file(runner, path, passphrase));
      verdict.pass();
    });
    tally.add(verdict.outcome);
    on_facts(verdict, facts);
  }
  return tally;
}

}  // namespace latcrypt::workflows::reports
