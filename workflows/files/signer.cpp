#include "workflows/files/signer.h"

#include "formats/x509/certificate.h"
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

formats::cms::Writer cms_writer_for(const Signer& signer, const Certificates& certificates) {
  const PublicKey& key = signer.key.key.public_key();
  const std::string_view obstacle = !key.algorithm().name.starts_with("ml-dsa-")
                                        ? key.algorithm().name
                                    : !signer.mode.context.empty()         ? "a context"
                                    : signer.mode.prehash != Prehash::none ? "a pre-hash"
                                                                           : "";
  if (!obstacle.empty()) {
    throw Failure({.cause = cause::not_for_cms, .found = std::string(obstacle)});
  }
  const SecretBytes spki = formats::write_spki({{&key.algorithm()}, key.bytes()});
  for (const formats::Bytes& der : certificates.der) {
    if (formats::equal_vartime(formats::x509::read_certificate(der).key, spki)) {
      return {key.algorithm(), certificates.der, der};
    }
  }
  throw Failure({cause::other_certificate, certificates.file});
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
      if (cms_ != nullptr) {
        jobs.back().digest_content_by(formats::cms::Writer::hash);
      }
    }
  }
  hasher_.run(jobs, open);
  std::erase_if(jobs, [](const HashJob& job) { return !job.item->undecided(); });
  by_item_.assign(items.size(), {});
  if (jobs.empty()) {
    return;
  }

  const auto place_of = [&](const HashJob& job) {
    return static_cast<std::size_t>(job.item - items.data());
  };
  attributes_.resize(items.size());
  const std::size_t width = algorithm.digest_size;
  digests_.resize(jobs.size() * width);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (jobs[i].content) {
      jobs[i].hasher.update(attributes_[place_of(jobs[i])] =
                                cms_->attributes(jobs[i].content->finish()));
    }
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
      by_item_[place_of(jobs[i])] = rows[i].first(results[i].size);
    } else {
      jobs[i].item->fail(Failure({cause::not_signed}));
    }
  }
}

}  // namespace latcrypt::workflows
