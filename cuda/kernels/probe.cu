#include "cuda/kernels/families.h"

namespace latcrypt::cuda {
namespace {

__global__ void empty_kernel() {}

}  // namespace

cudaError_t probe_kernels() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(empty_kernel));
}

}  // namespace latcrypt::cuda
