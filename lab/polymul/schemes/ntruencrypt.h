// An executor for NTRUEncrypt's encryption that has a method make r h.
#pragma once

#include "core/schemes/ntruencrypt/run.h"
#include "lab/polymul/schemes/operands.h"

namespace latcrypt::polymul {

template <int N>
using Blind = typename ntruencrypt::Sves<N>::template Blind<ntruencrypt::PreparedPublic<N>>;

// In product form, the second product's a and b hold r's other two factors.
template <int N>
struct BeforeBlinding : Blind<N>, TwoProducts {
  bool in_factors;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t slot) const {
    const ntruencrypt::Params& p = this->hashes.params;
    const std::uint32_t index = this->hashes.round.item(slot);
    ntruencrypt::Positions<Team, N> list(team, this->hashes.items[index].candidates, p.candidates);
    LC_ROLLED
    for (int factor = 0; factor < (in_factors ? 3 : 1); ++factor) {
      Share<Team, N> r{};
      if (in_factors) {
        list.add_ternary(r, p.r.d(factor), 2 * p.r.d(factor), -1);
      } else {
        list.take(r, p, p.r, -1);
      }
      std::int32_t* to =
          factor == 0 ? first.a[slot] : (factor == 1 ? second.a[slot] : second.b[slot]);
      team.template each<N>([&](At i) {
        if (i.index < p.n) {
          to[i.index] = r[i] & (ntruencrypt::q - 1);
        }
      });
    }
    const std::int16_t* h = this->keys[index].h;
    spread(team, p.n, [&](int i) { first.b[slot][i] = h[i]; });
    if (team.lane() == 0) {
      this->items[index].faults = list.exhausted();
    }
  }
};

template <int N>
struct AfterBlinding : Blind<N> {
  Table<std::int32_t> products;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t slot) const {
    Share<Team, N> big_r;
    team.template each<N>(
        [&](At i) { big_r[i] = i.index < products.width ? products[slot][i.index] : 0; });
    this->keep(team, this->hashes.round.item(slot), big_r);
  }
};

template <class Exec, int N>
class NtruEncryptExec : public Exec {
 public:
  NtruEncryptExec(const Exec& x, Multiplier& multiplier) : Exec(x), multiplier_(multiplier) {}

  using Exec::teams;

  void teams(std::uint32_t count, const Blind<N>& stage) {
    const Plan& plan = multiplier_.plans.by_small;
    const TwoProducts columns = take_operands(*this, multiplier_, count);
    Batch batch = columns.first.batch(count);
    if (plan.method == Method::product_form) {
      batch.a2 = columns.second.a.data;
      batch.a3 = columns.second.b.data;
    }
    Exec::teams(count, BeforeBlinding<N>{stage, columns, batch.in_product_form()});
    multiplier_.multiply(plan, batch);
    Exec::teams(count, AfterBlinding<N>{stage, columns.first.c});
  }

  void encrypt(const ntruencrypt::Set& set, const Task& task) {
    using Operations = ntruencrypt::Operations<N>;
    with_keys<typename Operations::Public>(
        *this, task, [&](auto* keys) { Operations::expand_public(*this, task, keys, set); },
        [&](auto keys) { Operations::encrypt(*this, set, task, keys); });
  }

 private:
  Multiplier& multiplier_;
};

}  // namespace latcrypt::polymul
