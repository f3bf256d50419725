#include "workflows/files/verifier.h"

#include "formats/encoding/base64.h"

namespace latcrypt::workflows {
namespace {

using formats::found_wanted;

std::string describe(Prehash prehash) {
  return prehash == Prehash::none ? "no pre-hash"
                                  : "the pre-hash " + std::string(formats::prehash_name(prehash));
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

Verifier::Verifier(const Arguments& arguments, Inputs& inputs) {
  static_cast<void>(arguments.required(option::public_key));
  for (const std::string& path : arguments.values(option::public_key)) {
    keys_.push_back(load_verifying_key(path, inputs));
    mode_ = chosen_mode(arguments, keys_.back().key.algorithm());
  }
}

Candidate Verifier::match(const formats::SignedBy& signed_by, std::string_view name) const {
  std::string objection;
  for (const VerifyingKey& key : keys_) {
    if (key.fingerprint != signed_by.key) {
      continue;
    }
    if (&key.key.algorithm() != signed_by.algorithm) {
      objection = found_wanted(signed_by.algorithm->name, key.key.algorithm().name);
    } else if (!allows(mode_.prehash, signed_by.prehash)) {
      objection = found_wanted(describe(signed_by.prehash), describe(mode_.prehash));
    } else if (!allows(key.only_prehash, signed_by.prehash)) {
      objection = found_wanted(describe(signed_by.prehash), describe(key.only_prehash));
    } else {
      return {&key, {mode_.context, signed_by.prehash}};
    }
  }
  if (objection.empty()) {
    objection = "signed by another key, " + formats::to_hex(signed_by.key).substr(0, 16) + "...";
  }
  throw Failure::invalid(name, objection, "'latcrypt inspect' shows what a key or signature is");
}

std::vector<Candidate> Verifier::match(const formats::SignatureFile& file,
                                       std::string_view name) const {
  if (file.signed_by) {
    return {match(*file.signed_by, name)};
  }
  std::vector<Candidate> candidates;
  bool size_fits = false;
  for (const VerifyingKey& key : keys_) {
    const Prehash prehash = mode_.prehash != Prehash::none ? mode_.prehash : key.only_prehash;
    if (formats::signature_size_fits(key.key.algorithm(), file.signature.size())) {
      size_fits = true;
      if (allows(key.only_prehash, prehash)) {
        candidates.push_back({&key, {mode_.context, prehash}});
      }
    }
  }
  if (!size_fits) {
    const Algorithm& first = keys_[0].key.algorithm();
    throw Failure::invalid(name,
                           found_wanted(formats::counted(file.signature.size(), "byte"),
                                        "PEM, JSON or the " + usual_size(first) + " of a raw " +
                                            std::string(first.name) + " signature"));
  }
  if (candidates.empty()) {
    throw Failure::invalid(name, "the key is not for " + describe(mode_.prehash));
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
      item.fail(claims_[i].status == Status::invalid
                    ? Failure::invalid("", "the signature does not match")
                    : Failure("", "the signature could not be checked"));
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
