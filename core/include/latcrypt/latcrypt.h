// The public interface of liblatcrypt: algorithms, keys and batch operations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace latcrypt {

namespace detail {
struct Access;
struct HashState;
class Dispatcher;
class KeyData;
}  // namespace detail

using ByteView = std::span<const std::uint8_t>;

/// An unusable key or a malformed request. A bad item in a batch is a Status instead.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The GPU is missing or has failed.
class DeviceError : public Error {
 public:
  using Error::Error;
};

std::string_view version();

// ---- Algorithms ----

/// One parameter set. The library owns every instance, so addresses identify them. Sizes that do
/// not apply to its kind are 0.
struct Algorithm {
  std::string_view name;    ///< "ml-dsa-65"
  std::string_view kind;    ///< "signature", "kem" or "encryption"
  std::string_view status;  ///< "standard", "candidate", "research", "weak" or "insecure"
  std::size_t seed_size;    ///< of the seed that determines a key pair
  std::size_t public_key_size;
  std::size_t secret_key_size;    ///< as generated and stored: the seed, where the standard has one
  std::size_t expanded_key_size;  ///< of the scheme's full secret-key encoding
  std::size_t signature_size;     ///< at most
  std::size_t digest_size;        ///< of what Hasher::finish returns
  bool has_signing_modes;         ///< takes a context, pre-hashing and deterministic signing
  std::size_t ciphertext_size;
  std::size_t shared_secret_size;
  std::size_t message_size = 0;  ///< the most that one encryption takes
  /// ML-DSA beside a classical algorithm. It takes a context and no other mode. It has no seed, and
  /// the sizes of its keys are the most: zeros fill the row of a shorter secret key.
  bool is_composite = false;
};

std::span<const Algorithm* const> algorithms();

/// Ignores case, '-' and '_'. Null for an unknown name.
const Algorithm* find_algorithm(std::string_view name);

// ---- Keys ----
// A key is checked when it is made and expanded once. Copies share that state, across threads too.

class PublicKey {
 public:
  /// From the scheme's raw encoding. Throws Error if that is malformed.
  PublicKey(const Algorithm& algorithm, ByteView encoded);

  [[nodiscard]] const Algorithm& algorithm() const;
  [[nodiscard]] ByteView bytes() const;

 private:
  friend struct detail::Access;
  std::shared_ptr<const detail::KeyData> data_;
};

/// Its memory is wiped when the last copy goes.
class SecretKey {
 public:
  /// From the stored or the expanded encoding. Throws Error if that is malformed or inconsistent.
  SecretKey(const Algorithm& algorithm, ByteView encoded);

  /// The key that `seed`, of Algorithm::seed_size bytes, determines.
  static SecretKey from_seed(const Algorithm& algorithm, ByteView seed);

  [[nodiscard]] const Algorithm& algorithm() const;
  [[nodiscard]] ByteView bytes() const;  ///< the encoding it was made from
  [[nodiscard]] ByteView expanded() const;
  [[nodiscard]] const PublicKey& public_key() const;

 private:
  friend struct detail::Access;
  std::shared_ptr<const detail::KeyData> data_;
};

// ---- Messages ----

/// The hash functions of HashML-DSA (FIPS 204, section 5.4).
enum class Prehash : std::uint8_t {
  none,
  sha224,
  sha256,
  sha384,
  sha512,
  sha512_224,
  sha512_256,
  sha3_224,
  sha3_256,
  sha3_384,
  sha3_512,
  shake128,
  shake256,
};

/// How a message is bound to its signature. Signer and verifier must agree on it.
struct Mode {
  ByteView context{};  ///< at most 255 bytes
  Prehash prehash = Prehash::none;
};

/// Reduces a message of any length, in one pass and constant memory, to the digest that a batch
/// takes in its place. For ML-DSA that is mu. The result is an ordinary signature.
class Hasher {
 public:
  explicit Hasher(const SecretKey& signer, const Mode& mode = {});
  /// Some schemes hash part of the signature first. A malformed one fails later, in the batch.
  Hasher(const PublicKey& verifier, ByteView signature, const Mode& mode = {});
  Hasher(Hasher&& other) noexcept;
  Hasher& operator=(Hasher&& other) noexcept;
  ~Hasher();

  void update(ByteView bytes);
  /// Gives pieces[i] to hashers[i], which must be distinct, several at once in SIMD lanes.
  static void update(std::span<Hasher* const> hashers, std::span<const ByteView> pieces);
  /// Writes Algorithm::digest_size bytes and ends the hasher's use.
  void finish(std::span<std::uint8_t> digest);

 private:
  std::unique_ptr<detail::HashState> state_;
};

// ---- Batches ----

/// A column of byte strings in the caller's memory.
class Rows {
 public:
  Rows() = default;
  static Rows one(ByteView row);
  static Rows fixed(ByteView bytes, std::size_t width);
  /// Row i is bytes[offsets[i], offsets[i + 1]).
  static Rows ragged(ByteView bytes, std::span<const std::uint64_t> offsets);

  [[nodiscard]] std::size_t size() const { return size_; }
  ByteView operator[](std::size_t i) const {
    return offsets_ == nullptr ? ByteView(data_ + i * width_, width_)
                               : ByteView(data_ + offsets_[i], offsets_[i + 1] - offsets_[i]);
  }

 private:
  friend struct detail::Access;
  const std::uint8_t* data_ = nullptr;
  const std::uint64_t* offsets_ = nullptr;
  std::size_t width_ = 0;
  std::size_t size_ = 0;
};

/// The keys of a batch: either `table`, or `one_time`.
template <class Key>
struct Keys {
  std::span<const Key> table{};
  std::span<const std::uint32_t> index{};  ///< each item's row of `table`; empty for a single key
  Rows one_time{};  ///< an encoded key per item, checked and expanded inside the batch
};

struct SignBatch {
  Keys<SecretKey> keys{};
  Rows messages{};
  Mode mode{};
  bool digests = false;        ///< `messages` come from Hasher, which has applied the mode
  bool deterministic = false;  ///< rather than hedged with fresh randomness
};

struct VerifyBatch {
  Keys<PublicKey> keys{};
  Rows messages{};
  Rows signatures{};  ///< a wrong length fails that item alone
  Mode mode{};
  bool digests = false;
};

enum class Status : std::uint8_t {
  failed,   ///< the work was not done
  ok,       ///< done, or verified as good
  invalid,  ///< the signature or the ciphertext is malformed or does not match
  bad_key,  ///< the item's one-time key is malformed or inconsistent
};

struct Result {
  Status status = Status::failed;
  std::uint32_t size = 0;  ///< of the signature or the message written
};

enum class Device : std::uint8_t {
  automatic,  ///< the CPU, joined by the GPU once there is enough work
  cpu,
  gpu,  ///< never falls back
};

struct EngineOptions {
  Device device = Device::automatic;
  unsigned threads = 0;  ///< that one call may use, the caller's included; 0 for every usable core
  /// Told once, on any thread, of each fall-back: to the CPU, fewer threads or unpinned memory.
  std::function<void(const std::string&)> warn{};
};

/// Runs batches in bounded memory. Item i's result depends on item i alone, never on the device or
/// the threads. Calls may come from several threads at once. A row of output is zero unless its
/// status is ok. If a call throws, no item is reported ok. For fork, see docs/library.md.
class Engine {
 public:
  /// With Device::gpu, throws DeviceError if no GPU is usable.
  explicit Engine(const EngineOptions& options = {});
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  /// A fresh key pair per result, in rows of public_key_size and secret_key_size bytes.
  void generate(const Algorithm& algorithm, std::span<std::uint8_t> public_keys,
                std::span<std::uint8_t> secret_keys, std::span<Result> results);
  /// A signature per message, in rows of signature_size bytes.
  void sign(const Algorithm& algorithm, const SignBatch& batch, std::span<std::uint8_t> signatures,
            std::span<Result> results);
  void verify(const Algorithm& algorithm, const VerifyBatch& batch, std::span<Result> results);
  /// A fresh shared secret per result, in rows of ciphertext_size and shared_secret_size bytes.
  void encapsulate(const Algorithm& algorithm, const Keys<PublicKey>& keys,
                   std::span<std::uint8_t> ciphertexts, std::span<std::uint8_t> shared_secrets,
                   std::span<Result> results);
  /// Rejection is implicit: an altered ciphertext is ok, and gives an unrelated secret.
  void decapsulate(const Algorithm& algorithm, const Keys<SecretKey>& keys, const Rows& ciphertexts,
                   std::span<std::uint8_t> shared_secrets, std::span<Result> results);
  /// A fresh ciphertext per message, in rows of ciphertext_size bytes. A message over message_size
  /// makes the call throw Error.
  void encrypt(const Algorithm& algorithm, const Keys<PublicKey>& keys, const Rows& messages,
               std::span<std::uint8_t> ciphertexts, std::span<Result> results);
  /// In rows of message_size bytes. Every ciphertext that does not decrypt is just `invalid`.
  void decrypt(const Algorithm& algorithm, const Keys<SecretKey>& keys, const Rows& ciphertexts,
               std::span<std::uint8_t> messages, std::span<Result> results);

  /// A hint that the coming batches add up to about this many items, so that Device::automatic need
  /// not wait to see them before it starts the GPU.
  void expect(std::uint64_t items);

  /// Zeroed memory for columns, wiped on release. The GPU, if running, reaches it without a copy.
  std::shared_ptr<std::uint8_t> allocate(std::size_t size);

  [[nodiscard]] unsigned threads() const;
  /// Which devices have done work so far: "cpu", "gpu" or "cpu+gpu".
  [[nodiscard]] std::string_view devices_used() const;

 private:
  friend struct detail::Access;
  std::unique_ptr<detail::Dispatcher> dispatcher_;
};

}  // namespace latcrypt
