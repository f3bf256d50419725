// The KEM that NTRU Prime builds on either core (round 3, sections 2.2 and 2.4), and the entry
// point that each back end instantiates. A ciphertext is the core's, and a hash that confirms its
// input.
#pragma once

#include <cstdint>

#include "core/schemes/ntruprime/keys.h"
#include "core/schemes/ntruprime/lpr.h"
#include "core/schemes/ntruprime/streamlined.h"

namespace latcrypt::ntruprime {

template <class Core>
struct Operations : KeyOperations<Core> {
  using Secret = typename KeyOperations<Core>::Secret;
  using Public = typename KeyOperations<Core>::Public;
  static constexpr int set = Core::set;
  static constexpr int ciphertext_size = Core::cipher_size + hash_size;

  struct alignas(32) Item {
    std::uint8_t random[whole_words(Core::input_draw)];
    std::uint8_t input[Core::input_room];
    std::uint8_t hashed_input[hash_size];
    // Each of these two starts with the input, which Streamlined NTRU Prime hashes first.
    std::uint8_t confirming[2 * hash_size];
    std::uint8_t session[whole_words(hash_size + ciphertext_size)];
    std::uint8_t confirmation[hash_size];
    std::uint8_t c_again[Core::cipher_size];
    std::int32_t differs;  // a mask

    [[nodiscard]] LC_HD std::uint8_t* c() { return session + hash_size; }

    LC_HD sha512::Job confirm(const Public& key) {
      copy_words(session, Core::hashes_inputs ? hashed_input : input, hash_size);
      copy_words(confirming, session, hash_size);
      copy_words(confirming + hash_size, key.hash, hash_size);
      return {confirmation, 2, confirming, sizeof confirming};
    }
  };

  template <class Key>
  using Work = KemWork<Key, Item, Core::degree>;

  struct Choose : Work<Public> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      Core::choose_input(team, this->items[i].input, this->items[i].random);
    }
  };

  struct Decrypt : Work<Secret> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      Item& item = this->items[i];
      import_row(team, item.c(), whole_words(ciphertext_size), this->ciphertexts, i,
                 ciphertext_size);
      Core::decrypt(team, item.input, this->keys[i].core, item.c());
    }
  };

  struct HashInput {
    Item* items;

    [[nodiscard]] LC_HD sha512::Job first(std::uint32_t i) const {
      return {items[i].hashed_input, Core::input_prefix, items[i].input, Core::input_size};
    }
  };

  struct Encrypt : Work<Public> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      Item& item = this->items[i];
      Core::encrypt(team, item.c(), this->keys[i].core, item.input, item.hashed_input);
      copy_bytes(team, this->ciphertexts_out.row(i), item.c(), Core::cipher_size);
    }
  };

  struct Reencrypt : Work<Secret> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      Item& item = this->items[i];
      Core::encrypt(team, item.c_again, this->keys[i].public_key.core, item.input,
                    item.hashed_input);
      const std::int32_t differs = bytes_differ(team, item.c_again, item.c(), Core::cipher_size);
      if (team.lane() == 0) {
        item.differs = differs;
      }
    }
  };

  struct Send : Work<Public> {
    [[nodiscard]] LC_HD sha512::Job first(std::uint32_t i) const {
      return this->items[i].confirm(this->keys[i]);
    }

    [[nodiscard]] LC_HD sha512::Job second(std::uint32_t i) const {
      Item& item = this->items[i];
      copy_bytes(Solo{}, item.c() + Core::cipher_size, item.confirmation, hash_size);
      copy_bytes(Solo{}, this->ciphertexts_out.row(i) + Core::cipher_size, item.confirmation,
                 hash_size);
      return {this->shared_secrets.row(i), 1, item.session, hash_size + ciphertext_size};
    }
  };

  struct Receive : Work<Secret> {
    [[nodiscard]] LC_HD sha512::Job first(std::uint32_t i) const {
      return this->items[i].confirm(this->keys[i].public_key);
    }

    [[nodiscard]] LC_HD sha512::Job second(std::uint32_t i) const {
      Item& item = this->items[i];
      const std::int32_t rejected =
          item.differs |
          bytes_differ(Solo{}, item.confirmation, item.c() + Core::cipher_size, hash_size);
      copy_bytes_if(Solo{}, rejected, item.session, this->keys[i].rejection, hash_size);
      return {this->shared_secrets.row(i), static_cast<std::uint8_t>(1 + rejected), item.session,
              hash_size + ciphertext_size};
    }
  };

  template <class Exec>
  static void encapsulate(Exec& x, const Task& task, const Work<Public>& work) {
    draw_random<Core::input_draw>(x, task, work.column(work.items->random));
    x.teams(task.count, Choose{work});
    sha512::run_stage(x, task.count, HashInput{work.items});
    x.teams(task.count, Encrypt{work});
    sha512::run_stage(x, task.count, Send{work});
  }

  template <class Exec>
  static void decapsulate(Exec& x, const Task& task, const Work<Secret>& work) {
    x.teams(task.count, Decrypt{work});
    sha512::run_stage(x, task.count, HashInput{work.items});
    x.teams(task.count, Reencrypt{work});
    sha512::run_stage(x, task.count, Receive{work});
  }
};

template <class Exec>
void run(Exec& x, int set, const Task& task) {
  run_kem_set<Operations<Sntrup653>, Operations<Sntrup761>, Operations<Sntrup857>,
              Operations<Ntrulpr653>, Operations<Ntrulpr761>, Operations<Ntrulpr857>>(x, set, task);
}

}  // namespace latcrypt::ntruprime
