// Generates, checks and expands NTRUEncrypt keys, in the encodings of libntru 0.5. A stored secret
// key is that library's private key and then its public key.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/primitives/packing.h"
#include "core/primitives/shuffle.h"
#include "core/ring/inverse.h"
#include "core/schemes/key_rows.h"
#include "core/schemes/keyed.h"
#include "core/schemes/ntruencrypt/ternary.h"
#include "core/schemes/randomness.h"
#include "core/schemes/streams.h"

namespace latcrypt::ntruencrypt {

// Two big-endian numbers of 16 bits, as keys and their factors begin.
LC_HD void put_pair(std::uint8_t* to, int first, int second) {
  for (int i = 0; i < 4; ++i) {
    to[i] = static_cast<std::uint8_t>((i < 2 ? first : second) >> (i % 2 == 0 ? 8 : 0));
  }
}

// Not 0 unless the pair is there.
LC_HD std::int32_t lacks_pair(const std::uint8_t* from, int first, int second) {
  return ((from[0] << 8 | from[1]) ^ first) | ((from[2] << 8 | from[3]) ^ second);
}

template <int N>
struct KeyOperations {
  using Secret = PreparedSecret<N>;
  using Public = PreparedPublic<N>;
  static constexpr int packed_room = N * log_q / 8;
  static constexpr int private_room = 1024;

  // Each part is aligned, and zeros follow it.
  struct alignas(64) KeyBytes {
    std::uint8_t h[packed_room];
    std::uint8_t private_key[private_room];
    std::int16_t positions[N];
  };

  struct alignas(64) Drawn {
    std::uint8_t seed[seed_size];
    std::uint8_t stream[6 * N];
    std::int16_t candidates[3 * N];
    std::int8_t g[N];
    std::int8_t f_inverse[N];  // modulo 2
    std::int32_t faults;
  };

  static constexpr std::size_t secret_key_scratch = sizeof(KeyBytes);
  static constexpr std::size_t public_key_scratch = sizeof(KeyBytes);

  static std::size_t generate_scratch(std::uint32_t items) {
    return items * (sizeof(KeyBytes) + sizeof(Drawn));
  }

  struct KeyWork {
    static constexpr int degree = stage_degree<N>;
    Params params;
    KeyBytes* bytes;

    [[nodiscard]] LC_HD int flag() const { return params.f.factors() == 1 ? 3 : 7; }

    // F, from bytes[index].private_key. Returns this lane's faults.
    template <class Team>
    LC_HD std::int32_t read_private(Team team, std::uint32_t index, Share<Team, N>& big_f) const {
      const Params& p = params;
      KeyBytes& own = bytes[index];
      std::int32_t faults = lacks_pair(own.private_key, p.n, q) | (own.private_key[4] ^ flag());
      std::int16_t* to = own.positions;
      LC_ROLLED
      for (int factor = 0; factor < p.f.factors(); ++factor) {
        const int d = p.f.d(factor);
        const std::uint8_t* from = own.private_key + p.factor_offset(factor);
        faults |= lacks_pair(from, d, d) | streams::spare_bits(from + 4, 2 * d, p.position_bits());
        spread(team, 2 * d, [&](int i) {
          const std::int32_t position = streams::field(from + 4, i, p.position_bits());
          to[i] = static_cast<std::int16_t>(position | ~ct::less(position, p.n));
        });
        to += 2 * d;
      }
      // With no candidate to spare, a repeated position or one past n exhausts the list.
      Positions<Team, N> list(team, own.positions, p.f.positions());
      list.take(big_f, p, p.f, 1);
      return faults | list.exhausted();
    }

    // h, from an encoded public key, which is null if it had the wrong size. Returns its faults.
    template <class Team>
    LC_HD std::int32_t read_public(Team team, std::uint32_t index, const std::uint8_t* from,
                                   Public& key, Share<Team, N>& h) const {
      const Params& p = params;
      std::uint8_t* packed = bytes[index].h;
      place(team, packed, packed_room, from != nullptr ? from + 4 : from,
            from != nullptr ? p.ciphertext_size() : 0);
      unpack<log_q>(team, h, packed);
      team.template each<N>([&](At i) { h[i] &= ct::less(i.index, p.n); });
      save(team, key.h, h);
      copy_bytes(team, key.head, packed, most_salt);
      return from != nullptr ? lacks_pair(from, p.n, q) | streams::spare_bits(packed, p.n, log_q)
                             : -1;
    }
  };

  struct ImportPublic : KeyWork {
    Column encoded;
    Public* keys;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t i) const {
      const bool fits = encoded.size(i) == static_cast<std::size_t>(this->params.public_key_size());
      Share<Team, N> h;
      const std::int32_t faults =
          this->read_public(team, i, fits ? encoded.row(i) : nullptr, keys[i], h);
      if (team.lane() == 0) {
        keys[i].valid = faults == 0;
      }
    }
  };

  // The two halves belong together if f h / 3 is ternary, with at least g's weight.
  struct ImportSecret : KeyWork {
    Column encoded;
    Secret* keys;
    KeyOutputs outputs;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Params& p = this->params;
      Secret& key = keys[index];
      const bool fits = encoded.size(index) == static_cast<std::size_t>(p.secret_key_size());
      const int private_size = p.factor_offset(p.f.factors());
      const std::uint8_t* row = encoded.row(index);
      place(team, this->bytes[index].private_key, private_room, row, fits ? private_size : 0);
      Share<Team, N> product;
      std::int32_t faults = this->read_private(team, index, product);
      save(team, key.big_f, product);
      Share<Team, N> h;
      faults |=
          this->read_public(team, index, fits ? row + private_size : nullptr, key.public_key, h);
      p.multiply<small>(team, product, h, product);
      const std::int32_t weight = total<N>(team, [&](At i) {
        const std::int32_t value = lifted(key.public_key.h[i.index] + 3 * product[i]);
        faults |= value * (value * value - 9);
        return value & 1;
      });
      if (team.lane() == 0) {
        key.valid = true;
      }
      refuse_key(team, key, faults | ct::less(weight, 2 * p.dg));
      if (fits) {
        outputs.write(team, index, row + private_size, row);
      }
    }
  };

  struct Generating : KeyWork {
    Drawn* drawn;
  };

  struct DrawStream : Generating {
    static constexpr int rate = keccak::shake256_rate;
    streams::Label label;

    LC_HD streams::Input input(std::uint32_t i) const {
      return {&label, this->drawn[i].seed, seed_size};
    }
    LC_HD Squeeze<6 * N> output(std::uint32_t i) const { return {this->drawn[i].stream, 0}; }
  };

  // Draws each factor of F and writes its positions in ascending order, and then draws g.
  struct DrawKey : Generating {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Params& p = this->params;
      Drawn& own = this->drawn[index];
      std::uint8_t* private_key = this->bytes[index].private_key;
      spread(team, p.key_candidates(), [&](int i) {
        own.candidates[i] = p.position(load_word<std::uint16_t>(own.stream + 2 * i), 16);
      });
      Positions<Team, N> list(team, own.candidates, p.key_candidates());
      LC_ROLLED
      for (int factor = 0; factor <= p.f.factors(); ++factor) {
        const bool is_g = factor == p.f.factors();
        const int d = is_g ? p.dg : p.f.d(factor);
        const int ones = is_g ? d + 1 : d;
        Share<Team, N> poly{};
        list.add_ternary(poly, ones, ones + d, 1);
        save(team, own.g, poly);
        if (!is_g) {
          write_factor(team, private_key + p.factor_offset(factor), d, own.g,
                       this->bytes[index].positions);
        }
      }
      if (team.lane() == 0) {
        put_pair(private_key, p.n, q);
        private_key[4] = static_cast<std::uint8_t>(this->flag());
        own.faults = list.exhausted();
      }
    }

    template <class Team>
    LC_HD void write_factor(Team team, std::uint8_t* to, int d, const std::int8_t* factor,
                            std::int16_t* positions) const {
      Share<Team, N> values;
      LC_ROLLED
      for (int half = 0; half < 2; ++half) {
        team.template each<N>(
            [&](At i) { values[i] = i.index | ct::differ(factor[i.index] + 1, 2 - 2 * half); });
        compact(team, values);
        team.template each<N>([&](At i) {
          if (i.index < d) {
            positions[half * d + i.index] = static_cast<std::int16_t>(values[i]);
          }
        });
      }
      team.sync();
      team.template each<N>([&](At i) { values[i] = i.index < 2 * d ? positions[i.index] : 0; });
      streams::pack_bits(team, to + 4, values, 2 * d, this->params.position_bits());
      if (team.lane() == 0) {
        put_pair(to, d, d);
      }
    }
  };

  struct ReduceKey : Generating {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      Drawn& own = this->drawn[index];
      Share<Team, N> big_f;
      this->read_private(team, index, big_f);
      team.template each<N>([&](At i) {
        own.candidates[i.index] = static_cast<std::int16_t>(3 * big_f[i] + (i.index == 0 ? 1 : 0));
        own.f_inverse[i.index] = static_cast<std::int8_t>(own.candidates[i.index] & 1);
      });
    }
  };

  template <int Degree>
  struct Invert {
    Drawn* drawn;

    LC_HD void operator()(std::uint32_t i) const {
      drawn[i].faults |=
          ring::invert_sliced<2, Degree>(drawn[i].f_inverse, [](int k) { return k == 0 ? -1 : 0; });
    }
  };

  // h = 3 g / f. The inverse is lifted from 2 to q by Newton's method; ReduceKey has left f among
  // the candidates.
  struct DerivePublic : Generating {
    KeyOutputs outputs;
    Result* results;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Params& p = this->params;
      Drawn& own = this->drawn[index];
      KeyBytes& parts = this->bytes[index];
      Share<Team, N> h;
      Share<Team, N> factor;
      load(team, h, own.f_inverse);
      LC_ROLLED
      for (int bits = 1; bits < log_q; bits *= 2) {
        load(team, factor, own.candidates);
        p.multiply<small>(team, factor, h, factor);
        team.template each<N>([&](At i) { factor[i] = (i.index == 0 ? 2 : 0) - factor[i]; });
        p.multiply<large>(team, h, h, factor);
      }
      team.template each<N>([&](At i) { factor[i] = 3 * own.g[i.index]; });
      p.multiply<small>(team, h, h, factor);
      pack<log_q>(team, parts.h, h);
      team.sync();

      std::uint8_t* public_key = own.stream + p.factor_offset(p.f.factors());
      copy_bytes(team, own.stream, parts.private_key, p.factor_offset(p.f.factors()));
      copy_bytes(team, public_key + 4, parts.h, p.ciphertext_size());
      if (team.lane() == 0) {
        put_pair(public_key, p.n, q);
        // Public: f has no inverse with a chance below 2^-70, and that key is not used.
        results[index].status = ct::declassify(own.faults) == 0 ? Status::ok : Status::failed;
      }
      outputs.write(team, index, public_key, own.stream);
    }
  };

  // The inversion's degree is a constant: one of these.
  template <int... Degrees, class Exec>
  static void invert(Exec& x, int n, std::uint32_t count, Drawn* drawn) {
    const auto invert_if = [&]<int Degree>() {
      if constexpr (capacity_of(Degree) == N) {
        if (n == Degree) {
          x.items(count, Invert<Degree>{drawn});
        }
      }
    };
    (invert_if.template operator()<Degrees>(), ...);
  }

  template <class Exec>
  static void generate(Exec& x, const Task& task, const Set& set) {
    const std::uint32_t count = task.count;
    const Generating work{{set.params, x.template scratch<KeyBytes>(count)},
                          x.template scratch<Drawn>(count)};
    draw_random<seed_size>(x, task, {work.drawn->seed, sizeof(Drawn)});
    x.sponges(count, DrawStream{work, {set.name, "key"}});
    x.teams(count, DrawKey{work});
    x.teams(count, ReduceKey{work});
    invert<401, 439, 449, 541, 593, 613, 653, 659, 677, 743, 761, 853, 887, 1087, 1171, 1499>(
        x, set.params.n, count, work.drawn);
    x.teams(count, DerivePublic{work, KeyOutputs(task), task.results});
  }

  template <class Exec>
  static void expand_secret(Exec& x, const Task& task, Secret* keys, const Set& set) {
    const KeyWork work{set.params, x.template scratch<KeyBytes>(task.key_count)};
    x.teams(task.key_count, ImportSecret{work, task.encoded_keys, keys, KeyOutputs(task)});
  }

  template <class Exec>
  static void expand_public(Exec& x, const Task& task, Public* keys, const Set& set) {
    const KeyWork work{set.params, x.template scratch<KeyBytes>(task.key_count)};
    x.teams(task.key_count, ImportPublic{work, task.encoded_keys, keys});
  }
};

}  // namespace latcrypt::ntruencrypt
