#include "workflows/files/signer.h"

namespace latcrypt::workflows {

Signer::Signer(const Arguments& arguments, Inputs& inputs)
    : key(load_signing_key(arguments, inputs)),
      mode(chosen_mode(arguments, key.key.algorithm())),
      deterministic(arguments.has(option::deterministic)),
      signed_by{&key.key.algorithm(), formats::fingerprint(key.key.public_key()), mode.prehash} {
  if (deterministic && !key.key.algorithm().has_signing_modes) {
    throw arguments.usage_error(std::string(key.key.algorithm().name) + " has no --deterministic");
  }
  if (key.only_prehash != Prehash::none && key.only_prehash != mode.prehash) {
    const std::string name(formats::prehash_name(key.only_prehash));
    throw Failure(arguments.required(option::key), "this key signs only " + name + " pre-hashes",
                  "add --prehash " + name);
  }
}

formats::Bytes Signer::sign(Engine& engine, ByteView message) const {
  formats::Bytes signature(key.key.algorithm().signature_size);
  Result result;
  engine.sign(key.key.algorithm(),
              {.keys = {.table = {&key.key, 1}},
               .messages = Rows::one(message),
               .mode = mode,
               .deterministic = deterministic},
              signature, {&result, 1});
  if (result.status != Status::ok) {
    throw Failure("", "signing failed");
  }
  signature.resize(result.size);
  return signature;
}

void FileSigner::sign(std::span<Item> items, const Opener& open) {
  const SecretKey& key = signer_.key.key;
  const Algorithm& algorithm = key.algorithm();
  std::vector<HashJob> jobs;
  for (Item& item : items) {
    if (item.undecided() && item.type != FileType::link) {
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
      jobs[i].item->fail(Failure("", "signing failed"));
    }
  }
}

}  // namespace latcrypt::workflows
