#include "tests/sim/polymul.h"

#include <cmath>
#include <numbers>
#include <vector>

#include "cuda/warp/toeplitz.h"
#include "cuda/warp/wide_ntt.h"
#include "lab/polymul/cuda/workspace.h"
#include "lab/polymul/run.h"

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

void launch(Stream& stream, const polymul::Plan& plan, Arena& arena, polymul::Batch batch) {
  std::vector<ByteView> columns;
  const auto add = [&](const std::int32_t* rows) {
    columns.emplace_back(reinterpret_cast<const std::uint8_t*>(rows),
                         plan.ring.at(batch.count) * sizeof *rows);
  };
  batch.each_operand(add);
  add(batch.c);
  FakeGpu::launch(stream, arena, columns, [&plan, batch](Exec& x) { run_polymul(x, plan, batch); });
}

}  // namespace

void run_polymul(Exec& x, const polymul::Plan& plan, const polymul::Batch& batch) {
  polymul::run(x, plan, batch, fourier);
}

polymul::GpuKernels polymul_kernels(Gpu& gpu) {
  return {gpu, [](Stream& stream) { return std::bind_front(launch, std::ref(stream)); },
          [] { return true; }};
}

}  // namespace latcrypt::sim
