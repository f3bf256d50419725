#include "workflows/files/signer.h"

#include "workflows/keys/kind.h"

namespace latcrypt::workflows {

formats::SignedBy checked_signed_by(const Signer& signer) {
  const SigningKey& key = signer.key;
  require_signing_key(key.file, key.key.algorithm());
  if (key.only_prehash != Prehash::none && key.only_prehash != signer.mode.prehash) {
    throw Failure({.cause = cause::key_needs_prehash,
                   .file = key.file,
                   .wanted = std::string(formats::prehash_name(key.only_prehash))});
  }
  return {&key.key.algorithm(), formats::fingerprint(key.key.public_key()), signer.mode.prehash};
}

formats::Bytes sign_message(Engine& engine, const Signer& signer, ByteView message) {
  const SecretKey& key = signer.key.key;
  formats::Bytes signature(key.algorithm().signature_size);
  Result result;
  engine.sign(key.algorithm(),
              {.keys = {.table = {&key, 1}},
               .messages = Rows::one(message),
               .mode = signer.mode,
               .deterministic = signer.deterministic},
              signature, {&result, 1});
  if (result.status != Status::ok) {
    throw Failure({cause::not_signed});
  }
  signature.resize(result.size);
  return signature;
}

void FileSigner::sign(std::span<Item> items, const Opener& open) {
  const SecretKey& key = signer_.key.key;
  const Algorithm& algorithm = key.algorithm();
  std::vector<HashJob> jobs;
  for (Item& item : items) {
    if (item.undecided()) {
      jobs.push_back({&item, Hasher(key, signer_.mode)});
    }
  }
  hasher_.run(jobs, open);
  std::erase_if(jobs, [](const HashJob& job) { return !job.item->undecided(); });
  by_item_.assign(items.size(), {});
  if (jobs.empty()) {
    return;
  }

  const std::size_t width = algorithm.digest_size;
  digests_.resize(jobs.size() * width);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    jobs[i].hasher.finish(std::span(digests_).subspan(i * width, width));
  }
  signatures_.resize(jobs.size() * algorithm.signature_size);
  std::vector<Result> results(jobs.size());
  engine_.sign(algorithm,
               {.keys = {.table = {&key, 1}},
                .messages = Rows::fixed(digests_, width),
                .digests = true,
                .deterministic = signer_.deterministic},
               signatures_, results);

  const Rows rows = Rows::fixed(signatures_, algorithm.signature_size);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (results[i].status == Status::ok) {
      by_item_[static_cast<std::size_t>(jobs[i].item - items.data())] =
          rows[i].first(results[i].size);
    } else {
      jobs[i].item->fail(Failure({cause::not_signed}));
    }
  }
}

}  // namespace latcrypt::workflows
