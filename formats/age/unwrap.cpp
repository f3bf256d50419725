#include "formats/age/unwrap.h"

#include <map>

#include "formats/age/kem.h"
#include "formats/encoding/text.h"

namespace latcrypt::formats::age {
namespace {

FileKey authenticated(const Header& header, const FileKey& file_key) {
  if (!header.is_authentic(file_key)) {
    throw damaged("MAC", "a header that does not match it", "the one that was written");
  }
  return file_key;
}

}  // namespace

bool needs_passphrase(const Header& header) {
  if (std::ranges::count(header.stanzas, scrypt_type, &Stanza::type) == 0) {
    return false;
  }
  if (header.stanzas.size() != 1) {
    throw damaged("header", "an scrypt stanza among others", "it alone");
  }
  read_scrypt_arguments(header.stanzas[0]);
  return true;
}

FileKey unwrap_with_passphrase(const Header& header, ByteView passphrase) {
  const Stanza& stanza = header.stanzas.at(0);
  const auto [salt, log2_cost] = read_scrypt_arguments(stanza);
  const auto file_key = open_file_key(scrypt_key(passphrase, salt, log2_cost), stanza);
  if (!file_key) {
    throw FormatError("no match: the passphrase is wrong", "or else the file is altered");
  }
  return authenticated(header, *file_key);
}

void Unwrapping::run(Engine& engine, std::span<const Identity> identities,
                     std::span<Unwrapping* const> files) {
  for (const Identity& identity : identities) {
    if (const auto* key = std::get_if<SecretKey>(&identity)) {
      try_kem(engine, *key, files);
      continue;
    }
    for (Unwrapping* file : files) {
      file->try_x25519(std::get<X25519Identity>(identity));
    }
  }
}

FileKey Unwrapping::file_key() const {
  if (fault_) {
    std::rethrow_exception(fault_);
  }
  if (!file_key_) {
    throw FormatError("no match: the file is for other keys (" + describe_stanzas(*header_) + ")",
                      "give the secret key of one of its recipients with -k");
  }
  return authenticated(*header_, *file_key_);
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
  } catch (const FormatError&) {
    fault_ = std::current_exception();
    found.clear();
  }
  return found;
}

void Unwrapping::attempt(const Stanza& stanza, const std::optional<SealingKey>& sealing) {
  if (sealing) {
    file_key_ = open_file_key(*sealing, stanza);
  } else {
    fault_ = std::make_exception_ptr(damaged("header", "an X25519 share of low order", "another"));
  }
}

void Unwrapping::try_x25519(const X25519Identity& identity) {
  for (const auto& [stanza, share] : candidates(x25519_type, sizeof(X25519Point))) {
    if (undecided()) {
      attempt(*stanza, x25519_key(identity.scalar, share, share, identity.point));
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
      append(column, ciphertext);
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
      file->attempt(*stanza, status == Status::ok
                                 ? std::optional(kind.key(secrets[i], ciphertexts[i]))
                                 : std::nullopt);
    }
  }
}

std::string describe_stanzas(const Header& header) {
  constexpr std::size_t most_types = 20;
  constexpr std::size_t longest_type = 40;
  std::map<std::string_view, std::size_t> counts;
  for (const Stanza& stanza : header.stanzas) {
    ++counts[std::string_view(stanza.type).substr(0, longest_type)];
  }
  std::string text;
  std::size_t listed = 0;
  for (const auto& [type, count] : counts) {
    text.append(text.empty() ? "" : ", ");
    if (listed++ == most_types) {
      return text + "...";
    }
    text.append(count == 1 ? "" : std::to_string(count) + " ").append(printable(type));
  }
  return text;
}

}  // namespace latcrypt::formats::age
