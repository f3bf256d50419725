// polymul on the simulated warp, with a stand-in for cuFFT.
#include <cmath>
#include <numbers>
#include <vector>

#include "cuda/warp/toeplitz.h"
#include "cuda/warp/wide_ntt.h"
#include "cuda/warp/workspace.h"
#include "lab/polymul/run.h"
#include "tests/sim/warp.h"

namespace latcrypt::sim {
namespace {

using polymul::Complex;

// Like cuFFT, and unlike the CPU's transform, it leaves the values in their natural order.
void transform(Complex* out, const Complex* in, int size, int stride, const Complex* roots) {
  if (size == 1) {
    out[0] = in[0];
    return;
  }
  const int half = size / 2;
  transform(out, in, half, 2 * stride, roots);
  transform(out + half, in + stride, half, 2 * stride, roots);
  for (int k = 0; k < half; ++k) {
    const Complex odd = out[half + k] * roots[k * stride];
    out[half + k] = out[k] - odd;
    out[k] = out[k] + odd;
  }
}

void fourier(const polymul::Transforms& transforms) {
  const int size = transforms.size;
  std::vector<Complex> roots;
  for (int k = 0; k < size / 2; ++k) {
    const double angle = (transforms.inverse ? 2 : -2) * std::numbers::pi * k / size;
    roots.push_back({std::cos(angle), std::sin(angle)});
  }
  Complex* data = transforms.data;
  for (std::uint32_t i = 0; i < transforms.count; ++i, data += size) {
    transform(data, std::vector(data, data + size).data(), size, 1, roots.data());
  }
}

}  // namespace

void run_polymul(Exec& x, const polymul::Plan& plan, const polymul::Batch& batch) {
  polymul::run(x, plan, batch, fourier);
}

}  // namespace latcrypt::sim
