// The keys of either kind of NTRU Prime. A secret key is the core's, the public key, the rejection
// input rho, and the hash of the public key.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/primitives/sha512.h"
#include "core/schemes/kem.h"
#include "core/schemes/ntruprime/polys.h"
#include "core/schemes/rejection.h"

namespace latcrypt::ntruprime {

template <class Core>
struct KeyOperations {
  static constexpr int public_key_size = Core::public_size;
  static constexpr int rho_offset = Core::secret_size + public_key_size;
  static constexpr int hash_offset = rho_offset + Core::input_size;
  static constexpr int secret_key_size = hash_offset + hash_size;

  struct alignas(64) Public {
    typename Core::Public core;
    std::uint8_t hash[hash_size];
    bool valid;
  };

  struct Secret {
    Public public_key;
    typename Core::Secret core;
    std::uint8_t rejection[hash_size];  // rho, as the session key takes it
    bool valid;
  };

  struct alignas(8) PublicBytes {
    std::uint8_t pk[whole_words(public_key_size)];
  };

  struct KeyBytes : PublicBytes {
    std::uint8_t rho[whole_words(Core::input_size)];
    std::uint8_t sk[whole_words(secret_key_size)];
  };

  struct NewKeyBytes : KeyBytes {
    std::uint8_t random[whole_words(Core::random_size)];
    typename Core::Generating generating;
  };

  static constexpr std::size_t secret_key_scratch = sizeof(KeyBytes);
  static constexpr std::size_t public_key_scratch = sizeof(PublicBytes);

  static std::size_t generate_scratch(std::uint32_t items) {
    return items * (sizeof(Secret) + sizeof(NewKeyBytes)) +
           rejection_scratch(items, Core::most_attempts);
  }

  template <class Key, class Bytes>
  struct KeyWork {
    static constexpr int degree = Core::degree;
    Bytes* bytes;
    Key* keys;
  };

  template <class Key, class Bytes>
  struct HashKey : KeyWork<Key, Bytes> {
    [[nodiscard]] LC_HD sha512::Job first(std::uint32_t i) const {
      return {public_half(this->keys[i]).hash, 4, this->bytes[i].pk, public_key_size};
    }
  };

  struct ImportPublic : KeyWork<Public, PublicBytes> {
    Column encoded;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      const bool fits =
          import_row(team, this->bytes[i].pk, sizeof(PublicBytes), encoded, i, public_key_size);
      Core::decode_public(team, this->keys[i].core, this->bytes[i].pk);
      if (team.lane() == 0) {
        this->keys[i].valid = fits;
      }
    }
  };

  struct ImportSecret : KeyWork<Secret, KeyBytes> {
    Column encoded;
    KeyOutputs outputs;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      KeyBytes& own = this->bytes[i];
      Secret& key = this->keys[i];
      const bool fits = import_row(team, own.sk, sizeof own.sk, encoded, i, secret_key_size);
      if (team.lane() == 0) {
        key.valid = fits;
      }
      place(team, own.pk, sizeof own.pk, own.sk + Core::secret_size, public_key_size);
      ct::declassify_bytes(own.pk, public_key_size);  // the public key
      place(team, own.rho, sizeof own.rho, own.sk + rho_offset, Core::input_size);
      Core::decode_public(team, key.public_key.core, own.pk);
      refuse_key(team, key, Core::decode_secret(team, key.core, key.public_key.core, own.sk));
      outputs.write(team, i, own.pk, own.sk);
    }
  };

  struct HashKeyAndRho : HashKey<Secret, KeyBytes> {
    [[nodiscard]] LC_HD sha512::Job second(std::uint32_t i) const requires Core::hashes_inputs {
      return {this->keys[i].rejection, Core::input_prefix, this->bytes[i].rho, Core::input_size};
    }
  };

  struct CheckHash : KeyWork<Secret, KeyBytes> {
    LC_HD void operator()(std::uint32_t i) const {
      const KeyBytes& own = this->bytes[i];
      Secret& key = this->keys[i];
      refuse_key(Solo{}, key,
                 bytes_differ(Solo{}, key.public_key.hash, own.sk + hash_offset, hash_size));
      if constexpr (!Core::hashes_inputs) {
        copy_words(key.rejection, own.rho, hash_size);
      }
    }
  };

  struct Assemble : KeyWork<Secret, NewKeyBytes> {
    KeyOutputs outputs;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      NewKeyBytes& own = this->bytes[i];
      copy_bytes(team, own.sk + Core::secret_size, own.pk, public_key_size);
      copy_bytes(team, own.sk + rho_offset, own.random + Core::random_size - Core::input_size,
                 Core::input_size);
      copy_bytes(team, own.sk + hash_offset, this->keys[i].public_key.hash, hash_size);
      outputs.write(team, i, own.pk, own.sk);
    }
  };

  template <class Exec>
  static void generate(Exec& x, const Task& task) {
    const KeyWork<Secret, NewKeyBytes> work{x.template scratch<NewKeyBytes>(task.count),
                                            x.template scratch<Secret>(task.count)};
    draw_random<Core::random_size>(x, task, {work.bytes->random, sizeof(NewKeyBytes)});
    Core::generate(x, task, work);
    sha512::run_stage(x, task.count, HashKey<Secret, NewKeyBytes>{work});
    x.teams(task.count, Assemble{work, KeyOutputs(task)});
    x.items(task.count, ReportKey<Secret>{work.keys, task.results});
  }

  template <class Exec>
  static void expand_secret(Exec& x, const Task& task, Secret* keys) {
    const KeyWork<Secret, KeyBytes> work{x.template scratch<KeyBytes>(task.key_count), keys};
    x.teams(task.key_count, ImportSecret{work, task.encoded_keys, KeyOutputs(task)});
    sha512::run_stage(x, task.key_count, HashKeyAndRho{{work}});
    x.items(task.key_count, CheckHash{work});
  }

  template <class Exec>
  static void expand_public(Exec& x, const Task& task, Public* keys) {
    const KeyWork<Public, PublicBytes> work{x.template scratch<PublicBytes>(task.key_count), keys};
    x.teams(task.key_count, ImportPublic{work, task.encoded_keys});
    sha512::run_stage(x, task.key_count, HashKey<Public, PublicBytes>{work});
  }
};

}  // namespace latcrypt::ntruprime
