// No file of the tree is opened until the signatures hold.
#include "workflows/manifest/verify.h"

#include <set>

#include "formats/encoding/base64.h"
#include "formats/x509/time.h"
#include "workflows/files/verifier.h"
#include "workflows/manifest/comparison.h"

namespace latcrypt::workflows {
namespace {

// The lines of keys that were not given are passed over.
std::vector<KeyReference> check_signatures(Runner& runner, const Verifier& verifier,
                                           const std::set<std::string>& given,
                                           const VerifyManifestSettings& settings,
                                           Manifest& manifest, const std::string& name) {
  std::vector<KeyReference> good;
  std::vector<Failure> faults;
  std::set<std::string_view> distinct;  // one raw key may be read as several composites
  std::string_view last_key;
  for (const formats::ManifestSignature& line : manifest.signatures) {
    if (!given.contains(line.key)) {
      continue;
    }
    try {
      if (std::exchange(last_key, line.key) > line.key ||
          std::ranges::count(manifest.signatures, line.key, &formats::ManifestSignature::key) > 1) {
        throw invalid({cause::signature_out_of_place, name});
      }
      const auto signer =
          line.signed_by ? std::optional(match(verifier, *line.signed_by, name)) : std::nullopt;
      if (!signer ||
          !verify_message(runner, *signer,
                          formats::bytes_of(manifest.digest.message_for(*line.signed_by)),
                          line.signature)) {
        throw invalid({cause::bad_closing_signature, name});
      }
      if (distinct.insert(formats::text_of(signer->key->key.bytes())).second) {
        good.push_back(reference_to(*line.signed_by));
      }
    } catch (const Failure& fault) {
      faults.push_back(fault);
    }
  }
  if (good.size() < settings.threshold && !faults.empty()) {
    throw Failure(faults[0]);
  }
  if (good.empty()) {
    throw invalid({cause::other_key, name, manifest.signatures[0].key.substr(0, 16)});
  }
  require_signers(settings, name, good.size());
  for (const Failure& fault : faults) {
    runner.observer().notice(fault.reason());
  }
  return good;
}

}  // namespace

void require_signers(const VerifyManifestSettings& settings, const std::string& name,
                     std::size_t count) {
  if (count < settings.threshold) {
    throw invalid(
        {cause::too_few_signers, name, std::to_string(count), std::to_string(settings.threshold)});
  }
}

void require_recent(const VerifyManifestSettings& settings, const std::string& name,
                    std::optional<std::int64_t> time) {
  if (settings.not_before && !time) {
    throw invalid({cause::manifest_undated, name});
  }
  if (settings.not_before && *time < *settings.not_before) {
    throw invalid({cause::manifest_too_old, name, formats::x509::format_time(*time),
                   formats::x509::format_time(*settings.not_before)});
  }
}

}  // namespace latcrypt::workflows

latcrypt::Tally latcrypt::verify_manifest(Runner& runner, const Verifier& verifier,
                                          const VerifyManifestSettings& settings,
                                          const OnVerdict& on_verdict) {
  using namespace workflows;
  check_verifier(verifier);
  std::set<std::string> given;
  for (const VerifyingKey& key : verifier.keys) {
    given.insert(formats::to_hex(key.fingerprint));
  }
  if (given.size() < settings.threshold) {
    throw Failure({.cause = cause::too_few_keys,
                   .found = std::to_string(given.size()),
                   .wanted = std::to_string(settings.threshold)});
  }
  File file = runner.inputs().open(settings.manifest);
  Root root(settings.manifest, settings.root, "/dev/stdin");
  const std::uint64_t size = file.info().size;
  ManifestReader reader(bytes_from(file), file.name());
  if (reader.version() == 1) {
    return verify_version1(runner, verifier, settings, reader, size, root, on_verdict);
  }

  Manifest manifest(runner, reader);
  const auto signers = check_signatures(runner, verifier, given, settings, manifest, file.name());
  const ManifestTerms terms = terms_of(manifest.header);
  require_recent(settings, file.name(), terms.time);
  root.follow(terms.links == LinkRule::follow ? Root::Follow::all : Root::Follow::none);
  Selection selection(settings.paths, root, runner.inputs());
  if (selection.is_nothing()) {
    return {};
  }
  if (settings.on_terms) {
    settings.on_terms(terms, signers);
  }
  return compare_tree(runner,
                      {file.name(), manifest.listing, terms, root, selection, settings.paths.shard,
                       settings.extra, settings.ignore_missing, settings.ignore_modes},
                      on_verdict);
}
