// Makes NTRU's keys (round 3, sections 1.11.1 and 1.12.1), and checks and expands encoded ones.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/ring/binary.h"
#include "core/ring/inverse.h"
#include "core/schemes/kem.h"
#include "core/schemes/ntru/key_check.h"
#include "core/schemes/ntru/polys.h"

namespace latcrypt::ntru {

template <class P>
struct KeyOperations {
  using Secret = PreparedSecret<P>;
  using Public = PreparedPublic<P>;
  static constexpr int n = P::n;
  static constexpr int capacity = P::capacity;
  static constexpr int h_inverse_offset = 2 * P::trits_size;

  struct alignas(64) KeyBytes {
    std::int16_t unit[capacity];  // what is to be inverted modulo q: g f, or the inverse of h
    std::int8_t unit_mod_2[capacity];
    std::int8_t g[capacity];
    std::uint8_t packed[P::packed_room];
    std::uint8_t random[whole_words(P::sample_size + rejection_key_size)];
    std::uint8_t sk[P::secret_key_size];
  };

  static constexpr std::size_t secret_key_scratch = sizeof(KeyBytes);
  static constexpr std::size_t public_key_scratch = P::packed_room;

  static std::size_t generate_scratch(std::uint32_t items) {
    return items * (sizeof(Secret) + sizeof(KeyBytes));
  }

  struct KeyWork {
    static constexpr int degree = P::degree;
    KeyBytes* bytes;
    Secret* keys;

    template <class Team>
    LC_HD void set_unit(Team team, std::uint32_t index, Poly<P, Team>& unit) const {
      save(team, bytes[index].unit, unit);
      Polys<P, Team>{team}.template reduce<2>(unit);
      team.template each<capacity>([&](At i) { unit[i] &= 1; });
      save(team, bytes[index].unit_mod_2, unit);
    }

    // From the inverse modulo 2.
    template <class Team>
    LC_HD void finish_inverse(Team team, std::uint32_t index, Poly<P, Team>& inverse) const {
      load(team, inverse, bytes[index].unit_mod_2);
      Polys<P, Team>{team}.refine_inverse(inverse, bytes[index].unit);
    }
  };

  // Modulo Phi, which is irreducible: only 0 has no inverse.
  template <int Prime>
  struct Invert : KeyWork {
    LC_HD void operator()(std::uint32_t i) const {
      std::int8_t* poly = Prime == 2 ? this->bytes[i].unit_mod_2 : this->keys[i].f_inverse;
      refuse_key(Solo{}, this->keys[i],
                 ring::invert_sliced<Prime, n - 1>(poly, [](int) { return 1; }));
    }
  };

  // A chunk's f modulo 3, or its units modulo 2 or q. Units wait in places not yet in use.
  template <std::int32_t Modulus>
  struct InvertTogether : KeyWork {
    std::uint32_t count;

    [[nodiscard]] LC_HD auto* unit(std::uint32_t i) const {
      if constexpr (Modulus == P::q) {
        return this->keys[i].h_inverse;
      } else {
        return Modulus == 2 ? this->bytes[i].g : this->keys[i].f;
      }
    }

    [[nodiscard]] LC_HD auto* place(std::uint32_t i) const {
      if constexpr (Modulus == P::q) {
        return this->bytes[i].unit;
      } else {
        return Modulus == 2 ? this->bytes[i].unit_mod_2 : this->keys[i].f_inverse;
      }
    }

    template <class Team>
    LC_HD static void multiply(Team team, Poly<P, Team>& poly, const Poly<P, Team>& other) {
      const Polys<P, Team> polys{team};
      if constexpr (Modulus == P::q) {
        polys.template multiply<large<P>, large<P>>(poly, poly, other);
      } else if constexpr (Modulus == 2) {
        ring::multiply_mod_2<n>(team, poly, poly, other);
      } else {
        polys.multiply_mod_3(poly, poly, other);
      }
    }

    template <class Team>
    LC_HD static void scale(Team team, Poly<P, Team>& poly, const Poly<P, Team>& by) {
      multiply(team, poly, by);
    }

    template <class Team>
    LC_HD void invert_in_place(Team team, std::uint32_t i) const {
      if constexpr (Modulus == 3) {
        Invert<3>{*this}(i);
      } else {
        Poly<P, Team> poly;
        team.template each<capacity>([&](At k) { poly[k] = place(i)[k.index] & 1; });
        ring::invert_mod_2<n>(team, poly);
        if constexpr (Modulus == P::q) {
          Polys<P, Team>{team}.refine_inverse(poly, place(i));
        }
        save(team, place(i), poly);
      }
    }

    // One with no inverse would spoil the others, so it gives way to 1 and its key is refused.
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t /*chunk*/) const {
      for (std::uint32_t index = 0; index < count; ++index) {
        Poly<P, Team> poly;
        load(team, poly, place(index));
        const std::int32_t last = poly.slots[n - 1];  // 0 in f
        std::int32_t odd = 0;
        team.template each<n>([&](At i) { odd |= (poly[i] - last) & 1; });
        const std::int32_t singular = ~any_mask(team, odd);
        refuse_key(team, this->keys[index], singular);
        team.template each<capacity>([&](At i) { poly[i] &= ~singular; });
        poly.slots[0] -= singular;
        save(team, unit(index), poly);
      }
      ring::invert_together<capacity>(team, count, *this);
    }
  };

  // Modulo q, a larger team gets only as far as modulo 2, and calls finish_inverse.
  template <std::int32_t Modulus, class Exec>
  static void invert(Exec& x, std::uint32_t count, const KeyWork& work) {
    if constexpr (OneThread<Exec>) {
      x.teams(count != 0 ? 1 : 0, InvertTogether<Modulus>{work, count});
    } else {
      x.items(count, Invert<(Modulus == 3 ? 3 : 2)>{work});
    }
  }

  // g is kept times 3, and in HRSS times x - 1.
  struct Sample : KeyWork {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Polys<P, Team> polys{team};
      KeyBytes& own = this->bytes[index];
      Secret& key = this->keys[index];
      Poly<P, Team> f;
      Poly<P, Team> g;
      polys.sample_second(g, own.random);
      polys.sample_ternary(f, own.random);
      if constexpr (!P::hps) {
        polys.correlate(f);
        polys.correlate(g);
        polys.times_x_minus_1(g);
      }
      team.template each<capacity>([&](At i) { g[i] *= 3; });
      save(team, key.f, f);
      save(team, key.f_inverse, f);
      save(team, own.g, g);
      polys.pack_trits(own.sk, f);
      polys.template multiply<small, small>(g, g, f);
      this->set_unit(team, index, g);
      copy_bytes(team, own.sk + P::rejection_key_offset, own.random + P::sample_size,
                 rejection_key_size);
      if (team.lane() == 0) {
        key.valid = true;
      }
    }
  };

  // With v = 1 / (g f), the inverse of h is v f f, and h is v g g.
  struct Derive : KeyWork {
    KeyOutputs outputs;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Polys<P, Team> polys{team};
      KeyBytes& own = this->bytes[index];
      Poly<P, Team> v;
      Poly<P, Team> product;
      load(team, product, this->keys[index].f_inverse);
      polys.pack_trits(own.sk + P::trits_size, product);
      if constexpr (Team::size == 1) {
        load(team, v, own.unit);
      } else {
        this->finish_inverse(team, index, v);
      }
      LC_ROLLED
      for (int is_h = 0; is_h < 2; ++is_h) {
        load(team, product, is_h != 0 ? own.g : this->keys[index].f);
        polys.template multiply<small, small>(product, product, product);
        polys.template multiply<large<P>, large<P>>(product, v, product);
        if (is_h == 0) {
          polys.template reduce<P::q>(product);
        }
        polys.pack_mod_q(own.packed, product);
        if (is_h == 0) {
          copy_bytes(team, own.sk + h_inverse_offset, own.packed, P::packed_size);
        }
      }
      outputs.write(team, index, own.packed, own.sk);
    }
  };

  struct ImportSecret : KeyWork {
    Column encoded;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Polys<P, Team> polys{team};
      KeyBytes& own = this->bytes[index];
      Secret& key = this->keys[index];
      const bool fits =
          import_row(team, own.sk, P::secret_key_size, encoded, index, P::secret_key_size);
      if (team.lane() == 0) {
        key.valid = fits;
      }
      Poly<P, Team> part;
      std::int32_t faults = polys.unpack_trits(part, own.sk);
      save(team, key.f, part);
      faults |= polys.unpack_trits(part, own.sk + P::trits_size);
      save(team, key.f_inverse, part);
      place(team, own.packed, P::packed_room, own.sk + h_inverse_offset, P::packed_size);
      faults |= polys.unpack_mod_q(part, own.packed);
      save(team, key.h_inverse, part);
      this->set_unit(team, index, part);
      copy_bytes(team, key.rejection_key, own.sk + P::rejection_key_offset, rejection_key_size);
      refuse_key(team, key, faults);
    }
  };

  struct CheckSecret : KeyWork {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      Secret& key = this->keys[index];
      refuse_key(team, key, secret_key_faults(team, key, this->bytes[index].unit_mod_2));
    }
  };

  // The secret key lacks h, which is the inverse of its inverse whose coefficients sum to 0.
  struct RecoverPublic : KeyWork {
    KeyOutputs outputs;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      constexpr auto n_inverse = static_cast<std::int32_t>(ring::inverse_mod_word(n) % P::q);
      Poly<P, Team> h;
      this->finish_inverse(team, index, h);
      const std::int32_t mean =
          ring::reduce<P::q>(total<capacity>(team, [&](At i) { return h[i]; })) * n_inverse;
      team.template each<capacity>([&](At i) { h[i] -= mean; });
      Polys<P, Team>{team}.pack_mod_q(this->bytes[index].packed, h);
      outputs.write(team, index, this->bytes[index].packed, this->bytes[index].sk);
    }
  };

  struct ImportPublic {
    static constexpr int degree = P::degree;
    Column encoded;
    Output aligned;
    Public* keys;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      const bool fits =
          import_row(team, aligned.row(i), P::packed_room, encoded, i, P::public_key_size);
      Poly<P, Team> h;
      const bool has_spare_bits = team.any(Polys<P, Team>{team}.unpack_sum_zero(h, aligned.row(i)));
      save(team, keys[i].h, h);
      if (team.lane() == 0) {
        keys[i].valid = fits && !has_spare_bits;
      }
    }
  };

  template <class Exec>
  static void generate(Exec& x, const Task& task) {
    const KeyWork work{x.template scratch<KeyBytes>(task.count),
                       x.template scratch<Secret>(task.count)};
    draw_random<P::sample_size + rejection_key_size>(x, task,
                                                     {work.bytes->random, sizeof(KeyBytes)});
    x.teams(task.count, Sample{work});
    invert<P::q>(x, task.count, work);
    invert<3>(x, task.count, work);
    x.teams(task.count, Derive{work, KeyOutputs(task)});
    x.items(task.count, ReportKey<Secret>{work.keys, task.results});
  }

  template <class Exec>
  static void expand_secret(Exec& x, const Task& task, Secret* keys) {
    const KeyWork work{x.template scratch<KeyBytes>(task.key_count), keys};
    x.teams(task.key_count, ImportSecret{work, task.encoded_keys});
    invert<2>(x, task.key_count, work);
    x.teams(task.key_count, CheckSecret{work});
    if (task.op == Op::prepare_secret) {
      x.teams(task.key_count, RecoverPublic{work, KeyOutputs(task)});
    }
  }

  template <class Exec>
  static void expand_public(Exec& x, const Task& task, Public* keys) {
    const Output aligned{x.template scratch<std::uint8_t>(task.key_count * P::packed_room),
                         P::packed_room};
    x.teams(task.key_count, ImportPublic{task.encoded_keys, aligned, keys});
  }
};

}  // namespace latcrypt::ntru
