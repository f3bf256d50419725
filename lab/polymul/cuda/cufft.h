// cuFFT on one stream. The library is loaded when it is first used, so nothing else needs it.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <map>
#include <utility>

#include "cuda/runtime/context.h"
#include "lab/polymul/fourier.h"

namespace latcrypt::polymul {

class Cufft {
 public:
  explicit Cufft(cudaStream_t stream) : stream_(stream) {}
  Cufft(const Cufft&) = delete;
  Cufft& operator=(const Cufft&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape): if there is a plan, the library is loaded
  ~Cufft() {
    const cuda::OnOurDevice device;
    forget_plans();
  }

  static bool is_installed();
  // On our device. Throws DeviceError, also if the library is missing.
  void run(const Transforms& transforms);

 private:
  int plan_for(int size, std::uint32_t count);
  void forget_plans();

  cudaStream_t stream_;
  std::map<std::pair<int, std::uint32_t>, int> plans_;
};

}  // namespace latcrypt::polymul
