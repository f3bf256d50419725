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
  using Message = deterministic::Message;
  // A lone signature then rarely takes two rounds.
  static constexpr std::uint32_t most_ahead = 512;

  struct alignas(64) Item {
    std::int8_t target[2 * N];  // sp, then tp
    std::uint32_t attempt;      // the accepted one
  };

  static constexpr std::size_t verify_scratch = sizeof(Item) + sizeof(Message);

  static std::size_t sign_scratch(std::uint32_t items, std::uint32_t width) {
    return items * verify_scratch + std::max(items, width) +
           rejection_scratch(items, deterministic::most_attempts);
  }

  template <class Key>
  struct Work {
    static constexpr int degree = stage_degree<N>;
    Params params;
    KeyLookup<Key> keys;
    Message* messages;
    Item* items;

    // Half 0 is sp and half 1 is tp.
    [[nodiscard]] LC_HD std::int32_t target(std::uint32_t item, int half, At i) const {
      return i.index < params.n ? items[item].target[half * params.n + i.index] : 0;
    }
  };

  struct DrawTarget {
    static constexpr int rate = keccak::shake256_rate;
    streams::Label label;
    const Message* messages;
    Item* items;
    int n;

    LC_HD streams::Input input(std::uint32_t i) const {
      return {&label, messages[i].mu, hash_size};
    }
    LC_HD streams::Feeding<1, streams::Trits> output(std::uint32_t i) const {
      return {{items[i].target, 2 * n}};
    }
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
      std::int32_t rejected = p.box.draw(team, r, p.n, this->messages[index].key, attempt);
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
    deterministic::Acceptances acceptances;
    Item* items;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t pending) const {
      const Round& round = acceptances.round;
      const int winner = acceptances.settle(team, pending);
      if (team.lane() == 0) {
        items[round.pending_item(pending)].attempt =
            round.attempt(winner < 0 ? 0 : static_cast<std::uint32_t>(winner));
      }
    }
  };

  template <class Key>
  struct Verify : Work<Key> {
    deterministic::Claims claims;

    template <class Team>
    LC_HD void operator()(Team team, std::uint32_t index) const {
      const Params& p = this->params;
      const std::uint8_t* signature = claims.signatures.row(index);
      std::int32_t faults = -1;
      // Public: the spare bits, which are 0 in a new signature.
      if (claims.signatures.size(index) == static_cast<std::size_t>(p.signature_size()) &&
          ct::declassify(streams::spare_bits(signature, p.n, p.log_q - 1)) == 0) {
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
      // Public: the verdict on a signature.
      const bool holds = !ct::declassify(team.any(faults));
      if (team.lane() == 0) {
        claims.report(index, this->keys[index].valid, holds);
      }
    }
  };

  template <class Exec, class Key>
  static Work<Key> find_targets(Exec& x, const Set& set, const Task& task, KeyLookup<Key> keys) {
    const Work<Key> work{set.params, keys, deterministic::hash_messages(x, set.name, task, keys),
                         x.template scratch<Item>(task.count)};
    x.sponges(task.count, DrawTarget{set.label("target"), work.messages, work.items, set.params.n});
    return work;
  }

  template <class Exec>
  static void sign(Exec& x, const Set& set, const Task& task, KeyLookup<Secret> keys) {
    const Work<Secret> work = find_targets(x, set, task, keys);
    x.sponges(task.count, deterministic::DeriveKey<Secret>{set.label("sign"), keys, work.messages});
    auto* accepted = x.template scratch<bool>(std::max(task.count, x.width()));
    RejectionLoop(x, task.count, deterministic::most_attempts, most_ahead)
        .run(x, nullptr, task.count, [&](const Round& round) {
          x.teams(round.slots(), Attempt{work, round, accepted, {}});
          x.teams(round.pending_count, Settle{{round, accepted, task.attempts_out}, work.items});
        });
    x.teams(task.count, Attempt{work, {}, nullptr, task.signatures_out});
    x.teams(task.count, Verify<Secret>{work, deterministic::Claims(task)});
  }

  template <class Exec>
  static void verify(Exec& x, const Set& set, const Task& task, KeyLookup<PreparedPublic<N>> keys) {
    x.teams(task.count, Verify<PreparedPublic<N>>{find_targets(x, set, task, keys),
                                                  deterministic::Claims(task)});
  }
};

}  // namespace latcrypt::ntrumls
