// NTRU Prime's rows of the registry, and its portable back end.
#include <array>

#include "core/schemes/host_exec.h"
#include "core/schemes/kem_row.h"
#include "core/schemes/ntruprime/run.h"
#include "core/schemes/scheme.h"

namespace latcrypt::ntruprime {
namespace {

constexpr KemFamily family{"ntruprime", false, run_with<HostExec, run<HostExec>>};

// Key generation draws what gives g or G, then the short secret, then rho.
template <class P>
constexpr Scheme describe(std::string_view name, Costs costs) {
  return describe_kem<Operations<P>>(
      family, name, {ring::ntru_prime(P::p), P::q}, costs,
      {{P::first_draw, P::words_size, P::input_size}, {P::input_draw}, P::words_size});
}

constexpr std::array rows{describe<Sntrup653>("sntrup653", {240, 12, 24, 17}),
                          describe<Sntrup761>("sntrup761", {300, 14, 28, 19}),
                          describe<Sntrup857>("sntrup857", {380, 16, 35, 22}),
                          describe<Ntrulpr653>("ntrulpr653", {16, 10, 26, 20}),
                          describe<Ntrulpr761>("ntrulpr761", {18, 11, 30, 23}),
                          describe<Ntrulpr857>("ntrulpr857", {22, 12, 37, 27})};

}  // namespace

std::span<const Scheme> schemes() { return rows; }

}  // namespace latcrypt::ntruprime
