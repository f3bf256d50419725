// NTRU-MLS's rows of the registry, and its portable back end.
#include <array>

#include "core/schemes/deterministic_row.h"
#include "core/schemes/host_exec.h"
#include "core/schemes/ntrumls/run.h"
#include "core/schemes/scheme.h"
#include "core/schemes/signature.h"

namespace latcrypt::ntrumls {
namespace {

template <std::size_t Row>
constexpr Scheme describe(double mean_attempts) {
  using S = Operations<capacity_of(sets[Row])>;
  constexpr double attempt = sets[Row].params.n * sets[Row].params.n / 7000.0;  // microseconds
  Scheme row = deterministic::row_of<sets, Row>("ntrumls");
  row.ring = {ring::cyclic(sets[Row].params.n), 1 << sets[Row].params.log_q};
  row.prepared_secret_size = sizeof(typename S::Secret);
  row.prepared_public_size = sizeof(typename S::Public);
  row.costs = {8 * attempt, 8 * attempt, (mean_attempts + 2) * attempt, attempt / 2};
  row.scratch_size = signature_scratch<S>;
  row.portable = run_with<HostExec, run<HostExec>>;
  return row;
}

constexpr std::array rows{describe<0>(3),  describe<1>(2),   describe<2>(3),
                          describe<3>(2),  describe<4>(137), describe<5>(26),
                          describe<6>(73), describe<7>(38),  describe<8>(104)};

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::ntrumls
