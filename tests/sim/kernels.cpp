#include <stdexcept>

#include "generated/family_runs.inc"

// The twins come after the schemes, as they do in the real kernels.
#include "cuda/warp/aes.h"
#include "cuda/warp/ntt.h"
#include "cuda/warp/sort.h"
#include "cuda/warp/toeplitz.h"
#include "cuda/warp/wide_ntt.h"
#include "lab/polymul/schemes/run.h"
#include "tests/sim/polymul.h"
#include "tests/sim/warp.h"

namespace latcrypt::sim {

void run_kernels(Exec& x, const Scheme& scheme, const Task& task) {
#define LC_FAMILY(name)                    \
  if (scheme.family == #name) {            \
    return name::run(x, scheme.set, task); \
  }
#include "generated/staged_families.inc"
#undef LC_FAMILY
  throw std::logic_error("the simulated GPU lacks this family");
}

void run_scheme_over(Stream& stream, polymul::Multiplier& multiplier, Arena& arena,
                     const Scheme& scheme, const Task& task) {
  // The stages run at once, so whatever the stream was given must be done before each.
  struct InTurn : polymul::Multiplier {
    InTurn(Stream& its_stream, Multiplier& queued)
        : Multiplier(queued.plans), stream(its_stream), inner(queued) {}

    std::int32_t* columns(std::size_t words) override { return inner.columns(words); }
    const std::int32_t* fixed_operand() override { return inner.fixed_operand(); }
    void multiply(const polymul::Plan& plan, const polymul::Batch& batch) override {
      inner.multiply(plan, batch);
      stream.wait();
    }

    Stream& stream;
    Multiplier& inner;
  } in_turn(stream, multiplier);
  stream.wait();
  polymul::run_scheme(Exec(arena, Order::descending, 8), in_turn, scheme, task);
}

}  // namespace latcrypt::sim
