// ML-KEM's rows of the registry, and its portable back end.
#include "core/schemes/mlkem/family.h"

#include <array>

#include "core/schemes/host_exec.h"
#include "core/schemes/kem_row.h"
#include "core/schemes/mlkem/run.h"

namespace latcrypt::mlkem {
namespace {

constexpr KemFamily family{"mlkem", true, run_with<HostExec, run<HostExec>>};

template <class P>
constexpr Scheme describe(std::string_view name, Costs costs) {
  return describe_kem<Operations<P>>(family, name, {ring::negacyclic(n), q}, costs,
                                     {{2 * seed_size}, {seed_size}});
}

constexpr std::array rows{describe<MlKem512>("ml-kem-512", {7, 6, 4, 3}),
                          describe<MlKem768>("ml-kem-768", {11, 10, 5, 3}),
                          describe<MlKem1024>("ml-kem-1024", {17, 16, 7, 4})};

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::mlkem
