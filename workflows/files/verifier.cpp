#include "workflows/files/verifier.h"

#include "formats/encoding/base64.h"
#include "workflows/keys/kind.h"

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
  if (file.signed_by) {
    return {match(verifier, *file.signed_by, name)};
  }
  std::vector<Candidate> candidates;
  const Mode& mode = verifier.mode;
  bool size_fits = false;
  for (const VerifyingKey& key : verifier.keys) {
    const Prehash prehash = mode.prehash != Prehash::none ? mode.prehash : key.only_prehash;
    if (formats::signature_size_fits(key.key.algorithm(), file.signature.size())) {
      size_fits = true;
      if (allows(key.only_prehash, prehash)) {
        candidates.push_back({&key, {mode.context, prehash}});
      }
    }
  }
  if (!size_fits) {
    const Algorithm& first = verifier.keys[0].key.algorithm();
    throw invalid({cause::signature_size, name, std::to_string(file.signature.size()),
                   usual_size(first), std::string(first.name)});
  }
  if (candidates.empty()) {
    throw invalid(
        {cause::key_not_for_prehash, name, std::string(formats::prehash_name(mode.prehash))});
  }
  return candidates;
}

bool verify_message(Engine& engine, const Candidate& candidate, ByteView message,
                    ByteView signature) {
  const PublicKey& key = candidate.key->key;
  Result result;
  engine.verify(key.algorithm(),
                {.keys = {.table = {&key, 1}},
                 .messages = Rows::one(message),
                 .signatures = Rows::one(signature),
                 .mode = candidate.mode},
                {&result, 1});
  return result.status == Status::ok;
}

void FileVerifier::add(Item& item, const Candidate& candidate, ByteView signature) {
  jobs_.push_back({&item, Hasher(candidate.key->key, signature, candidate.mode)});
  claims_.push_back({&candidate.key->key, signature});
}

void FileVerifier::verify(const Opener& open) {
  hasher_.run(jobs_, open);
  for (const Algorithm* algorithm : algorithms()) {
    verify_algorithm(*algorithm);
  }
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    if (Item& item = *jobs_[i].item; item.undecided()) {
      item.fail(claims_[i].status == Status::invalid ? invalid({cause::bad_signature})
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
    if (&claim.key->algorithm() != &algorithm || !jobs_[i].item->undecided()) {
      continue;
    }
    members.push_back(i);
    key_index.push_back(
        static_cast<std::uint32_t>(std::ranges::find(sources, claim.key) - sources.begin()));
    if (key_index.back() == sources.size()) {
      sources.push_back(claim.key);
      table.push_back(*claim.key);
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
  engine_.verify(algorithm,
                 {.keys = {.table = table, .index = key_index},
                  .messages = Rows::fixed(digests_, width),
                  .signatures = Rows::ragged(signatures_, offsets),
                  .digests = true},
                 results);
  for (std::size_t i = 0; i < members.size(); ++i) {
    claims_[members[i]].status = results[i].status;
    if (results[i].status == Status::ok) {
      jobs_[members[i]].item->pass();
    }
  }
}

}  // namespace latcrypt::workflows
