// Derives NTRU-MLS keys from their seeds, and expands public ones.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/ring/inverse.h"
#include "core/schemes/key_rows.h"
#include "core/schemes/keyed.h"
#include "core/schemes/ntrumls/params.h"
#include "core/schemes/randomness.h"
#include "core/schemes/rejection.h"

namespace latcrypt::ntrumls {

// Draws the positions of product forms, one after another, and keeps the last.
struct PositionSampler {
  const Params* params;
  std::int16_t (*to)[most_positions];
  int factor;  // counted from the start of the stream
  int factors;
  int count;

  [[nodiscard]] LC_HD bool done() const { return factor == factors; }

  LC_HD void offer(std::int32_t value) {
    std::int16_t* taken = to[factor % 3];
    const std::int32_t position = params->positions.reduce(value);
    std::int32_t fresh = ct::less(value, 65536 - params->positions.reduce(65536));
    for (int i = 0; i < count; ++i) {
      fresh &= ct::differ(position, taken[i]);
    }
    // Public: the chance of a rejection is the same whichever positions are taken.
    if (ct::declassify(fresh) != 0) {
      taken[count++] = static_cast<std::int16_t>(position);
      if (count == params->weight(factor % 3)) {
        count = 0;
        ++factor;
      }
    }
  }
};

template <int N>
struct KeyOperations {
  using Secret = PreparedSecret<N>;
  using Public = PreparedPublic<N>;
  static constexpr std::uint32_t most_candidates = 16;
  static constexpr std::size_t packed_room = N * 20 / 8;

  struct alignas(64) KeyBytes {
    std::int8_t candidate[N];
    std::int8_t inverse[2][N];  // the candidate's, modulo 2 and 3
    std::int8_t f_inverse[N];   // modulo 2
    std::uint8_t pk[packed_room];
    std::int16_t positions[3][most_positions];
    std::int32_t singular[2];
    int found;  // F is the first candidate with both inverses, and g the second
  };

  static constexpr std::size_t secret_key_scratch =
      sizeof(KeyBytes) + rejection_scratch(1, most_candidates);
  static constexpr std::size_t public_key_scratch = packed_room;

  static std::size_t generate_scratch(std::uint32_t items) {
    return items * (sizeof(Secret) + secret_key_scratch);
  }

  struct KeyWork {
    static constexpr int degree = stage_degree<N>;
    Params params;
    KeyBytes* bytes;
    Secret* keys;
    Round round;
  };

  struct ImportSeed : KeyWork {
    Column seeds;

    LC_HD void operator()(std::uint32_t i) const {
      this->keys[i].valid = import_row(Solo{}, this->keys[i].seed, seed_size, seeds, i, seed_size);
      this->bytes[i].found = 0;
    }
  };

  struct DrawCandidate : KeyWork {
    static constexpr int rate = keccak::shake256_rate;
    streams::Label label;

    LC_HD streams::Input input(std::uint32_t slot) const {
      return {&label, this->keys[this->round.item(slot)].seed, seed_size};
    }
    LC_HD streams::Feeding<2, PositionSampler> output(std::uint32_t slot) const {
      return {{&this->params, this->bytes[this->round.item(slot)].positions, 0,
               3 * static_cast<int>(this->round.made + 1), 0}};
    }
  };

  // F1 F2 + F3 + 1. Each position meets every coefficient, so none decides an address.
  struct BuildCandidate : KeyWork {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t slot) const {
      KeyBytes& own = this->bytes[this->round.item(slot)];
      const auto add_factor = [&](Share<Team, N>& poly, int factor) {
        const int weight = this->params.weight(factor);
        LC_ROLLED
        for (int k = 0; k < weight; ++k) {
          const std::int32_t position = own.positions[factor][k];
          const std::int32_t sign = 2 * k < weight ? 1 : -1;
          team.template each<N>([&](At i) { poly[i] += sign & ~ct::differ(i.index, position); });
        }
      };
      Share<Team, N> poly{};
      Share<Team, N> second{};
      add_factor(poly, 0);
      add_factor(second, 1);
      this->params.template multiply<small, small>(team, poly, poly, second);
      add_factor(poly, 2);
      team.template each<N>([&](At i) {
        const std::int32_t value = poly[i] + (i.index == 0 ? 1 : 0);
        own.candidate[i.index] = static_cast<std::int8_t>(value);
        own.inverse[0][i.index] = static_cast<std::int8_t>(value & 1);
        own.inverse[1][i.index] = static_cast<std::int8_t>(ring::centered<3>(value));
      });
    }
  };

  template <int Prime, int Degree>
  struct Invert : KeyWork {
    LC_HD void operator()(std::uint32_t slot) const {
      KeyBytes& own = this->bytes[this->round.item(slot)];
      own.singular[Prime - 2] = ring::invert_sliced<Prime, Degree>(
          own.inverse[Prime - 2], [](int i) { return i == 0 ? -1 : 0; });
    }
  };

  struct KeepCandidate : KeyWork {
    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t slot) const {
      const std::uint32_t index = this->round.item(slot);
      KeyBytes& own = this->bytes[index];
      Secret& key = this->keys[index];
      int found = own.found;
      team.sync();
      // Public: a rejected candidate says nothing about the accepted ones.
      if (ct::declassify(own.singular[0] | own.singular[1]) == 0) {
        spread(team, N, [&](int i) {
          (found == 0 ? key.big_f : key.g)[i] = own.candidate[i];
          (found == 0 ? own.f_inverse : key.g_inverse)[i] = own.inverse[found][i];
        });
        ++found;
      }
      if (team.lane() == 0) {
        own.found = found;
      }
      if (found < 2) {
        this->round.retry(team, index);
      }
    }
  };

  // h = g / f, with the inverse lifted from 2 to q by Newton's method.
  struct DerivePublic : KeyWork {
    KeyOutputs outputs;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Params& p = this->params;
      KeyBytes& own = this->bytes[index];
      Secret& key = this->keys[index];
      Share<Team, N> h;
      Share<Team, N> factor;
      load(team, h, own.f_inverse);
      LC_ROLLED
      for (int bits = 1; bits < p.log_q; bits *= 2) {
        load(team, factor, key.big_f);
        p.multiply<large, small>(team, factor, h, factor);
        team.template each<N>(
            [&](At i) { factor[i] = p.centered((i.index == 0 ? 2 : 0) - 3 * factor[i]); });
        p.multiply<large, large>(team, h, h, factor);
      }
      load(team, factor, key.g);
      p.multiply<large, small>(team, h, h, factor);
      save(team, key.public_key.h, h);
      team.template each<N>([&](At i) { h[i] &= 2 * p.half_q() - 1; });
      streams::pack_bits(team, own.pk, h, p.n, p.log_q);
      refuse_key(team, key, own.found - 2);
      outputs.write(team, index, own.pk, key.seed);
    }
  };

  struct ImportPublic {
    Params params;
    Column encoded;
    Output packed;
    Public* keys;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const int size = params.public_key_size();
      const bool fits = import_row(team, packed.row(index), size, encoded, index, size);
      Share<Team, N> h;
      streams::unpack_bits(team, h, packed.row(index), params.n, params.log_q);
      team.template each<N>([&](At i) { keys[index].h[i.index] = params.centered(h[i]); });
      if (team.lane() == 0) {
        keys[index].valid =
            fits && streams::spare_bits(packed.row(index), params.n, params.log_q) == 0;
      }
    }
  };

  // The inversion's degree is a constant: one of these.
  template <int... Degrees, class Exec>
  static void invert(Exec& x, const KeyWork& work) {
    const auto invert_if = [&]<int Degree>() {
      if constexpr (Degree < N && Degree > N - 256) {
        if (work.params.n == Degree) {
          x.items(work.round.slots(), Invert<2, Degree>{work});
          x.items(work.round.slots(), Invert<3, Degree>{work});
        }
      }
    };
    (invert_if.template operator()<Degrees>(), ...);
  }

  template <class Exec>
  static void expand_secret(Exec& x, const Task& task, Secret* keys, const Set& set) {
    const std::uint32_t count = task.key_count;
    KeyWork work{set.params, x.template scratch<KeyBytes>(count), keys, {}};
    x.items(count, ImportSeed{work, task.encoded_keys});
    RejectionLoop(x, count, most_candidates, 1).run(x, nullptr, count, [&](const Round& round) {
      work.round = round;
      x.sponges(round.slots(), DrawCandidate{work, set.label("key")});
      x.teams(round.slots(), BuildCandidate{work});
      invert<401, 439, 443, 563, 593, 743, 907>(x, work);
      x.teams(round.slots(), KeepCandidate{work});
    });
    x.teams(count, DerivePublic{work, KeyOutputs(task)});
    x.sponges(count, deterministic::HashKey{set.label("pk"),
                                            {work.bytes->pk, sizeof(KeyBytes)},
                                            set.params.public_key_size(),
                                            {keys->public_key.tr, sizeof(Secret)}});
  }

  template <class Exec>
  static void expand_public(Exec& x, const Task& task, Public* keys, const Set& set) {
    const Output packed{x.template scratch<std::uint8_t>(task.key_count * packed_room),
                        packed_room};
    x.teams(task.key_count, ImportPublic{set.params, task.encoded_keys, packed, keys});
    x.sponges(
        task.key_count,
        deterministic::HashKey{
            set.label("pk"), packed, set.params.public_key_size(), {keys->tr, sizeof(Public)}});
  }

  template <class Exec>
  static void generate(Exec& x, const Task& task, const Set& set) {
    auto* keys = x.template scratch<Secret>(task.count);
    expand_secret(x, deterministic::draw_seeds(x, task), keys, set);
    x.items(task.count, ReportKey<Secret>{keys, task.results});
  }
};

}  // namespace latcrypt::ntrumls
