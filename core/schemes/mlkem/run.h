// Encapsulation and decapsulation (FIPS 203, Algorithms 14, 15, 17 and 18), and the entry point
// that each back end instantiates with its executor.
#pragma once

#include <cstdint>

#include "core/schemes/mlkem/keys.h"

namespace latcrypt::mlkem {

// Vector is NttVector, but for one test.
template <class P, template <class, class> class Vector = NttVector>
struct Operations : P, KeyOperations<P> {
  using Secret = PreparedSecret<P>;
  using Public = PreparedPublic<P>;
  static constexpr std::uint32_t noises = 2 * P::k + 1;

  struct alignas(32) Item {
    std::uint8_t m[seed_size];
    std::uint8_t r[seed_size];
    std::uint8_t noise[noises][P::noise_size];
    // Decapsulation only.
    std::uint8_t z_and_c[seed_size + P::ciphertext_size];
    std::uint8_t c_again[P::ciphertext_size];
    std::uint8_t k_bar[shared_secret_size];
  };

  template <class Key>
  using Work = KemWork<Key, Item>;

  // (K, r) = G(m || H(ek)).
  template <class Key>
  struct DeriveSecret : Work<Key> {
    static constexpr int rate = keccak::Sha3With512::rate;

    LC_HD auto input(std::uint32_t i) const {
      return sha3_of_pair(this->items[i].m, public_half(this->keys[i]).hash);
    }
    LC_HD Halves output(std::uint32_t i) const {
      return {this->shared_secrets.row(i), this->items[i].r};
    }
  };

  // A shorter output of the PRF is the start of a longer one.
  struct DrawNoise {
    static constexpr int rate = keccak::shake256_rate;
    Item* items;

    LC_HD Concatenation<seed_size, 0, 1> input(std::uint32_t i) const {
      return {items[i / noises].r, nullptr, i % noises};
    }
    LC_HD Squeeze<P::noise_size> output(std::uint32_t i) const {
      return {items[i / noises].noise[i % noises], 0};
    }
  };

  // Algorithm 14, from line 9.
  template <class Team>
  LC_HD static void encrypt(Team team, std::uint8_t* c, const Public& key, const Item& item) {
    Vector<P, Team> y;
    Poly<Team> noise;
    LC_DEVICE_UNROLL
    for (int j = 0; j < P::k; ++j) {
      sample_binomial<P::eta1>(team, noise, item.noise[j]);
      y.set(team, j, noise);
    }
    Poly<Team> sum;
    LC_ROLLED
    for (int row = 0; row <= P::k; ++row) {
      y.times(team, sum, key.rows[row]);
      sample_binomial<P::eta2>(team, noise, item.noise[P::k + row]);
      team.template each<n>([&](At i) { sum[i] += noise[i]; });
      if (row < P::k) {
        pack_compressed<P::du>(team, c + row * packed_size(P::du), sum);
      }
    }
    Poly<Team> mu;
    unpack_compressed<1>(team, mu, item.m);
    team.template each<n>([&](At i) { sum[i] += mu[i]; });
    pack_compressed<P::dv>(team, c + P::k * packed_size(P::du), sum);
  }

  struct Encrypt : Work<Public> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      encrypt(team, this->ciphertexts_out.row(i), this->keys[i], this->items[i]);
    }
  };

  // Algorithm 15.
  struct Decrypt : Work<Secret> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      Item& item = this->items[index];
      const Secret& key = this->keys[index];
      std::uint8_t* c = item.z_and_c + seed_size;
      copy_bytes(team, item.z_and_c, key.z, seed_size);
      import_row(team, c, P::ciphertext_size, this->ciphertexts, index, P::ciphertext_size);
      Vector<P, Team> u;
      Poly<Team> w;
      LC_DEVICE_UNROLL
      for (int j = 0; j < P::k; ++j) {
        unpack_compressed<P::du>(team, w, c + j * packed_size(P::du));
        u.set(team, j, w);
      }
      Poly<Team> product;
      u.times(team, product, key.s_hat);
      unpack_compressed<P::dv>(team, w, c + P::k * packed_size(P::du));
      team.template each<n>([&](At i) { w[i] -= product[i]; });
      pack_compressed<1>(team, item.m, w);
    }
  };

  // Algorithm 18, lines 8 to 11.
  struct Reencrypt : Work<Secret> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      Item& item = this->items[i];
      encrypt(team, item.c_again, this->keys[i].public_key, item);
      team.sync();
      copy_bytes_if(team,
                    bytes_differ(team, item.c_again, item.z_and_c + seed_size, P::ciphertext_size),
                    this->shared_secrets.row(i), item.k_bar, shared_secret_size);
    }
  };

  template <class Exec>
  static void encapsulate(Exec& x, const Task& task, const Work<Public>& work) {
    draw_random<seed_size>(x, task, work.column(work.items->m));
    x.sponges(task.count, DeriveSecret<Public>{work});
    x.sponges(task.count * noises, DrawNoise{work.items});
    x.teams(task.count, Encrypt{work});
  }

  template <class Exec>
  static void decapsulate(Exec& x, const Task& task, const Work<Secret>& work) {
    using J = HashRows<keccak::Shake256, seed_size + P::ciphertext_size, shared_secret_size>;
    x.teams(task.count, Decrypt{work});
    x.sponges(task.count, DeriveSecret<Secret>{work});
    x.sponges(task.count, J{work.column(work.items->z_and_c), work.column(work.items->k_bar)});
    x.sponges(task.count * noises, DrawNoise{work.items});
    x.teams(task.count, Reencrypt{work});
  }
};

template <class Exec>
void run(Exec& x, int set, const Task& task) {
  run_kem_set<Operations<MlKem512>, Operations<MlKem768>, Operations<MlKem1024>>(x, set, task);
}

}  // namespace latcrypt::mlkem
