// Key generation (Algorithm 5). About one candidate in ten or twenty is short enough, and most of
// those can be solved. So an inner loop draws until every key has a short one, and an outer loop
// solves them all and sends the failures back.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/schemes/falcon/candidates.h"
#include "core/schemes/falcon/solver.h"
#include "core/schemes/randomness.h"
#include "core/schemes/rejection.h"

namespace latcrypt::falcon {

// Each is reached with probability below 2^-128.
constexpr std::uint32_t candidate_limit = 2048;
constexpr std::uint32_t solving_limit = 64;

// (1.17 sqrt(q))^2
constexpr double longest_basis = 16822.4121;

template <class P>
struct Generating {
  Basis<P> basis;
  Candidates<P> candidates;
  Solver<P> solver;
  bool short_enough;
  bool solved;
};

template <class P>
struct KeyRound : OfDegree<P> {
  Round round;
  Generating<P>* items;

  [[nodiscard]] LC_HD Generating<P>& in(std::uint32_t slot) const {
    return items[round.item(slot)];
  }
};

template <class P>
struct StartCandidates {
  Generating<P>* items;

  LC_HD void operator()(std::uint32_t i) const { items[i].candidates.start(); }
};

template <class P>
struct DrawCandidate : KeyRound<P> {
  static constexpr int rate = keccak::shake256_rate;

  LC_HD const std::uint8_t* resume(std::uint32_t slot) const {
    return this->in(slot).candidates.state;
  }
  LC_HD CandidateSampler<P> output(std::uint32_t slot) const {
    Candidates<P>& stream = this->in(slot).candidates;
    return {&stream, stream.cursor};
  }
};

// Lines 7 to 11. Each verdict is public: a candidate that fails is never used, and says nothing
// about the next.
template <class P>
struct Screen : KeyRound<P> {
  template <class Team>
  LC_HD static bool passes(Team team, Generating<P>& item) {
    Basis<P>& basis = item.basis;
    const std::int8_t* drawn = item.candidates.latest();
    std::int32_t wrong = 0;
    std::int32_t norm = 0;
    spread(team, 2 * P::n, [&](int i) {
      basis.polys[i / P::n].values[i % P::n] = std::int32_t{drawn[i]};
      wrong |= ct::reaches(drawn[i], 1 << (P::small_bits - 1));
      norm += drawn[i] * drawn[i];
    });
    wrong |= ~less(real(team.sum(norm)), longest_basis);
    if (ct::declassify(team.any(wrong))) {
      return false;
    }

    // The squared norm of q (f*, g*) / (f f* + g g*), by Parseval's identity.
    LC_ROLLED
    for (int which = 0; which < 2; ++which) {
      ring::fft_of(team, basis.values[which], P::log_n,
                   [&](int j) { return real(basis.polys[which].values[j]); });
    }
    Real* terms = item.solver.inverse_norm;
    spread(team, P::n / 2, [&](int j) {
      terms[j] = reciprocal(basis.values[0][j].norm() + basis.values[1][j].norm());
    });
    for (int half = P::n / 4; half != 0; half /= 2) {
      spread(team, half, [&](int j) { terms[j] = terms[j] + terms[j + half]; });
    }
    if (ct::declassify(less(terms[0] * (2.0 * q * q / P::n), longest_basis) == 0)) {
      return false;
    }

    NttPoly<P, Team> f_hat;
    ntt_of<P>(team, f_hat, basis.polys[0]);
    return !ct::declassify(team.any(singular<P>(team, f_hat)));
  }

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t slot) const {
    Generating<P>& item = this->in(slot);
    const bool short_enough = passes(team, item);
    if (team.lane() == 0) {
      item.short_enough = short_enough;
    }
    if (!short_enough) {
      this->round.retry(team, this->round.item(slot));
    }
  }
};

template <class P>
struct Descend : KeyRound<P> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t slot) const {
    this->in(slot).solver.descend(team, this->in(slot).basis);
  }
};

template <class P>
struct SolveDeepest : KeyRound<P> {
  LC_HD void operator()(std::uint32_t slot) const { this->in(slot).solver.solve_deepest(); }
};

// A solution counts only if it passes the checks of a key being loaded.
template <class P>
struct Ascend : KeyRound<P> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t slot) const {
    Generating<P>& item = this->in(slot);
    std::int32_t wrong = item.solver.ascend(team, item.basis);
    wrong |= transform_and_check(team, item.basis);
    // Public, as in Screen.
    const bool solved = !ct::declassify(team.any(wrong)) && item.short_enough;
    if (team.lane() == 0) {
      item.solved = solved;
    }
    if (!solved) {
      this->round.retry(team, this->round.item(slot));
    }
  }
};

template <class P>
struct EncodeKeys : OfDegree<P> {
  Generating<P>* items;
  Output public_keys;  // optional
  Output secret_keys;
  Output expanded_keys;  // optional, and the same
  Result* results;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    if (!items[index].solved) {
      return;
    }
    Basis<P>& basis = items[index].basis;
    std::uint8_t* sk = secret_keys.row(index);
    if (team.lane() == 0) {
      sk[0] = P::secret_key_header;
      results[index].status = Status::ok;
    }
    write_fields<P::small_bits>(team, sk + 1, basis.polys[0].values, P::n);
    write_fields<P::small_bits>(team, sk + 1 + P::small_size, basis.polys[1].values, P::n);
    write_fields<capital_bits>(team, sk + 1 + 2 * P::small_size, basis.polys[2].values, P::n);
    if (expanded_keys.data != nullptr) {
      copy_bytes(team, expanded_keys.row(index), sk, P::secret_key_size);
    }
    if (public_keys.data != nullptr) {
      NttPoly<P, Team> h_hat;
      derive_h(team, basis, h_hat);
      write_public_key(team, public_keys.row(index), basis);
    }
  }
};

template <class P>
struct Generator {
  static std::size_t generate_scratch(std::uint32_t items) {
    return items * sizeof(Generating<P>) + rejection_scratch(items, candidate_limit) +
           rejection_scratch(items, solving_limit);
  }

  template <class Exec>
  static void generate(Exec& x, const Task& task) {
    auto* items = x.template scratch<Generating<P>>(task.count);
    const RejectionLoop drawing(x, task.count, candidate_limit, 1);
    const RejectionLoop solving(x, task.count, solving_limit, 1);
    draw_random<seed_size>(x, task, {items->candidates.state, sizeof *items});
    x.items(task.count, StartCandidates<P>{items});
    solving.run(x, nullptr, task.count, [&](const Round& unsolved) {
      drawing.run(x, unsolved.pending, unsolved.pending_count, [&](const Round& round) {
        x.sponges(round.slots(), DrawCandidate<P>{{{}, round, items}});
        x.teams(round.slots(), Screen<P>{{{}, round, items}});
      });
      const KeyRound<P> work{{}, unsolved, items};
      x.teams(unsolved.slots(), Descend<P>{work});
      x.items(unsolved.slots(), SolveDeepest<P>{work});
      x.teams(unsolved.slots(), Ascend<P>{work});
    });
    x.teams(task.count, EncodeKeys<P>{{},
                                      items,
                                      task.public_keys_out,
                                      task.secret_keys_out,
                                      task.expanded_keys_out,
                                      task.results});
  }
};

}  // namespace latcrypt::falcon
