// Carries a plan out on any executor.
#pragma once

#include <stdexcept>

#include "core/schemes/arena.h"
#include "lab/polymul/plan.h"
#include "lab/polymul/stages/fft.h"
#include "lab/polymul/stages/karatsuba.h"
#include "lab/polymul/stages/montgomery.h"
#include "lab/polymul/stages/ntt.h"
#include "lab/polymul/stages/sparse.h"
#include "lab/polymul/stages/xnet.h"

namespace latcrypt::polymul {

// For a batch that is not empty. fourier(transforms) is the back end's (fourier.h).
template <class Exec, class Fourier>
void run(Exec& x, const Plan& plan, const Batch& batch, Fourier fourier) {
  const Products products(plan.ring, batch);
  switch (plan.method) {
    case Method::schoolbook:
      return multiply_by_karatsuba(x, products, 0);
    case Method::karatsuba:
      return multiply_by_karatsuba(x, products, karatsuba_levels(plan.ring.n));
    case Method::sparse:
      return multiply_sparse(x, prepare_sparse(x, products, 1));
    case Method::sliding_window:
      return multiply_sparse(x, prepare_sparse(x, products, plan.window));
    case Method::product_form:
      return multiply_product_form(x, products);
    case Method::montgomery:
      return multiply_by_montgomery(x, products);
    case Method::ntt:
      return multiply_by_ntt(x, products, plan.ntt.value());
    case Method::fft:
      return multiply_by_fft(x, products, {plan.ring, plan.largest_a}, plan.fourier.value(),
                             fourier);
    case Method::xnet:
    case Method::tensor:
      return multiply_by_xnet(x, products, plan.largest_a);
    case Method::automatic:
      break;
  }
  throw std::logic_error("a plan has no method");
}

template <class Exec>
void run_on_thread(Arena& arena, const Plan& plan, const Batch& batch) {
  Exec x(arena);
  run(x, plan, batch, [&](const Transforms& transforms) {
    teams(x, transforms.count, HostTransform{transforms, plan.fourier->roots.data()});
  });
}

}  // namespace latcrypt::polymul
