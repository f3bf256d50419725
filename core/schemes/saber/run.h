// Saber's KEM (round 3, section 8.5), and the entry point that each back end instantiates.
#pragma once

#include <cstdint>

#include "core/schemes/saber/keys.h"

namespace latcrypt::saber {

template <class P>
struct Operations : P, KeyOperations<P> {
  using Secret = PreparedSecret<P>;
  using Public = PreparedPublic<P>;

  struct alignas(32) Item {
    std::uint8_t m[seed_size];
    std::uint8_t k_r[2 * seed_size];  // the hash of the ciphertext then takes the place of r
    std::uint8_t noise[P::noise_size];
    std::int8_t s[P::l][n];
    std::uint8_t c[P::ciphertext_size];
    std::uint8_t c_again[P::ciphertext_size];
  };

  template <class Key>
  using Work = KemWork<Key, Item, ring::degree_for(n)>;
  template <int InBytes>
  using Hash = HashRows<keccak::Sha3With256, InBytes, seed_size>;

  template <class Key>
  struct DeriveCoins : Work<Key> {
    static constexpr int rate = keccak::Sha3With512::rate;

    LC_HD auto input(std::uint32_t i) const {
      return sha3_of_pair(this->items[i].m, public_half(this->keys[i]).hash);
    }
    LC_HD Squeeze<2 * seed_size> output(std::uint32_t i) const { return {this->items[i].k_r, 0}; }
  };

  struct Encrypt : Work<Public> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      Item& item = this->items[i];
      sample_secret<P>(team, item.s, item.noise);
      encrypt(team, this->ciphertexts_out.row(i), this->keys[i], item.m, item.s);
    }
  };

  struct Decrypt : Work<Secret> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      Item& item = this->items[i];
      import_row(team, item.c, P::ciphertext_size, this->ciphertexts, i, P::ciphertext_size);
      decrypt(team, item.m, this->keys[i], item.c);
    }
  };

  struct Reencrypt : Work<Secret> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      Item& item = this->items[i];
      const Secret& key = this->keys[i];
      sample_secret<P>(team, item.s, item.noise);
      encrypt(team, item.c_again, key.public_key, item.m, item.s);
      team.sync();
      copy_bytes_if(team, bytes_differ(team, item.c, item.c_again, P::ciphertext_size), item.k_r,
                    key.z, seed_size);
    }
  };

  // From m to the shared secret.
  template <class Exec, class Key, class Encryption>
  static void finish(Exec& x, std::uint32_t count, const Work<Key>& work,
                     const Encryption& encryption, Output ciphertexts) {
    const Output r = work.column(work.items->k_r + seed_size);
    x.sponges(count, DeriveCoins<Key>{work});
    x.sponges(count, HashRows<keccak::Shake128, seed_size, P::noise_size>{
                         r, work.column(work.items->noise)});
    x.teams(count, encryption);
    x.sponges(count, Hash<P::ciphertext_size>{ciphertexts, r});
    x.sponges(count, Hash<2 * seed_size>{work.column(work.items->k_r), work.shared_secrets});
  }

  template <class Exec>
  static void encapsulate(Exec& x, const Task& task, const Work<Public>& work) {
    const Output m = work.column(work.items->m);
    draw_random<seed_size>(x, task, m);
    x.sponges(task.count, Hash<seed_size>{m, m});
    finish(x, task.count, work, Encrypt{work}, work.ciphertexts_out);
  }

  template <class Exec>
  static void decapsulate(Exec& x, const Task& task, const Work<Secret>& work) {
    x.teams(task.count, Decrypt{work});
    finish(x, task.count, work, Reencrypt{work}, work.column(work.items->c));
  }
};

template <class Exec>
void run(Exec& x, int set, const Task& task) {
  run_kem_set<Operations<LightSaber>, Operations<Saber>, Operations<FireSaber>>(x, set, task);
}

}  // namespace latcrypt::saber
