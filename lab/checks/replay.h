// Operations with their randomness given, for checks that read as one case and run as batches.
//
// A check asks a Replay for one result after another. One that is not there yet ends the check for
// now. Then the open requests of all checks go to the engine together, and each check runs again
// from its start, and finds the results so far in the same order. So it must do the same each time.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "core/schemes/task.h"
#include "lab/checks/drbg.h"

namespace latcrypt {
struct Scheme;
}

namespace latcrypt::checks {

// Throws Error.
void require(bool holds, const char* otherwise);

struct KeyPair {
  Bytes public_key;
  Bytes stored_key;
  Bytes expanded_key;
};

struct Message {
  enum class Form : std::uint8_t {
    external,  // as a user gives it, with a context and perhaps pre-hashing
    internal,  // FIPS 204's M', which has those applied
    digest,
  };

  Form form = Form::external;
  Bytes bytes;
  Bytes context{};
  Prehash prehash = Prehash::none;
};

struct Encapsulation {
  Bytes ciphertext;
  Bytes shared_secret;
};

// One request, and then its result.
struct Step {
  struct Outputs {
    Status status = Status::failed;
    std::array<Bytes, 3> parts{};

    bool operator==(const Outputs&) const = default;
  };

  Op op;
  const Scheme* scheme;
  Bytes key{};
  Message message{};
  Bytes given{};  // a signature or a ciphertext
  Bytes random{};
  std::size_t digest_size = 0;  // of a hash

  Outputs made{};
  std::string fault{};
  bool key_is_refused = false;
};

// Each operation throws Error, with what went wrong, unless it succeeds. Keys go through both the
// prepared and the one-time path.
class Replay {
 public:
  // Nothing, if the scheme would draw again.
  std::optional<KeyPair> generate(const Algorithm& algorithm, ByteView random);

  // `random` is empty for deterministic signing.
  Bytes sign(const Algorithm& algorithm, ByteView secret_key, const Message& message,
             ByteView random);
  bool verify(const Algorithm& algorithm, ByteView public_key, const Message& message,
              ByteView signature);

  Encapsulation encapsulate(const Algorithm& algorithm, ByteView public_key, ByteView random);
  Bytes decapsulate(const Algorithm& algorithm, ByteView secret_key, ByteView ciphertext);
  // Whether a KEM's key passes its checks.
  bool is_accepted(const Algorithm& algorithm, ByteView key, bool secret);

  Bytes encrypt(const Algorithm& algorithm, ByteView public_key, ByteView message, ByteView random);
  // Nothing, if the ciphertext is refused.
  std::optional<Bytes> decrypt(const Algorithm& algorithm, ByteView secret_key,
                               ByteView ciphertext);

  // SHA-3 or SHAKE, with the number in its name, on the back end's own sponges.
  Bytes hash(bool shake, int bits, ByteView message, std::size_t digest_size);

  // For work on the host that is too slow to do on each run of the check.
  const std::array<Bytes, 3>& once(const std::function<std::array<Bytes, 3>()>& compute);

 private:
  friend std::vector<std::string> run_together(
      Engine& engine, std::span<const std::function<void(Replay&)>> checks);

  const Step& take(Step request);
  const Step::Outputs& outputs_of(Step request);

  std::deque<Step> steps_;
  std::size_t next_ = 0;
};

using Check = std::function<void(Replay&)>;

// With more, a GPU would get no prepared keys.
inline constexpr std::size_t checks_in_a_batch = 32;

// For each check, what it threw, or nothing if it passed. Throws DeviceError.
std::vector<std::string> run_together(Engine& engine, std::span<const Check> checks);
// Throws what it threw, as Error.
void run_alone(Engine& engine, const Check& check);

}  // namespace latcrypt::checks
