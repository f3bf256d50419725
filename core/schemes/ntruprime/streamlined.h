// The core of Streamlined NTRU Prime (round 3, section 2.1), as run.h wants it.
#pragma once

#include <cstdint>

#include "core/ring/inverse.h"
#include "core/schemes/kem.h"
#include "core/schemes/ntruprime/polys.h"
#include "core/schemes/rejection.h"

namespace latcrypt::ntruprime {

template <int P, std::int32_t Q, int W>
struct Streamlined : Polys<P, Q, W> {
  using R = Polys<P, Q, W>;
  template <class Team>
  using Poly = typename R::template Poly<Team>;
  static constexpr int capacity = R::capacity;

  static constexpr int set = P;
  static constexpr int public_size = R::Field::size;
  static constexpr int secret_size = 2 * R::small_size;  // f, and 1 / g modulo 3
  static constexpr int cipher_size = R::Rounded::size;
  static constexpr int input_size = R::small_size;
  static constexpr int input_room = R::small_room;
  static constexpr std::uint8_t input_prefix = 3;
  static constexpr bool hashes_inputs = true;
  static constexpr int first_draw = R::words_size;
  static constexpr int input_draw = R::words_size;

  struct Public {
    std::int16_t h[capacity];
  };

  struct Secret {
    std::int8_t f[capacity];
    std::int8_t g_inverse[capacity];
  };

  struct Generating {
    ring::InverseScratch<P> inversion;
    std::int16_t f_inverse[capacity];
    std::int8_t g[capacity];
    std::uint8_t packed[R::small_room];
  };

  LC_HD static std::int32_t modulus_term(int i) { return i < 2 ? -1 : 0; }

  template <class Team>
  LC_HD static void decode_public(Team team, Public& key, const std::uint8_t* pk) {
    Poly<Team> h;
    R::Field::decode_vartime(team, h, pk, R::half);
    team.template each<capacity>([&](At i) { h[i] -= R::half; });
    save(team, key.h, h);
  }

  // f must be short, and g = 3 f h small with this inverse.
  template <class Team>
  LC_HD static std::int32_t decode_secret(Team team, Secret& key, const Public& public_key,
                                          const std::uint8_t* sk) {
    Poly<Team> small;
    Poly<Team> g;
    std::int32_t faults = R::decode_small(team, small, sk);
    faults |= R::excess_weight(team, small);
    save(team, key.f, small);
    load(team, g, public_key.h);
    R::template multiply<Q, 3>(team, g, g, small);
    team.template each<capacity>([&](At i) { faults |= ct::reaches(g[i], 2); });
    faults |= R::decode_small(team, small, sk + R::small_size);
    save(team, key.g_inverse, small);
    R::template multiply<3>(team, g, g, small, faults);
    team.template each<capacity>([&](At i) { faults |= g[i] + ct::less(i.index, 1); });
    return faults;
  }

  template <class Team>
  LC_HD static void choose_input(Team team, std::uint8_t* input, const std::uint8_t* random) {
    Poly<Team> r;
    R::sample_short(team, r, random);
    R::encode_small(team, input, r);
  }

  template <class Team>
  LC_HD static void encrypt(Team team, std::uint8_t* c, const Public& key,
                            const std::uint8_t* input, const std::uint8_t* /*hashed_input*/) {
    Poly<Team> r;
    Poly<Team> product;
    R::decode_small(team, r, input);
    load(team, product, key.h);
    R::template multiply<Q>(team, product, product, r);
    R::encode_rounded(team, c, product);
  }

  // A result that is not short gives way to a fixed one.
  template <class Team>
  LC_HD static void decrypt(Team team, std::uint8_t* input, const Secret& key,
                            const std::uint8_t* c) {
    Poly<Team> r;
    Poly<Team> factor;
    R::decode_rounded(team, r, c);
    load(team, factor, key.f);
    R::template multiply<Q, 3>(team, r, r, factor);
    team.template each<capacity>([&](At i) { r[i] = ring::centered<3>(team, r[i]); });
    load(team, factor, key.g_inverse);
    R::template multiply<3>(team, r, r, factor);
    const std::int32_t wrong = any_mask(team, R::excess_weight(team, r));
    team.template each<capacity>(
        [&](At i) { r[i] = ct::select(wrong, i.index < W ? 1 : 0, r[i]); });
    R::encode_small(team, input, r);
  }

  // ---- Key generation. An attempt fails if g has no inverse, which for p = 653 is 1 in 27. ----

  static constexpr std::uint32_t most_attempts = 32;
  static constexpr int random_size = 2 * R::words_size + input_size;

  // Attempt t of an item takes the randomness of an item 2^48 t further on.
  struct Redraw {
    static constexpr int rate = keccak::shake256_rate;
    DeriveRandom<whole_words(random_size)> derive;
    Round round;

    LC_HD auto input(std::uint32_t slot) const { return derive.input(round.item(slot)); }
    LC_HD auto output(std::uint32_t slot) const { return derive.output(round.item(slot)); }
  };

  template <class Work>
  struct SampleG : Work {
    Round round;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t slot) const {
      auto& own = this->bytes[round.item(slot)];
      Poly<Team> g;
      R::fill(team, g, [&](At i) {
        const std::uint32_t bits = load_word<std::uint32_t>(own.random + 4 * i.index) & 0x3fffffff;
        return static_cast<std::int32_t>(bits * 3 >> 30) - 1;
      });
      save(team, own.generating.g, g);
      save(team, this->keys[round.item(slot)].core.g_inverse, g);
    }
  };

  template <class Work>
  struct InvertG : Work {
    Round round;

    LC_HD void operator()(std::uint32_t slot) const {
      auto& key = this->keys[round.item(slot)];
      // Public: a rejected g says nothing about the accepted one.
      key.valid = ct::declassify(ring::invert_sliced<3, P>(
                      key.core.g_inverse, [](int i) { return modulus_term(i); })) == 0;
    }
  };

  template <class Work>
  struct Retry : Work {
    Round round;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t slot) const {
      if (!this->keys[round.item(slot)].valid) {
        round.retry(team, round.item(slot));
      }
    }
  };

  // Leaves 3 f to be inverted.
  template <class Team, class Bytes>
  LC_HD static void sample_f(Team team, Bytes& own) {
    Poly<Team> small;
    R::sample_short(team, small, own.random + R::words_size);
    R::encode_small(team, own.generating.packed, small);
    copy_bytes(team, own.sk, own.generating.packed, R::small_size);
    team.template each<capacity>([&](At i) { small[i] *= 3; });
    save(team, own.generating.f_inverse, small);
    team.sync();
  }

  template <class Team>
  LC_HD static void invert_f(Team team, Generating& work) {
    ring::invert<Q>(
        team, work.f_inverse, [](int i) { return modulus_term(i); }, work.inversion);
  }

  // Samples and inverts 3 f for a whole chunk. The ring is a field, and f is never 0.
  template <class Work>
  struct InvertTogether : Work {
    std::uint32_t count;

    [[nodiscard]] LC_HD std::int8_t* unit(std::uint32_t i) const { return this->keys[i].core.f; }
    [[nodiscard]] LC_HD std::int16_t* place(std::uint32_t i) const {
      return this->bytes[i].generating.f_inverse;
    }

    template <class Team>
    LC_HD static void scale(Team team, Poly<Team>& poly, const Poly<Team>& by) {
      R::template multiply<Q, 1, 3>(team, poly, poly, by);
    }

    // By two digits of `other`, or else sums would pass 2^31.
    template <class Team>
    LC_HD static void multiply(Team team, Poly<Team>& poly, const Poly<Team>& other) {
      constexpr std::int32_t base = 64;
      Poly<Team> high;
      Poly<Team> low;
      team.template each<capacity>([&](At i) {
        low[i] = other[i] & (base - 1);
        high[i] = other[i] >> 6;
      });
      R::template multiply<Q, 1, base>(team, high, poly, high);
      R::template multiply<Q, 1, base>(team, low, poly, low);
      team.template each<capacity>(
          [&](At i) { poly[i] = ring::centered<Q>(team, base * high[i] + low[i]); });
    }

    template <class Team>
    LC_HD void invert_in_place(Team team, std::uint32_t i) const {
      invert_f(team, this->bytes[i].generating);
    }

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t /*chunk*/) const {
      for (std::uint32_t index = 0; index < count; ++index) {
        sample_f(team, this->bytes[index]);
        Poly<Team> f;
        load(team, f, place(index));
        save(team, unit(index), f);
      }
      ring::invert_together<capacity>(team, count, *this);
    }
  };

  // h = g / (3 f).
  template <class Work>
  struct Derive : Work {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      auto& own = this->bytes[index];
      Generating& work = own.generating;
      if constexpr (Team::size > 1) {
        sample_f(team, own);
        invert_f(team, work);
      }
      Poly<Team> small;
      Poly<Team> h;
      load(team, h, work.f_inverse);
      load(team, small, work.g);
      R::template multiply<Q>(team, h, h, small);
      team.template each<capacity>([&](At i) { h[i] += R::half; });
      R::Field::encode(team, own.pk, h);
      load(team, small, this->keys[index].core.g_inverse);
      R::encode_small(team, work.packed, small);
      copy_bytes(team, own.sk + R::small_size, work.packed, R::small_size);
    }
  };

  template <class Exec, class Work>
  static void generate(Exec& x, const Task& task, const Work& work) {
    const Output random{work.bytes->random, sizeof *work.bytes};
    const RejectionLoop loop(x, task.count, task.batch_seed.data != nullptr ? most_attempts : 1, 1);
    loop.run(x, nullptr, task.count, [&](const Round& round) {
      if (round.made != 0) {
        x.sponges(round.slots(), Redraw{{task.batch_seed.data,
                                         task.first + (std::uint64_t{round.made} << 48), random},
                                        round});
      }
      x.teams(round.slots(), SampleG<Work>{work, round});
      x.items(round.slots(), InvertG<Work>{work, round});
      x.teams(round.slots(), Retry<Work>{work, round});
    });
    if constexpr (OneThread<Exec>) {
      x.teams(task.count != 0 ? 1 : 0, InvertTogether<Work>{work, task.count});
    }
    x.teams(task.count, Derive<Work>{work});
  }
};

struct Sntrup653 : Streamlined<653, 4621, 288> {};
struct Sntrup761 : Streamlined<761, 4591, 286> {};
struct Sntrup857 : Streamlined<857, 5167, 322> {};

}  // namespace latcrypt::ntruprime
