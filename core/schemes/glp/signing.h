// Signing and verification of GLP.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/schemes/glp/work.h"

namespace latcrypt::glp {

struct Signing : Work {
  KeyLookup<Key> keys;
  const deterministic::Message* messages;
};

// y1 and y2, v = a y1 + y2, and w.
struct Propose : Signing {
  Round round;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    draw(team, index);
    multiply_dense(team, slot(index));
    round_off(team, slot(index));
  }

  template <class Team>
  LC_HD void draw(Team team, std::uint32_t index) const {
    const Params p = params;
    const int n = p.n;
    const deterministic::Message& message = messages[round.item(index)];
    Slot& own = slot(index);
    std::int32_t is_void = 0;
    LC_ROLLED
    for (int start = 0; start < 2 * n; start += degree) {
      Share<Team, degree> y;
      is_void |= p.box.draw(team, y, degree, message.key, round.attempt(index), start);
      save(team, own.y1(n) + start, y);
    }
    is_void = any_mask(team, is_void);
    if (team.lane() == 0) {
      own.faults = is_void;
    }
    copy_bytes(team, own.mu, message.mu, hash_size);
    team.sync();
  }

  template <class Team>
  LC_HD void round_off(Team team, Slot& own) const {
    const Params p = params;
    const int n = p.n;
    each_coefficient(team, n, [&](int i) {
      const std::int32_t v = p.wrap(own.v(n)[i] + own.y2(n)[i]);
      own.v(n)[i] = v;
      own.w()[i] = static_cast<std::uint16_t>(p.high(v));
    });
  }
};

struct Commit : Work {
  streams::Label label;

  [[nodiscard]] LC_HD streams::Input input(std::uint32_t i) const {
    return {&label, slots.row(i) + offsetof(Slot, mu), hash_size + 2 * params.n};
  }
  [[nodiscard]] LC_HD Squeeze<Slot::commitment_room> output(std::uint32_t i) const {
    return {slot(i).commitment, 0};
  }
};

// z1 and z2, in place of y1 and y2.
struct Respond : Signing {
  deterministic::Acceptances acceptances;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    respond(team, index, [&](auto use) {
      multiply_sparse(
          team, slot(index).commitment, keys[acceptances.round.item(index)].s(params.n),
          [](std::int32_t sum, std::int32_t term) { return sum + term; }, use);
    });
  }

  // multiply(use) calls use(i, coefficient i of (s1 + 256 s2) c).
  template <class Team, class Multiply>
  LC_HD void respond(Team team, std::uint32_t index, Multiply multiply) const {
    const int n = params.n;
    const std::int32_t beyond = params.bound + 1;
    Slot& own = slot(index);
    auto rejected = static_cast<std::int32_t>(own.faults);
    multiply([&](int i, std::int32_t both) {
      const std::int32_t second = (both + 128) >> 8;
      rejected |= ct::reaches(own.y1(n)[i] += both - 256 * second, beyond) |
                  ct::reaches(own.y2(n)[i] += second, beyond);
    });
    // Public, as in every rejection loop: whether an attempt is accepted.
    const bool good = ct::declassify(any_mask(team, rejected)) == 0;
    if (team.lane() == 0) {
      acceptances.accepted[index] = good;
    }
  }
};

struct WriteWinner : Work {
  deterministic::Acceptances acceptances;
  Output signatures;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t pending) const {
    const Params p = params;
    const int n = p.n;
    const int winner = acceptances.settle(team, pending);
    if (winner < 0) {
      return;
    }
    Slot& own = slot(static_cast<std::uint32_t>(winner));
    std::uint8_t* to = signatures.row(acceptances.round.pending_item(pending));
    copy_bytes(team, to, own.commitment, p.commitment_size());
    pack_values(team, to + p.commitment_size(), n, p.z_bits,
                [&](int i) { return own.y1(n)[i] + p.bound; });
    each_coefficient(team, n, [&](int i) {
      own.spare(n)[i] = p.lift_high(own.w()[i] - p.high(own.v(n)[i] - own.y2(n)[i] - p.bound));
    });
    pack_values(team, to + p.hints_offset(), n, hint_bits, [&](int i) { return own.spare(n)[i]; });
    // Public: the signature is released once it verifies.
    ct::declassify_bytes(to, p.signature_size());
  }
};

// w, from u = a z1 - t c and the hints.
struct Recover : Signing {
  Column signatures;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    const Params p = params;
    recover(team, index, [&](Slot& own, const std::uint8_t* commitment, auto use) {
      multiply_dense(team, own);
      multiply_sparse(
          team, commitment, keys[index].t(),
          [&](std::int32_t sum, std::int32_t term) { return p.lift(sum - term); }, use);
    });
  }

  // multiply(slot, commitment, use) makes v of y1, and then calls use(i, coefficient i of -t c).
  template <class Team, class Multiply>
  LC_HD void recover(Team team, std::uint32_t index, Multiply multiply) const {
    const Params p = params;
    const int n = p.n;
    Slot& own = slot(index);
    const std::uint8_t* signature = signatures.row(index);
    std::int32_t faults = 0;
    copy_bytes(team, own.mu, messages[index].mu, hash_size);
    if (signatures.size(index) == static_cast<std::size_t>(p.signature_size())) {
      spread(team, n, [&](int i) {
        const std::int32_t z =
            streams::field(signature + p.commitment_size(), i, p.z_bits) - p.bound;
        faults |= ct::less(p.bound, z);
        own.y1(n)[i] = z;
        own.y2(n)[i] = signature[p.hints_offset() + i / 4] >> i % 4 * hint_bits & 3;
      });
      multiply(own, signature, [&](int i, std::int32_t negated) {
        const std::int32_t u = p.wrap(own.v(n)[i] + negated);
        const std::int32_t lowest = p.high(u - p.bound);
        const std::int32_t hint = own.y2(n)[i];
        faults |= ct::less(p.lift_high(p.high(u + p.bound) - lowest), hint);
        own.w()[i] = static_cast<std::uint16_t>(p.lift_high(lowest + hint - (2 * p.top + 1)));
      });
    } else {
      faults = -1;
      each_coefficient(team, n, [&](int i) { own.w()[i] = 0; });
    }
    faults = any_mask(team, faults);
    if (team.lane() == 0) {
      own.faults = faults;
    }
  }
};

struct Conclude : Signing {
  deterministic::Claims claims;

  LC_HD void operator()(std::uint32_t i) const {
    // Public: the verdict on a signature.
    const bool holds =
        ct::declassify(slot(i).faults) == 0 &&
        ct::declassify(bytes_differ(Solo{}, slot(i).commitment, claims.signatures.row(i),
                                    params.commitment_size())) == 0;
    claims.report(i, keys[i].valid, holds);
  }
};

// Attempts run ahead in up to 144 MiB of slots.
constexpr std::uint32_t widest_round(int n) { return (1U << 23) / static_cast<std::uint32_t>(n); }

template <class Exec>
void sign(Exec& x, const Set& set, const Task& task, const Signing& work, std::uint32_t slots) {
  auto* accepted = x.template scratch<bool>(slots);
  RejectionLoop(x, task.count, deterministic::most_attempts, most_attempts_ahead, slots)
      .run(x, nullptr, task.count, [&](const Round& round) {
        const deterministic::Acceptances acceptances{round, accepted, task.attempts_out};
        x.teams(round.slots(), Propose{work, round});
        x.sponges(round.slots(), Commit{work, {set.name, "challenge"}});
        x.teams(round.slots(), Respond{work, acceptances});
        x.teams(round.pending_count, WriteWinner{work, acceptances, task.signatures_out});
      });
}

// The task's signatures, or those that it has made.
template <class Exec>
void verify(Exec& x, const Set& set, const Task& task, const Signing& work) {
  const deterministic::Claims claims(task);
  x.teams(task.count, Recover{work, claims.signatures});
  x.sponges(task.count, Commit{work, {set.name, "challenge"}});
  x.items(task.count, Conclude{work, claims});
}

}  // namespace latcrypt::glp
