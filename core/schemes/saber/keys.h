// Makes Saber's keys, and checks and expands encoded ones.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/ring/modulus.h"
#include "core/schemes/kem.h"
#include "core/schemes/saber/pke.h"

namespace latcrypt::saber {

template <class P>
struct KeyOperations {
  using Secret = PreparedSecret<P>;
  using Public = PreparedPublic<P>;
  static constexpr int seed_offset = P::public_key_offset + P::vector_size;

  struct alignas(32) KeyBytes {
    std::uint8_t sk[P::secret_key_size];  // of which a public key uses only its own part
    std::uint8_t matrix[P::matrix_size];
    std::uint8_t random[3][seed_size];  // for A, s and z
    std::uint8_t noise[P::noise_size];
    std::uint8_t b[P::vector_size];
  };

  static constexpr std::size_t secret_key_scratch = sizeof(KeyBytes);
  static constexpr std::size_t public_key_scratch = sizeof(KeyBytes);

  static std::size_t generate_scratch(std::uint32_t items) {
    return items * (sizeof(Secret) + sizeof(KeyBytes));
  }

  template <class Key>
  struct KeyWork {
    static constexpr int degree = ring::degree_for(n);
    KeyBytes* bytes;
    Key* keys;

    [[nodiscard]] static Output column(std::uint8_t* first) { return {first, sizeof(KeyBytes)}; }
  };

  template <class Key>
  struct Import : KeyWork<Key> {
    Column encoded;
    int offset;
    int size;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      const bool fits = import_row(team, this->bytes[i].sk + offset, size, encoded, i, size);
      if (team.lane() == 0) {
        this->keys[i].valid = fits;
      }
    }
  };

  template <int Bits, class Team>
  LC_HD static void decode(Team team, std::int16_t (*to)[n], const std::uint8_t* from) {
    LC_ROLLED
    for (int j = 0; j < P::l; ++j) {
      Poly<Team> poly;
      unpack<Bits>(team, poly, from + j * packed_size(Bits));
      save(team, to[j], poly);
    }
  }

  template <class Team>
  LC_HD static void decode_matrix(Team team, Public& key, const KeyBytes& bytes) {
    LC_ROLLED
    for (int row = 0; row < P::l; ++row) {
      decode<q_bits>(team, key.rows[row], bytes.matrix + row * P::l * packed_size(q_bits));
    }
  }

  struct DecodePublic : KeyWork<Public> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      decode_matrix(team, this->keys[i], this->bytes[i]);
      decode<p_bits>(team, this->keys[i].rows[P::l], this->bytes[i].sk + P::public_key_offset);
    }
  };

  // s must be short, and give this public key.
  struct DecodeSecret : KeyWork<Secret> {
    KeyOutputs outputs;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      Secret& key = this->keys[index];
      KeyBytes& own = this->bytes[index];
      const std::uint8_t* pk = own.sk + P::public_key_offset;
      decode_matrix(team, key.public_key, own);
      decode<p_bits>(team, key.public_key.rows[P::l], pk);
      std::int32_t fault = 0;
      LC_ROLLED
      for (int j = 0; j < P::l; ++j) {
        Poly<Team> s;
        unpack<q_bits>(team, s, own.sk + j * packed_size(q_bits));
        team.template each<n>([&](At i) {
          const std::int32_t value = ring::centered<1 << q_bits>(s[i]);
          const std::int32_t too_long = ct::reaches(value, P::eta + 1);
          s[i] = value & ~too_long;
          fault |= too_long;
        });
        save(team, key.s[j], s);
      }
      derive_public(team, own.b, key);
      team.sync();
      fault |= bytes_differ(team, own.b, pk, P::vector_size);
      fault |= bytes_differ(team, key.public_key.hash, own.sk + P::hash_offset, seed_size);
      refuse_key(team, key, fault);
      copy_bytes(team, key.z, own.sk + P::z_offset, seed_size);
      outputs.write(team, index, pk, own.sk);
    }
  };

  struct Derive : KeyWork<Secret> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      Secret& key = this->keys[index];
      KeyBytes& own = this->bytes[index];
      decode_matrix(team, key.public_key, own);
      sample_secret<P>(team, key.s, own.noise);
      derive_public(team, own.sk + P::public_key_offset, key);
      LC_ROLLED
      for (int j = 0; j < P::l; ++j) {
        Poly<Team> s;
        team.template each<n>([&](At i) { s[i] = key.s[j][i.index] & ((1 << q_bits) - 1); });
        pack<q_bits>(team, own.sk + j * packed_size(q_bits), s);
      }
      copy_bytes(team, own.sk + P::z_offset, own.random[2], seed_size);
    }
  };

  struct Export : KeyWork<Secret> {
    KeyOutputs outputs;
    Result* results;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      outputs.write(team, i, this->bytes[i].sk + P::public_key_offset, this->bytes[i].sk);
      if (team.lane() == 0) {
        results[i].status = Status::ok;
      }
    }
  };

  template <int Bytes>
  using Expand = HashRows<keccak::Shake128, seed_size, Bytes>;
  using HashKey = HashRows<keccak::Sha3With256, P::public_key_size, seed_size>;

  template <class Exec>
  static void generate(Exec& x, const Task& task) {
    const std::uint32_t count = task.count;
    auto* bytes = x.template scratch<KeyBytes>(count);
    const KeyWork<Secret> work{bytes, x.template scratch<Secret>(count)};
    const auto column = work.column;
    draw_random<3 * seed_size>(x, task, column(bytes->random[0]));
    x.sponges(count, Expand<seed_size>{column(bytes->random[0]), column(bytes->sk + seed_offset)});
    x.sponges(count,
              Expand<P::matrix_size>{column(bytes->sk + seed_offset), column(bytes->matrix)});
    x.sponges(count, Expand<P::noise_size>{column(bytes->random[1]), column(bytes->noise)});
    x.teams(count, Derive{work});
    x.sponges(count, HashKey{column(bytes->sk + P::public_key_offset),
                             column(bytes->sk + P::hash_offset)});
    x.teams(count, Export{work, KeyOutputs(task), task.results});
  }

  // The stages that keys of both kinds start with.
  template <class Exec, class Key>
  static KeyWork<Key> import_keys(Exec& x, const Task& task, Key* keys, int offset, int size) {
    const std::uint32_t count = task.key_count;
    auto* bytes = x.template scratch<KeyBytes>(count);
    const KeyWork<Key> work{bytes, keys};
    x.teams(count, Import<Key>{work, task.encoded_keys, offset, size});
    x.sponges(count, Expand<P::matrix_size>{work.column(bytes->sk + seed_offset),
                                            work.column(bytes->matrix)});
    x.sponges(count, HashKey{work.column(bytes->sk + P::public_key_offset),
                             {public_half(*keys).hash, sizeof(Key)}});
    return work;
  }

  template <class Exec>
  static void expand_secret(Exec& x, const Task& task, Secret* keys) {
    x.teams(task.key_count,
            DecodeSecret{import_keys(x, task, keys, 0, P::secret_key_size), KeyOutputs(task)});
  }

  template <class Exec>
  static void expand_public(Exec& x, const Task& task, Public* keys) {
    x.teams(task.key_count,
            DecodePublic{import_keys(x, task, keys, P::public_key_offset, P::public_key_size)});
  }
};

}  // namespace latcrypt::saber
