#include "core/schemes/glp/constants.h"

#include <array>
#include <memory>
#include <mutex>

#include "core/schemes/deterministic_row.h"
#include "core/schemes/glp/params.h"

namespace latcrypt::glp {
namespace {

Constants compute(const Set& set) {
  const Params& p = set.params;
  Constants made{{ring::negacyclic(p.n), static_cast<std::uint32_t>(p.p)}, {}};
  Sponge sponge = Sponge::shake(256);
  deterministic::absorb(sponge, {set.name, "a"}, {});
  while (std::ssize(made.a) < p.n) {
    std::array<std::uint8_t, 4> word{};
    sponge.squeeze(word);
    if (const std::int32_t value = streams::field(word.data(), 0, p.t_bits); value < p.p) {
      made.a.push_back(value);
    }
  }
  ring::wide_forward(Solo{}, made.tables.with(made.tables.factors().data()), made.a.data(),
                     made.a.data());
  return made;
}

}  // namespace

const Constants& constants_of(int row) {
  struct LazyConstants {
    std::once_flag made;
    std::unique_ptr<Constants> constants;
  };
  static std::array<LazyConstants, std::size(sets)> of_sets;
  LazyConstants& lazy = of_sets.at(static_cast<std::size_t>(row));
  std::call_once(lazy.made,
                 [&] { lazy.constants = std::make_unique<Constants>(compute(sets[row])); });
  return *lazy.constants;
}

}  // namespace latcrypt::glp
