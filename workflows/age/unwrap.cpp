#include "workflows/age/unwrap.h"

#include "workflows/age/kem.h"

namespace latcrypt::workflows {

using namespace formats::age;
using formats::Bytes;

void Unwrapping::run(Engine& engine, std::span<const IdentityKey> identities,
                     std::span<Unwrapping* const> files) {
  for (const IdentityKey& identity : identities) {
    if (const auto* key = std::get_if<SecretKey>(&identity)) {
      try_kem(engine, *key, files);
      continue;
    }
    for (Unwrapping* file : files) {
      file->try_x25519(std::get<X25519Identity>(identity));
    }
  }
}

std::optional<FileKey> Unwrapping::file_key() const {
  if (fault_) {
    std::rethrow_exception(fault_);
  }
  return file_key_ ? std::optional(authenticated(*header_, *file_key_)) : std::nullopt;
}

std::vector<std::pair<const Stanza*, Bytes>> Unwrapping::candidates(std::string_view type,
                                                                    std::size_t size) {
  std::vector<std::pair<const Stanza*, Bytes>> found;
  try {
    for (const Stanza& stanza : header_->stanzas) {
      if (undecided() && stanza.type == type) {
        found.emplace_back(&stanza, read_share(stanza, size));
      }
    }
  } catch (const formats::FormatError&) {
    fault_ = std::current_exception();
    found.clear();
  }
  return found;
}

void Unwrapping::try_stanza(const Stanza& stanza, const std::optional<SealingKey>& sealing) {
  if (sealing) {
    file_key_ = open_file_key(*sealing, stanza);
  } else {
    fault_ = std::make_exception_ptr(low_order_share());
  }
}

void Unwrapping::try_x25519(const X25519Identity& identity) {
  for (const auto& [stanza, share] : candidates(x25519_type, sizeof(X25519Point))) {
    if (undecided()) {
      try_stanza(*stanza, x25519_key(identity.scalar, share, share, identity.point));
    }
  }
}

void Unwrapping::try_kem(Engine& engine, const SecretKey& key, std::span<Unwrapping* const> files) {
  const Algorithm& kem = key.algorithm();
  const KemStanza kind(kem.name, key.public_key().bytes());
  std::vector<std::pair<Unwrapping*, const Stanza*>> items;
  Bytes column;
  for (Unwrapping* file : files) {
    for (const auto& [stanza, ciphertext] : file->candidates(kind.type(), kem.ciphertext_size)) {
      items.emplace_back(file, stanza);
      formats::append(column, ciphertext);
    }
  }
  if (items.empty()) {
    return;
  }
  const Rows ciphertexts = Rows::fixed(column, kem.ciphertext_size);
  const SharedSecrets secrets = decapsulate(engine, key, ciphertexts);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto [file, stanza] = items[i];
    const Status status = secrets.results[i].status;
    if (status != Status::ok && status != Status::invalid) {
      throw Error("decapsulation failed");
    }
    if (file->undecided()) {
      file->try_stanza(*stanza, status == Status::ok
                                    ? std::optional(kind.key(secrets[i], ciphertexts[i]))
                                    : std::nullopt);
    }
  }
}

}  // namespace latcrypt::workflows
