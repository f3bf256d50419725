#include "formats/age/stanza.h"

#include <sodium.h>

#include <charconv>
#include <condition_variable>
#include <mutex>

#include "formats/encoding/text.h"

namespace latcrypt::formats::age {
namespace {

constexpr std::size_t body_size = sizeof(FileKey) + Aead::tag_size;
constexpr std::uint32_t scrypt_r = 8;

// A share of the memory that scrypt may hold in all threads. A call that needs more runs alone.
class ScryptMemory {
 public:
  explicit ScryptMemory(std::uint64_t size) : size_(size) {
    std::unique_lock lock(mutex);
    freed.wait(lock, [&] { return held == 0 || held + size <= limits::scrypt_memory; });
    held += size;
  }
  ScryptMemory(const ScryptMemory&) = delete;
  ScryptMemory& operator=(const ScryptMemory&) = delete;
  ~ScryptMemory() {
    const std::lock_guard lock(mutex);
    held -= size_;
    freed.notify_all();
  }

 private:
  static inline std::mutex mutex;
  static inline std::condition_variable freed;
  static inline std::uint64_t held = 0;

  std::uint64_t size_;
};

FormatError bad_stanza(const Stanza& stanza, const std::string& wanted) {
  return damaged("header", "a malformed " + stanza.type + " stanza", wanted);
}

Bytes read_argument(const Stanza& stanza, std::string_view argument, std::size_t size) {
  auto bytes = from_base64_unpadded_vartime(argument);
  if (!bytes || bytes->size() != size) {
    throw bad_stanza(stanza, counted(size, "byte") + " in base64 after its type");
  }
  if (stanza.body.size() != body_size) {
    throw bad_stanza(stanza, "a body of " + counted(body_size, "byte"));
  }
  return std::move(*bytes);
}

Bytes joined(ByteView first, ByteView second) {
  auto bytes = copy_of<Bytes>(first);
  append(bytes, second);
  return bytes;
}

}  // namespace

KemStanza::KemStanza(std::string_view algorithm, ByteView public_key)
    : hybrid_(algorithm == hybrid_name),
      type_(std::string(hybrid_ ? "" : "latcrypt/").append(algorithm)),
      info_(std::string("latcrypt/v1/").append(algorithm)),
      public_key_hash_(sha256(public_key)) {}

SealingKey KemStanza::key(ByteView shared_secret, ByteView ciphertext) const {
  if (hybrid_) {
    static const HpkeSchedule schedule(bytes_of("age-encryption.org/mlkem768x25519"));
    return schedule.derive(shared_secret);
  }
  return {hkdf(shared_secret, joined(sha256(ciphertext), public_key_hash_), info_)};
}

std::optional<SealingKey> x25519_key(const Secret<32>& scalar, ByteView point, ByteView share,
                                     const X25519Point& recipient) {
  Secret<32> shared_secret{};
  if (crypto_scalarmult(shared_secret.data(), scalar.data(), point.data()) != 0) {
    return std::nullopt;
  }
  return SealingKey{hkdf(shared_secret, joined(share, recipient), "age-encryption.org/v1/X25519")};
}

SealingKey scrypt_key(ByteView passphrase, ByteView salt, unsigned log2_cost) {
  const Bytes labeled_salt = joined(bytes_of("age-encryption.org/v1/scrypt"), salt);
  const std::uint64_t cost = std::uint64_t{1} << log2_cost;
  const std::uint64_t size = cost * scrypt_r * 128;
  const ScryptMemory memory(size);
  SealingKey sealing{};
  // libsodium takes no null pointer, not even for an empty passphrase.
  const std::uint8_t* start = passphrase.empty() ? labeled_salt.data() : passphrase.data();
  if (crypto_pwhash_scryptsalsa208sha256_ll(start, passphrase.size(), labeled_salt.data(),
                                            labeled_salt.size(), cost, scrypt_r, 1,
                                            sealing.key.data(), sealing.key.size()) != 0) {
    throw LimitError("cannot get the " + std::to_string(size >> 20) + " MiB that scrypt needs",
                     "free some memory, or lower --threads");
  }
  return sealing;
}

Bytes seal_file_key(const SealingKey& sealing, const FileKey& file_key) {
  Bytes body(body_size);
  Aead(sealing.key).seal(sealing.nonce, file_key, body.data());
  return body;
}

std::optional<FileKey> open_file_key(const SealingKey& sealing, const Stanza& stanza) {
  FileKey file_key{};
  if (stanza.body.size() != body_size ||
      !Aead(sealing.key).open(sealing.nonce, stanza.body, file_key.data())) {
    return std::nullopt;
  }
  return file_key;
}

// A further argument brings a space, which is not base64.
Bytes read_share(const Stanza& stanza, std::size_t size) {
  return read_argument(stanza, stanza.arguments, size);
}

ScryptArguments read_scrypt_arguments(const Stanza& stanza) {
  const std::string_view words = stanza.arguments;
  const std::size_t space = words.find(' ');
  ScryptArguments arguments{read_argument(stanza, words.substr(0, space), scrypt_salt_size), 0};
  const std::string_view digits = words.substr(space == words.npos ? words.size() : space + 1);
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, arguments.log2_cost);
  // RFC 7914, section 2: N is less than 2^(16 r).
  if (error != std::errc() || stop != end || digits.starts_with('0') ||
      arguments.log2_cost >= 16 * scrypt_r) {
    throw bad_stanza(stanza, "a work factor in decimal after the salt");
  }
  if (arguments.log2_cost > limits::age_scrypt_log2_cost) {
    throw LimitError("the scrypt work factor " + std::string(digits) + " passes the limit of " +
                     std::to_string(limits::age_scrypt_log2_cost));
  }
  return arguments;
}

FormatError low_order_share() {
  return damaged("header", "an X25519 share of low order", "another");
}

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

std::optional<FileKey> open_with_passphrase(const Header& header, ByteView passphrase) {
  const Stanza& stanza = header.stanzas.at(0);
  const auto [salt, log2_cost] = read_scrypt_arguments(stanza);
  const auto file_key = open_file_key(scrypt_key(passphrase, salt, log2_cost), stanza);
  return file_key ? std::optional(authenticated(header, *file_key)) : std::nullopt;
}

}  // namespace latcrypt::formats::age
