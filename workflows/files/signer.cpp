#include "workflows/files/signer.h"

#include "formats/x509/certificate.h"
#include "workflows/keys/kind.h"
#include "workflows/via/remote.h"

latcrypt::VerifyingKey latcrypt::Signer::public_half() const {
  const auto* own = std::get_if<SigningKey>(&key);
  if (own == nullptr) {
    return std::get<ServiceKey>(key).public_half;
  }
  VerifyingKey half(own->key.public_key(), own->only_prehash);
  half.name = own->file;
  return half;
}

const latcrypt::Algorithm& latcrypt::Signer::algorithm() const {
  const auto* own = std::get_if<SigningKey>(&key);
  return own != nullptr ? own->key.algorithm()
                        : std::get<ServiceKey>(key).public_half.key.algorithm();
}

namespace latcrypt::workflows {

formats::SignedBy checked_signed_by(const Signer& signer) {
  const VerifyingKey key = signer.public_half();
  require_signing_key(key.name, key.key.algorithm());
  if (key.only_prehash != Prehash::none && key.only_prehash != signer.mode.prehash) {
    throw Failure({.cause = cause::key_needs_prehash,
                   .file = key.name,
                   .wanted = std::string(formats::prehash_name(key.only_prehash))});
  }
  return {&key.key.algorithm(), key.fingerprint, signer.mode.prehash};
}

formats::cms::Writer cms_writer_for(const Signer& signer, const Certificates& certificates) {
  const PublicKey key = signer.public_half().key;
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

formats::SignedBy checked_manifest_signer(Runner& runner, const Signer& signer) {
  const formats::SignedBy signed_by = checked_signed_by(signer);
  if (std::holds_alternative<ServiceKey>(signer.key)) {
    RemoteSigner(runner, signer).check_signs_manifests();
  }
  return signed_by;
}

formats::Bytes sign_message(Runner& runner, const Signer& signer, ByteView message) {
  if (std::holds_alternative<ServiceKey>(signer.key)) {
    return RemoteSigner(runner, signer).sign_one(message);
  }
  const SecretKey& key = std::get<SigningKey>(signer.key).key;
  formats::Bytes signature(key.algorithm().signature_size);
  Result result;
  runner.engine().sign(key.algorithm(),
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
  by_item_.assign(items.size(), {});
  attributes_.resize(items.size());
  if (std::holds_alternative<ServiceKey>(signer_.key)) {
    sign_in_service(items, open);
  } else {
    sign_here(items, open);
  }
}

// The service gets all that is to be signed, so that it can refuse a manifest's closing message.
void FileSigner::sign_in_service(std::span<Item> items, const Opener& open) {
  RemoteSigner remote(runner_, signer_);
  from_service_.resize(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const RemoteSigner::Answer answer{&items[i], &from_service_[i]};
    std::optional<formats::NamedHash> content;
    if (cms_ != nullptr) {
      content.emplace(formats::cms::Writer::hash).start();
    }
    hasher_.read_alone(items[i], open, [&](ByteView piece, bool first, bool last) {
      if (content) {
        content->update(piece);
      } else {
        remote.send(answer, piece, first, last);
      }
    });
    if (content && items[i].undecided()) {
      remote.send(answer, attributes_[i] = cms_->attributes(content->finish()), true, true);
    }
  }
  remote.finish();
  std::ranges::copy(from_service_, by_item_.begin());
}

void FileSigner::sign_here(std::span<Item> items, const Opener& open) {
  const SecretKey& key = std::get<SigningKey>(signer_.key).key;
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
  if (jobs.empty()) {
    return;
  }

  const auto place_of = [&](const HashJob& job) {
    return static_cast<std::size_t>(job.item - items.data());
  };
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
  runner_.engine().sign(algorithm,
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
