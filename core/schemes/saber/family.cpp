// Saber's rows of the registry, and its portable back end.
#include <array>

#include "core/schemes/host_exec.h"
#include "core/schemes/kem_row.h"
#include "core/schemes/saber/run.h"
#include "core/schemes/scheme.h"

namespace latcrypt::saber {
namespace {

constexpr KemFamily family{"saber", false, run_with<HostExec, run<HostExec>>};

template <class P>
constexpr Scheme describe(std::string_view name, Costs costs) {
  return describe_kem<Operations<P>>(family, name, {ring::negacyclic(n), 1 << q_bits}, costs,
                                     {{seed_size, seed_size, seed_size}, {seed_size}});
}

constexpr std::array rows{describe<LightSaber>("lightsaber", {10, 8, 10, 9}),
                          describe<Saber>("saber", {17, 14, 18, 16}),
                          describe<FireSaber>("firesaber", {27, 22, 28, 24})};

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::saber
