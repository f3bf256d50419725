// GLP's rows of the registry, and its portable back end.
#include <array>
#include <utility>

#include "core/schemes/deterministic_row.h"
#include "core/schemes/glp/run.h"
#include "core/schemes/host_exec.h"
#include "core/schemes/scheme.h"

namespace latcrypt::glp {
namespace {

template <std::size_t Row>
constexpr Scheme describe() {
  constexpr int n = sets[Row].params.n;
  static_assert(sets[Row].params.commitment_size() <= Slot::commitment_room);
  constexpr double attempt = n / 100.0;  // microseconds
  Scheme row = deterministic::row_of<sets, Row>("glp");
  row.ring = {ring::negacyclic(n), sets[Row].params.p};
  row.prepared_secret_size = Key::size(n, true);
  row.prepared_public_size = Key::size(n, false);
  row.costs = {2 * attempt, 2 * attempt, 9 * attempt, attempt};
  row.scratch_size = [](Op op, std::uint32_t items, std::uint32_t encoded_keys,
                        std::uint32_t width) {
    return scratch_size(n, op, items, encoded_keys, width);
  };
  row.portable = run_with<HostExec, run<HostExec>>;
  return row;
}

constexpr auto rows = []<std::size_t... Row>(std::index_sequence<Row...>) {
  return std::array{describe<Row>()...};
}
(std::make_index_sequence<std::size(sets)>());

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::glp
