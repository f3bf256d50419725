// ML-KEM's rows of the registry, and its portable back end.
#include "core/schemes/mlkem/family.h"

#include <array>

#include "core/schemes/host_exec.h"
#include "core/schemes/kem_row.h"
#include "core/schemes/mlkem/run.h"
#include "core/simd/families.h"

namespace latcrypt::mlkem {
namespace {

constexpr KemFamily family{"ml-kem", true, run_with<HostExec, run<HostExec>>, simd::mlkem_for};
constexpr Draws draws{{2 * seed_size}, {seed_size}};

constexpr std::array rows{
    describe_kem<Operations<MlKem512>>(family, "ml-kem-512", {7, 6, 4, 3}, draws),
    describe_kem<Operations<MlKem768>>(family, "ml-kem-768", {11, 10, 5, 3}, draws),
    describe_kem<Operations<MlKem1024>>(family, "ml-kem-1024", {17, 16, 7, 4}, draws)};

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::mlkem
