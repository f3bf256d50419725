#include "workflows/age/wrap.h"

#include <sodium.h>

#include <map>

#include "latcrypt/age.h"
#include "workflows/age/kem.h"
#include "workflows/io/failure.h"

namespace latcrypt::workflows {
namespace {

namespace age = formats::age;
using namespace age;
using formats::Bytes;

constexpr unsigned scrypt_log2_cost = 18;  // as age writes it: 256 MiB and about a second

// What is drawn for each file.
struct Draw {
  FileKey file_key;
  PayloadNonce nonce;
};

// In one system call.
std::vector<Draw> draw(std::size_t files) {
  std::vector<Draw> draws(files);
  SecretBytes random(files * sizeof(Draw));
  Secret<randombytes_SEEDBYTES> seed{};
  randombytes_buf(seed.data(), seed.size());
  randombytes_buf_deterministic(random.data(), random.size(), seed.data());
  const Rows rows = Rows::fixed(random, sizeof(Draw));
  for (std::size_t i = 0; i < files; ++i) {
    std::ranges::copy(rows[i].first(sizeof(FileKey)), draws[i].file_key.begin());
    std::ranges::copy(rows[i].last(sizeof(PayloadNonce)), draws[i].nonce.begin());
  }
  return draws;
}

NewFile new_file(std::span<const Stanza> stanzas, const Draw& drawn) {
  std::string start = parsing("", [&] { return write_header(stanzas, drawn.file_key); });
  start += formats::text_of(drawn.nonce);
  return {std::move(start), PayloadKey(drawn.file_key, drawn.nonce)};
}

Stanza x25519_stanza(const X25519Point& recipient, const FileKey& file_key) {
  Secret<32> random{};
  randombytes_buf(random.data(), random.size());
  const X25519Identity ephemeral(random);
  const auto sealing = x25519_key(ephemeral.scalar, recipient, ephemeral.point, recipient);
  if (!sealing) {
    throw Error("cannot encrypt to an X25519 point of low order");
  }
  return {std::string(x25519_type), to_base64_unpadded_vartime(ephemeral.point),
          seal_file_key(*sealing, file_key)};
}

// The recipients that share a KEM, and their places in the header.
struct KemGroup {
  std::vector<PublicKey> keys;
  std::vector<std::size_t> places;
};

void add_stanzas(Engine& engine, const KemGroup& group, std::span<const Draw> draws,
                 std::span<std::vector<Stanza>> headers) {
  const Algorithm& kem = group.keys[0].algorithm();
  std::vector<std::uint32_t> index;
  for (std::uint32_t key = 0; key < group.keys.size(); ++key) {
    index.insert(index.end(), draws.size(), key);
  }
  Bytes ciphertexts(index.size() * kem.ciphertext_size);
  const SharedSecrets secrets =
      encapsulate(engine, kem, {.table = group.keys, .index = index}, ciphertexts);

  std::size_t row = 0;
  for (std::size_t key = 0; key < group.keys.size(); ++key) {
    const KemStanza kind(kem.name, group.keys[key].bytes());
    for (std::size_t file = 0; file < draws.size(); ++file, ++row) {
      if (secrets.results[row].status != Status::ok) {
        throw Error("cannot encapsulate to a key for " + std::string(kem.name));
      }
      const ByteView ciphertext = Rows::fixed(ciphertexts, kem.ciphertext_size)[row];
      headers[file][group.places[key]] = {
          kind.type(), to_base64_unpadded_vartime(ciphertext),
          seal_file_key(kind.key(secrets[row], ciphertext), draws[file].file_key)};
    }
  }
}

}  // namespace

void check_recipients(std::span<const age::RecipientKey> recipients) {
  parsing("", [&] { check_stanza_count(recipients.size()); });
  const auto is_classic = [](const age::RecipientKey& recipient) {
    return std::holds_alternative<X25519Point>(recipient);
  };
  const auto is_research = [](const age::RecipientKey& recipient) {
    const auto* key = std::get_if<PublicKey>(&recipient);
    return key != nullptr && key->algorithm().kind == "encryption";
  };
  if (std::ranges::any_of(recipients, is_research) &&
      !std::ranges::all_of(recipients, is_research)) {
    throw Failure({cause::research_among_recipients});
  }
  if (std::ranges::any_of(recipients, is_classic) && !std::ranges::all_of(recipients, is_classic)) {
    throw Failure({.cause = cause::classic_among_recipients, .wanted = std::string(hybrid_name)});
  }
}

std::vector<NewFile> wrap(Engine& engine, std::span<const age::RecipientKey> recipients,
                          std::size_t files) {
  check_recipients(recipients);
  if (recipients.empty() || files == 0) {
    throw Error("encryption needs a recipient and a file");
  }
  const std::vector<Draw> draws = draw(files);
  std::vector<std::vector<Stanza>> headers(files, std::vector<Stanza>(recipients.size()));
  std::map<std::string_view, KemGroup> groups;
  for (std::size_t place = 0; place < recipients.size(); ++place) {
    if (const auto* key = std::get_if<PublicKey>(&recipients[place])) {
      KemGroup& group = groups[key->algorithm().name];
      group.keys.push_back(*key);
      group.places.push_back(place);
      continue;
    }
    for (std::size_t file = 0; file < files; ++file) {
      headers[file][place] =
          x25519_stanza(std::get<X25519Point>(recipients[place]), draws[file].file_key);
    }
  }
  for (const auto& [name, group] : groups) {
    add_stanzas(engine, group, draws, headers);
  }
  std::vector<NewFile> result;
  result.reserve(files);
  for (std::size_t file = 0; file < files; ++file) {
    result.push_back(new_file(headers[file], draws[file]));
  }
  return result;
}

NewFile wrap_with_passphrase(ByteView passphrase) {
  const Draw drawn = draw(1)[0];
  std::array<std::uint8_t, scrypt_salt_size> salt{};
  randombytes_buf(salt.data(), salt.size());
  const Stanza stanza{
      std::string(scrypt_type),
      to_base64_unpadded_vartime(salt) + " " + std::to_string(scrypt_log2_cost),
      seal_file_key(scrypt_key(passphrase, salt, scrypt_log2_cost), drawn.file_key)};
  return new_file({&stanza, 1}, drawn);
}

}  // namespace latcrypt::workflows
