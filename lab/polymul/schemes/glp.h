// An executor for GLP that cuts each stage with a product in two, and has a method make the product
// in between. The first of the two products is by the challenge, and the second by a.
#pragma once

#include "core/schemes/glp/run.h"
#include "lab/polymul/schemes/operands.h"

namespace latcrypt::polymul {

template <class Stage>
struct CutGlpStage : Stage, TwoProducts {
  const std::int32_t* a_in_full;  // null if the scheme multiplies by a itself

  template <class Team, class Key>
  LC_HD void give_sparse(Team team, std::uint32_t item, const std::uint8_t* commitment,
                         const Key* windows) const {
    const glp::Params p = this->params;
    spread(team, glp::challenge_weight, [&](int term) {
      const int offset = this->offset_of(commitment, term);
      first.a[item][(2 * p.n - offset) & (p.n - 1)] = offset <= p.n ? 1 : p.p - 1;
    });
    glp::each_coefficient(team, p.n, [&](int i) { first.b[item][i] = p.lift(windows[p.n + i]); });
  }

  template <class Team>
  LC_HD void give_dense(Team team, std::uint32_t item) const {
    const glp::Params p = this->params;
    glp::each_coefficient(team, p.n, [&](int i) {
      second.a[item][i] = p.lift(this->slot(item).y1(p.n)[i]);
      second.b[item][i] = a_in_full[i];
    });
  }

  template <class Team>
  LC_HD void take_dense(Team team, std::uint32_t item) const {
    const int n = this->params.n;
    glp::each_coefficient(team, n, [&](int i) { this->slot(item).v(n)[i] = second.c[item][i]; });
  }
};

struct BeforeProposal : CutGlpStage<glp::Propose> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    draw(team, item);
    give_dense(team, item);
  }
};

struct AfterProposal : CutGlpStage<glp::Propose> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    take_dense(team, item);
    round_off(team, slot(item));
  }
};

struct BeforeResponse : CutGlpStage<glp::Respond> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    give_sparse(team, item, slot(item).commitment, keys[acceptances.round.item(item)].s(params.n));
  }
};

struct AfterResponse : CutGlpStage<glp::Respond> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    const std::int32_t p = params.p;
    const std::int32_t* product = first.c[item];
    respond(team, item, [&](auto use) {
      glp::each_coefficient(team, params.n,
                            [&](int i) { use(i, product[i] - (product[i] > p / 2 ? p : 0)); });
    });
  }
};

struct BeforeRecovery : CutGlpStage<glp::Recover> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    recover(team, item, [&](glp::Slot& /*own*/, const std::uint8_t* commitment, auto /*use*/) {
      give_sparse(team, item, commitment, keys[item].t());
      if (a_in_full != nullptr) {
        give_dense(team, item);
      }
    });
  }
};

struct AfterRecovery : CutGlpStage<glp::Recover> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t item) const {
    const glp::Params p = params;
    recover(team, item, [&](glp::Slot& own, const std::uint8_t* /*commitment*/, auto use) {
      if (a_in_full != nullptr) {
        take_dense(team, item);
      } else {
        multiply_dense(team, own);
      }
      glp::each_coefficient(team, p.n, [&](int i) { use(i, p.lift(-first.c[item][i])); });
    });
  }
};

template <class Exec>
class GlpExec : public Exec {
 public:
  GlpExec(const Exec& x, Multiplier& multiplier) : Exec(x), multiplier_(multiplier) {}

  using Exec::teams;

  void teams(std::uint32_t count, const glp::Propose& stage) {
    if (multiplier_.plans.dense) {
      run_cut<BeforeProposal, AfterProposal>(count, stage, false, true);
    } else {
      Exec::teams(count, stage);
    }
  }
  void teams(std::uint32_t count, const glp::Respond& stage) {
    run_cut<BeforeResponse, AfterResponse>(count, stage, true, false);
  }
  void teams(std::uint32_t count, const glp::Recover& stage) {
    run_cut<BeforeRecovery, AfterRecovery>(count, stage, true, multiplier_.plans.dense.has_value());
  }

 private:
  template <class Before, class After, class Stage>
  void run_cut(std::uint32_t count, const Stage& stage, bool sparse, bool dense) {
    const CutGlpStage<Stage> cut{stage, take_operands(*this, multiplier_, count),
                                 dense ? multiplier_.fixed_operand() : nullptr};
    Exec::teams(count, Copied<Before>{{cut}});
    if (sparse) {
      multiplier_.multiply(multiplier_.plans.by_small, cut.first.batch(count));
    }
    if (dense) {
      multiplier_.multiply(*multiplier_.plans.dense, cut.second.batch(count));
    }
    Exec::teams(count, Copied<After>{{cut}});
  }

  Multiplier& multiplier_;
};

}  // namespace latcrypt::polymul
