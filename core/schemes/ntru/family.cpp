// NTRU's rows of the registry, and its portable back end.
#include <array>

#include "core/schemes/host_exec.h"
#include "core/schemes/kem_row.h"
#include "core/schemes/ntru/run.h"
#include "core/schemes/scheme.h"

namespace latcrypt::ntru {
namespace {

constexpr KemFamily family{"ntru", false, run_with<HostExec, run<HostExec>>};

template <class P>
constexpr Scheme describe(std::string_view name, Costs costs) {
  return describe_kem<Operations<P>>(family, name, {ring::cyclic(P::n), P::q}, costs,
                                     {{P::sample_size, rejection_key_size}, {P::sample_size}});
}

constexpr std::array rows{describe<Hps2048509>("ntruhps2048509", {90, 25, 12, 8}),
                          describe<Hps2048677>("ntruhps2048677", {150, 45, 20, 13}),
                          describe<Hps4096821>("ntruhps4096821", {210, 65, 27, 16}),
                          describe<Hrss701>("ntruhrss701", {150, 45, 25, 14})};

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::ntru
