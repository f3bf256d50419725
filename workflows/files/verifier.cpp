#include "workflows/files/verifier.h"

#include "formats/encoding/base64.h"
#include "formats/foreign.h"
#include "workflows/keys/kind.h"
#include "workflows/via/remote.h"

namespace latcrypt::workflows {
namespace {

Reason prehash_objection(Prehash found, Prehash wanted) {
  return {.cause = found == Prehash::none ? cause::not_prehashed : cause::other_prehash,
          .found = std::string(formats::prehash_name(found)),
          .wanted = std::string(formats::prehash_name(wanted))};
}

std::string usual_size(const Algorithm& algorithm) {
  const std::size_t shortest = formats::row_of(algorithm).shortest_signature;
  return (shortest != 0 ? std::to_string(shortest) + " to " : "") +
         std::to_string(algorithm.signature_size);
}

bool allows(Prehash required, Prehash used) {
  return required == Prehash::none || required == used;
}

// Falcon and others have no context, and a signature without one must not pass for one with it.
bool takes(const Algorithm& algorithm, const Mode& mode) {
  return (mode.context.empty() || formats::takes_context(algorithm)) &&
         (mode.prehash == Prehash::none || algorithm.has_signing_modes);
}

void verify_batch(Runner& runner, const Algorithm& algorithm, const VerifyBatch& batch,
                  std::span<Result> results) {
  if (runner.service() != nullptr) {
    verify_in_service(*runner.service(), batch, results);
  } else {
    runner.engine().verify(algorithm, batch, results);
  }
}

// Only the keys that are trusted count, whichever certificates the signers name.
std::vector<Candidate> match_cms(const Verifier& verifier, const formats::cms::SignedData& data,
                                 const std::string& name) {
  if (!verifier.mode.context.empty() || verifier.mode.prehash != Prehash::none) {
    throw invalid(
        {cause::not_for_cms, name, verifier.mode.context.empty() ? "a pre-hash" : "a context"});
  }
  std::vector<Candidate> candidates;
  for (const formats::cms::SignerInfo& signer : data.signers) {
    for (const VerifyingKey& key : verifier.keys) {
      if (&key.key.algorithm() == signer.algorithm && key.only_prehash == Prehash::none) {
        candidates.push_back({&key, {}, &signer});
      }
    }
  }
  if (candidates.empty()) {
    const VerifyingKey& first = verifier.keys[0];
    throw invalid({cause::other_algorithm, name, std::string(data.signers[0].algorithm->name),
                   (first.only_prehash != Prehash::none ? "hash-" : "") +
                       std::string(first.key.algorithm().name)});
  }
  return candidates;
}

}  // namespace

void check_verifier(const Verifier& verifier) {
  if (verifier.keys.empty()) {
    throw Error("verifying needs at least one key");
  }
  for (const VerifyingKey& key : verifier.keys) {
    require_signing_key("", key.key.algorithm());
  }
}

Candidate match(const Verifier& verifier, const formats::SignedBy& signed_by,
                const std::string& name) {
  std::optional<Reason> objection;
  for (const VerifyingKey& key : verifier.keys) {
    if (key.fingerprint != signed_by.key) {
      continue;
    }
    if (&key.key.algorithm() != signed_by.algorithm) {
      objection = {.cause = cause::other_algorithm,
                   .found = std::string(signed_by.algorithm->name),
                   .wanted = std::string(key.key.algorithm().name)};
    } else if (!allows(verifier.mode.prehash, signed_by.prehash)) {
      objection = prehash_objection(signed_by.prehash, verifier.mode.prehash);
    } else if (!allows(key.only_prehash, signed_by.prehash)) {
      objection = prehash_objection(signed_by.prehash, key.only_prehash);
    } else if (!takes(key.key.algorithm(), verifier.mode)) {
      objection = {.cause = cause::context_not_signed,
                   .found = std::string(signed_by.algorithm->name)};
    } else {
      return {&key, {verifier.mode.context, signed_by.prehash}};
    }
  }
  if (!objection) {
    objection = {.cause = cause::other_key, .found = formats::to_hex(signed_by.key).substr(0, 16)};
  }
  objection->file = name;
  throw invalid(*objection);
}

std::vector<Candidate> match(const Verifier& verifier, const formats::SignatureFile& file,
                             const std::string& name) {
  if (file.cms) {
    return match_cms(verifier, *file.cms, name);
  }
  if (file.signed_by) {
    return {match(verifier, *file.signed_by, name)};
  }
  std::vector<Candidate> candidates;
  const Mode& mode = verifier.mode;
  if (!file.foreign.empty() && std::ranges::none_of(verifier.keys, [&](const VerifyingKey& key) {
        return formats::looks_like_signature(key.key.algorithm(), file.signature);
      })) {
    throw reader_failure(name, formats::foreign_signature(file.foreign));
  }
  bool size_fits = false;
  for (const VerifyingKey& key : verifier.keys) {
    const Prehash prehash = mode.prehash != Prehash::none ? mode.prehash : key.only_prehash;
    if (formats::signature_size_fits(key.key.algorithm(), file.signature.size())) {
      size_fits = true;
      if (allows(key.only_prehash, prehash) && takes(key.key.algorithm(), mode)) {
        candidates.push_back({&key, {mode.context, prehash}});
      }
    }
  }
  if (!size_fits) {
    const Algorithm& first = verifier.keys[0].key.algorithm();
    throw invalid({cause::signature_size, name, std::to_string(file.signature.size()),
                   usual_size(first), std::string(first.name)});
  }
  if (candidates.empty() && mode.prehash == Prehash::none) {
    throw invalid({cause::context_not_signed, name, "its key"});
  }
  if (candidates.empty()) {
    throw invalid(
        {cause::key_not_for_prehash, name, std::string(formats::prehash_name(mode.prehash))});
  }
  return candidates;
}

bool verify_message(Runner& runner, const Candidate& candidate, ByteView message,
                    ByteView signature) {
  const PublicKey& key = candidate.key->key;
  Result result;
  verify_batch(runner, key.algorithm(),
               {.keys = {.table = {&key, 1}},
                .messages = Rows::one(message),
                .signatures = Rows::one(signature),
                .mode = candidate.mode},
               {&result, 1});
  return result.status == Status::ok;
}

void FileVerifier::add(Item& item, const Candidate& candidate, ByteView signature) {
  signature = candidate.cms != nullptr ? candidate.cms->signature : signature;
  jobs_.push_back({&item, Hasher(candidate.key->key, signature, candidate.mode)});
  claims_.push_back({candidate, signature});
  if (candidate.cms != nullptr && candidate.cms->hash != nullptr) {
    jobs_.back().digest_content_by(candidate.cms->hash);
  }
}

void FileVerifier::verify(const Opener& open) {
  hasher_.run(jobs_, open);
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    if (jobs_[i].content) {
      const formats::cms::SignerInfo& signer = *claims_[i].candidate.cms;
      claims_[i].other_content = !formats::equal_vartime(jobs_[i].content->finish(), signer.digest);
      jobs_[i].hasher.update(signer.attributes);
    }
  }
  for (const Algorithm* algorithm : algorithms()) {
    verify_algorithm(*algorithm);
  }
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    if (Item& item = *jobs_[i].item; item.undecided()) {
      item.fail(claims_[i].status == Status::invalid ? invalid({cause::bad_signature})
                : claims_[i].status == Status::ok    ? invalid({cause::other_content})
                                                     : Failure({cause::not_verified}));
    }
  }
  jobs_.clear();
  claims_.clear();
}

void FileVerifier::verify_algorithm(const Algorithm& algorithm) {
  const std::size_t width = algorithm.digest_size;
  std::vector<std::size_t> members;
  std::vector<const PublicKey*> sources;  // of the table's rows
  std::vector<PublicKey> table;
  std::vector<std::uint32_t> key_index;
  std::vector<std::uint64_t> offsets{0};
  digests_.clear();
  signatures_.clear();
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    const Claim& claim = claims_[i];
    const PublicKey* key = &claim.candidate.key->key;
    if (&key->algorithm() != &algorithm || !jobs_[i].item->undecided()) {
      continue;
    }
    members.push_back(i);
    key_index.push_back(
        static_cast<std::uint32_t>(std::ranges::find(sources, key) - sources.begin()));
    if (key_index.back() == sources.size()) {
      sources.push_back(key);
      table.push_back(*key);
    }
    digests_.resize(digests_.size() + width);
    jobs_[i].hasher.finish(std::span(digests_).last(width));
    formats::append(signatures_, claim.signature);
    offsets.push_back(signatures_.size());
  }
  if (members.empty()) {
    return;
  }
  key_index.resize(table.size() == 1 ? 0 : key_index.size());
  std::vector<Result> results(members.size());
  verify_batch(runner_, algorithm,
               {.keys = {.table = table, .index = key_index},
                .messages = Rows::fixed(digests_, width),
                .signatures = Rows::ragged(signatures_, offsets),
                .digests = true},
               results);
  for (std::size_t i = 0; i < members.size(); ++i) {
    Claim& claim = claims_[members[i]];
    claim.status = results[i].status;
    if (Item& item = *jobs_[members[i]].item;
        claim.status == Status::ok && !claim.other_content && item.undecided()) {
      item.pass();
      item.signer = claim.candidate.key;
    }
  }
}

}  // namespace latcrypt::workflows
