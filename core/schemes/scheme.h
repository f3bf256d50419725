// What the batch engine knows of a parameter set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/ring/quotient.h"
#include "core/schemes/arena.h"
#include "core/schemes/task.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt {

class Sponge;

using HostRunner = void (*)(Arena& arena, int set, const Task& task);

// Makes a HostRunner of a family's entry point.
template <class Exec, void (*Run)(Exec&, int, const Task&)>
void run_with(Arena& arena, int set, const Task& task) {
  Exec x(arena);
  Run(x, set, task);
}

// Rough microseconds on one core. They size chunks and decide when a GPU is worth starting.
struct Costs {
  double generate;
  double expand_key;
  double with_secret_key;  // to sign, decapsulate or decrypt
  double with_public_key;  // to verify, encapsulate or encrypt
};

// How the host reduces a long message to the digest that a task takes.
struct DigestRules {
  // The part of a public key that digests depend on. Throws Error if the key is malformed.
  std::vector<std::uint8_t> (*bind_key)(ByteView public_key);
  // Absorbs what comes before the message.
  void (*start)(Sponge& sponge, ByteView binding, const Mode& mode, ByteView nonce);
  void (*finish)(Sponge& sponge, ByteView nonce, std::span<std::uint8_t> digest);

  // Some schemes hash a nonce, which their signatures carry.
  std::size_t nonce_size = 0;
  std::size_t nonce_offset = 0;
  // The one that a signing task would choose for an item.
  void (*item_nonce)(const Task& task, std::uint32_t item, ByteView binding,
                     std::span<std::uint8_t> nonce) = nullptr;

  bool squeezes = false;  // `finish` does nothing else to the sponge

  // In place of `start` and `finish`, a composite has the hash of its messages, and this to make a
  // digest of the context and that hash.
  Prehash own_hash = Prehash::none;
  void (*join)(ByteView context, ByteView hash, std::span<std::uint8_t> digest) = nullptr;
};

// The sizes of the requests that NIST's generator of known answers gets. A task's `random` column
// holds their bytes in order.
struct Draws {
  using Sizes = std::array<std::size_t, 3>;  // ends at the first 0

  Sizes generating;
  Sizes operating;  // while signing, encapsulating or encrypting
  // A request of this size is for 32-bit words, which some files ask for one by one. Where key
  // generation fails, its first request is made again.
  std::size_t of_words = 0;

  static constexpr std::size_t total(const Sizes& sizes) { return sizes[0] + sizes[1] + sizes[2]; }
};

// An encryption scheme's bare trapdoor, for benchmarks. Any bytes are a row to encrypt, and
// decryption gives back its first `message_size`.
struct Unpadded {
  std::size_t message_size = 0;
  std::size_t row_size = 0;
};

// Where a set multiplies.
struct SchemeRing {
  ring::Quotient quotient;
  std::int32_t q;
};

struct Scheme;
using TaskRunner = std::function<void(const Scheme&, const Task&)>;

struct Scheme {
  Algorithm algorithm;
  std::string_view family;  // as in core/families.cmake. It finds the other back ends
  int set;                  // tells the family's entry point which parameters to use
  SchemeRing ring;
  std::size_t prepared_secret_size;
  std::size_t prepared_public_size;
  Costs costs;
  Draws draws;
  // Whether its specification derives keys from a seed. If not, tests name a key by that
  // generator's.
  bool has_standard_seed;

  // For a task that expands `encoded_keys` keys itself, on an executor of this width.
  std::size_t (*scratch_size)(Op op, std::uint32_t items, std::uint32_t encoded_keys,
                              std::uint32_t width);
  HostRunner portable;

  DigestRules digest{};  // of a signature scheme
  Unpadded unpadded{};
  // A hybrid has no back ends of its own. It runs on the host, and hands its lattice half on.
  void (*hybrid)(int set, const Task& task, const TaskRunner& run) = nullptr;
  // Fewer items waste the CPU's lanes. Eight fill the widest Keccak.
  std::uint32_t smallest_cpu_chunk = 8;
};

}  // namespace latcrypt
