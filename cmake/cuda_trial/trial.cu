// The toolkit's headers that the back end and lab/polymul use, and some of the host compiler's
// C++20.
#include <cuda_runtime.h>
#include <cufft.h>

#include <span>

__global__ void kernel() {}

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
