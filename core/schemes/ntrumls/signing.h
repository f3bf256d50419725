// Signing and verification of NTRU-MLS. Attempts are numbered and take no fresh randomness, and the
// lowest accepted one wins: two different signatures on one message would leak a short vector.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/schemes/ntrumls/keys.h"

namespace latcrypt::ntrumls {

template <int N>
struct Signing {
  using Secret = PreparedSecret<N>;
  static constexpr std::uint32_t most_attempts = 1 << 20;
  static constexpr std::uint32_t most_ahead =
      1024;  // a lone signature then rarely takes two rounds

  struct alignas(64) Item {
    std::uint8_t mu[hash_size];
    std::uint8_t key[seed_size];
    std::int8_t target[2 * N];  // sp, then tp
    std::uint32_t attempt;      // the accepted one
  };

  static constexpr std::size_t verify_scratch = sizeof(Item);

  static std::size_t sign_scratch(std::uint32_t items, std::uint32_t width) {
    return items * sizeof(Item) + std::max(items, width) + rejection_scratch(items, most_attempts);
  }

  template <class Key>
  struct Work {
    static constexpr int degree = stage_degree<N>;
    static constexpr int rate = keccak::shake256_rate;
    Params params;
    KeyLookup<Key> keys;
    Item* items;

    // Half 0 is sp and half 1 is tp.
    [[nodiscard]] LC_HD std::int32_t target(std::uint32_t item, int half, At i) const {
      return i.index < params.n ? items[item].target[half * params.n + i.index] : 0;
    }
  };

  template <class Key>
  struct HashMessage : Work<Key> {
    streams::Label label;
    Column messages;

    LC_HD streams::Input input(std::uint32_t i) const {
      return {&label, public_half(this->keys[i]).tr, hash_size, static_cast<int>(messages.size(i)),
              messages.row(i)};
    }
    LC_HD Squeeze<hash_size> output(std::uint32_t i) const { return {this->items[i].mu, 0}; }
  };

  struct DrawTarget {
    static constexpr int rate = keccak::shake256_rate;
    streams::Label label;
    Item* items;
    int n;

    LC_HD streams::Input input(std::uint32_t i) const { return {&label, items[i].mu, hash_size}; }
    LC_HD streams::Feeding<1, streams::Trits> output(std::uint32_t i) const {
      return {{items[i].target, 2 * n}};
    }
  };

  struct DeriveKey : Work<Secret> {
    streams::Label label;

    LC_HD streams::Input input(std::uint32_t i) const {
      return {&label, this->keys[i].seed, seed_size, hash_size, this->items[i].mu};
    }
    LC_HD Squeeze<seed_size> output(std::uint32_t i) const { return {this->items[i].key, 0}; }
  };

  // In a round, it only notes which attempts are accepted. Afterwards it makes each winner again
  // and writes it, so no other candidate ever reaches memory that lasts.
  struct Attempt : Work<Secret> {
    Round round;
    bool* accepted;
    Output signatures;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t slot) const {
      const Params& p = this->params;
      const bool writing = signatures.data != nullptr;
      const std::uint32_t index = writing ? slot : round.item(slot);
      const std::uint32_t attempt = writing ? this->items[index].attempt : round.attempt(slot);
      const Secret& key = this->keys[index];
      Share<Team, N> r;
      Share<Team, N> t;
      Share<Team, N> a;
      Share<Team, N> factor;
      std::int32_t rejected = p.box.draw(team, r, p.n, this->items[index].key, attempt);
      team.template each<N>([&](At i) { a[i] = this->target(index, 0, i) + 3 * r[i]; });
      load(team, t, key.public_key.h);
      p.multiply<large, large>(team, t, t, a);

      team.template each<N>(
          [&](At i) { a[i] = ring::centered<3>(this->target(index, 1, i) - t[i]); });
      load(team, factor, key.g_inverse);
      p.multiply<small, small>(team, a, a, factor);
      team.template each<N>([&](At i) { a[i] = ring::centered<3>(a[i]); });

      load(team, factor, key.g);
      p.multiply<small, small>(team, factor, a, factor);
      team.template each<N>([&](At i) {
        rejected |=
            ct::reaches(factor[i], p.bt + 1) | ct::reaches(t[i] + factor[i], p.half_q() - p.bt + 1);
      });
      load(team, factor, key.big_f);
      p.multiply<small, small>(team, factor, a, factor);
      team.template each<N>([&](At i) {
        r[i] += factor[i];
        rejected |= ct::reaches(3 * factor[i], p.bs + 1) |
                    ct::reaches(this->target(index, 0, i) + 3 * r[i], p.half_q() - p.bs + 1);
      });

      // Public, as in every rejection loop: whether an attempt is accepted.
      const bool good = ct::declassify(any_mask(team, rejected)) == 0;
      if (writing) {
        team.template each<N>(
            [&](At i) { r[i] = good && i.index < p.n ? r[i] + p.box.bound() : 0; });
        streams::pack_bits(team, signatures.row(index), r, p.n, p.log_q - 1);
      } else if (team.lane() == 0) {
        accepted[slot] = good;
      }
    }
  };

  // An item that is never accepted keeps a rejected attempt, and so fails to verify.
  struct Settle {
    Round round;
    const bool* accepted;
    Item* items;
    Output attempts;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t pending) const {
      const std::uint32_t index = round.pending_item(pending);
      const bool* own = accepted + pending * round.ahead;
      const auto ahead = static_cast<int>(round.ahead);
      int first = 0;
      while (first < ahead &&
             !team.any(first + team.lane() < ahead && own[first + team.lane()] ? -1 : 0)) {
        first += Team::size;
      }
      while (first < ahead && !own[first]) {
        ++first;
      }
      if (team.lane() == 0) {
        items[index].attempt = round.made + (first < ahead ? static_cast<std::uint32_t>(first) : 0);
        if (attempts.data != nullptr) {
          store_word(attempts.row(index), items[index].attempt + 1);
        }
      }
      if (first >= ahead) {
        round.retry(team, index);
      }
    }
  };

  // The only place where a signature becomes good, a new one too.
  template <class Key>
  struct Verify : Work<Key> {
    Column signatures;
    Result* results;
    Result good;
    Status otherwise;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Params& p = this->params;
      const std::uint8_t* signature = signatures.row(index);
      std::int32_t faults = -1;
      if (signatures.size(index) == static_cast<std::size_t>(p.signature_size()) &&
          !streams::has_spare_bits(signature, p.n, p.log_q - 1)) {
        faults = 0;
        Share<Team, N> s;
        Share<Team, N> t;
        streams::unpack_bits(team, s, signature, p.n, p.log_q - 1);
        team.template each<N>([&](At i) {
          const std::int32_t value =
              i.index < p.n ? this->target(index, 0, i) + 3 * (s[i] - p.box.bound()) : 0;
          faults |= ct::reaches(value, p.half_q() - p.bs + 1);
          s[i] = p.centered(value);
        });
        load(team, t, public_half(this->keys[index]).h);
        p.multiply<large, large>(team, t, t, s);
        team.template each<N>([&](At i) {
          faults |= ct::reaches(t[i], p.half_q() - p.bt + 1) |
                    ring::reduce<3>(t[i] - this->target(index, 1, i));
        });
      }
      const bool holds = !team.any(faults);
      if (team.lane() == 0) {
        const bool usable = this->keys[index].valid;
        results[index] = usable && holds ? good : Result{usable ? otherwise : Status::bad_key, 0};
      }
    }
  };

  template <class Exec, class Key>
  static Work<Key> find_targets(Exec& x, const Set& set, const Task& task, KeyLookup<Key> keys) {
    const Work<Key> work{set.params, keys, x.template scratch<Item>(task.count)};
    if (task.digests) {
      x.items(task.count, CopyRows<hash_size>{task.messages, {work.items->mu, sizeof(Item)}});
    } else {
      x.sponges(task.count, HashMessage<Key>{work, set.label("msg"), task.messages});
    }
    x.sponges(task.count, DrawTarget{set.label("target"), work.items, set.params.n});
    return work;
  }

  template <class Exec>
  static void sign(Exec& x, const Set& set, const Task& task, KeyLookup<Secret> keys) {
    const Work<Secret> work = find_targets(x, set, task, keys);
    x.sponges(task.count, DeriveKey{work, set.label("sign")});
    auto* accepted = x.template scratch<bool>(std::max(task.count, x.width()));
    RejectionLoop(x, task.count, most_attempts, most_ahead)
        .run(x, nullptr, task.count, [&](const Round& round) {
          x.teams(round.slots(), Attempt{work, round, accepted, {}});
          x.teams(round.pending_count, Settle{round, accepted, work.items, task.attempts_out});
        });
    const Output out = task.signatures_out;
    x.teams(task.count, Attempt{work, {}, nullptr, out});
    x.teams(task.count, Verify<Secret>{work,
                                       {out.data, nullptr, out.stride, out.stride},
                                       task.results,
                                       {Status::ok, static_cast<std::uint32_t>(out.stride)},
                                       Status::failed});
  }

  template <class Exec>
  static void verify(Exec& x, const Set& set, const Task& task, KeyLookup<PreparedPublic<N>> keys) {
    x.teams(task.count, Verify<PreparedPublic<N>>{find_targets(x, set, task, keys),
                                                  task.signatures,
                                                  task.results,
                                                  {Status::ok, 0},
                                                  Status::invalid});
  }
};

}  // namespace latcrypt::ntrumls
