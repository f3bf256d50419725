// NTRU's KEM (round 3, sections 1.11 and 1.12), and the entry point that each back end
// instantiates.
#pragma once

#include <cstdint>

#include "core/schemes/ntru/keys.h"

namespace latcrypt::ntru {

template <class P>
struct Operations : P, KeyOperations<P> {
  using Secret = PreparedSecret<P>;
  using Public = PreparedPublic<P>;
  static constexpr int capacity = P::capacity;

  struct alignas(32) Item {
    std::uint8_t key_and_c[rejection_key_size + P::packed_room];
    std::uint8_t random[whole_words(P::sample_size)];
    std::uint8_t r_and_m[whole_words(2 * P::trits_size)];
    std::uint8_t rejection[shared_secret_size];
    std::int32_t failed;  // a mask
  };

  template <class Key>
  using Work = KemWork<Key, Item, P::degree>;
  template <int InBytes>
  using Hash = HashRows<keccak::Sha3With256, InBytes, shared_secret_size>;

  // c = r h + Lift(m).
  struct Encrypt : Work<Public> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Polys<P, Team> polys{team};
      Item& item = this->items[index];
      Poly<P, Team> m;
      Poly<P, Team> r;
      Poly<P, Team> c;
      polys.sample_second(m, item.random);
      polys.pack_trits(item.r_and_m + P::trits_size, m);
      polys.lift(m);
      polys.sample_ternary(r, item.random);
      polys.pack_trits(item.r_and_m, r);
      load(team, c, this->keys[index].h);
      polys.template multiply<large<P>, small>(c, c, r);
      team.template each<capacity>([&](At i) { c[i] += m[i]; });
      polys.pack_mod_q(item.key_and_c, c);
      export_row(team, this->ciphertexts_out, index, item.key_and_c);
    }
  };

  // If m and r are in their ranges, they encrypt to c, so there is no need to try.
  struct Decrypt : Work<Secret> {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Polys<P, Team> polys{team};
      const Secret& key = this->keys[index];
      Item& item = this->items[index];
      std::uint8_t* packed = item.key_and_c + rejection_key_size;
      copy_bytes(team, item.key_and_c, key.rejection_key, rejection_key_size);
      import_row(team, packed, P::packed_room, this->ciphertexts, index, P::ciphertext_size);
      Poly<P, Team> c;
      Poly<P, Team> m;
      Poly<P, Team> factor;
      std::int32_t faults = polys.unpack_sum_zero(c, packed);
      load(team, factor, key.f);
      polys.template multiply<large<P>, small>(m, c, factor);
      polys.template reduce<3>(m);
      load(team, factor, key.f_inverse);
      polys.multiply_mod_3(m, m, factor);
      polys.pack_trits(item.r_and_m + P::trits_size, m);
      if constexpr (P::hps) {
        faults |= total<capacity>(team, [&](At i) { return m[i]; });
        faults |= total<capacity>(team, [&](At i) { return m[i] & 1; }) - P::weight;
      }
      polys.lift(m);
      team.template each<capacity>([&](At i) { c[i] -= m[i]; });
      load(team, factor, key.h_inverse);
      Poly<P, Team>& r = c;
      polys.template multiply<large<P> + small, large<P>>(r, c, factor);
      polys.template reduce<P::q>(r);
      team.template each<capacity>([&](At i) {
        const std::int32_t too_long = ct::reaches(r[i], 2);
        r[i] &= ~too_long;
        faults |= too_long;
      });
      polys.pack_trits(item.r_and_m, r);
      const std::int32_t failed = any_mask(team, faults);
      if (team.lane() == 0) {
        item.failed = failed;
      }
    }
  };

  struct Reject : Work<Secret> {
    LC_HD void operator()(std::uint32_t i) const {
      const Item& item = this->items[i];
      copy_bytes_if(Solo{}, item.failed, this->shared_secrets.row(i), item.rejection,
                    shared_secret_size);
    }
  };

  template <class Exec>
  static void encapsulate(Exec& x, const Task& task, const Work<Public>& work) {
    draw_random<P::sample_size>(x, task, work.column(work.items->random));
    x.teams(task.count, Encrypt{work});
    x.sponges(task.count,
              Hash<2 * P::trits_size>{work.column(work.items->r_and_m), work.shared_secrets});
  }

  template <class Exec>
  static void decapsulate(Exec& x, const Task& task, const Work<Secret>& work) {
    x.teams(task.count, Decrypt{work});
    x.sponges(task.count,
              Hash<2 * P::trits_size>{work.column(work.items->r_and_m), work.shared_secrets});
    x.sponges(task.count,
              Hash<rejection_key_size + P::ciphertext_size>{work.column(work.items->key_and_c),
                                                            work.column(work.items->rejection)});
    x.items(task.count, Reject{work});
  }
};

template <class Exec>
void run(Exec& x, int set, const Task& task) {
  run_kem_set<Operations<Hps2048509>, Operations<Hps2048677>, Operations<Hps4096821>,
              Operations<Hrss701>>(x, set, task);
}

}  // namespace latcrypt::ntru
