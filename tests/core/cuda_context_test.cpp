// A program's own use of CUDA is undisturbed. A second context on the one card stands for another
// device, since a thread's current device is that of its current context.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <thread>

#include "lab/polymul/devices.h"
#include "lab/polymul/sample.h"
#include "tests/core/signing_job.h"

namespace latcrypt::test {
namespace {

// Calls the driver, which returns 0 for success.
template <class... Arguments>
int driver(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name))(arguments...);
}

void* current_context() {
  void* context = nullptr;
  EXPECT_EQ(driver("cuCtxGetCurrent", &context), 0);
  return context;
}

void* context_of(const std::shared_ptr<std::uint8_t>& memory) {
  constexpr int context_attribute = 1;
  void* context = nullptr;
  EXPECT_EQ(driver("cuPointerGetAttribute", &context, context_attribute, memory.get()), 0);
  return context;
}

// Opens, uses and closes the GPU in every way.
void expect_to_keep(void* programs) {
  const auto kept = [&](const char* after) { EXPECT_EQ(current_context(), programs) << after; };
  {
    detail::Dispatcher dispatcher({Device::gpu, 1});
    kept("starting");
    Gpu& gpu = *dispatcher.gpu().ready();
    EXPECT_NE(context_of(gpu.allocate(100)), programs);
    EXPECT_NE(context_of(dispatcher.allocate(100)), programs);
    kept("allocating and freeing");
    Job job(100);
    job.run(dispatcher);
    EXPECT_TRUE(job.made.rows == job.expected);
    kept("signing");
    if (const polymul::GpuKernels kernels = polymul::cuda_kernels(gpu);
        kernels.has_fourier_library()) {
      const polymul::Ring ring{ring::negacyclic(256), 49201153};
      const polymul::Plan plan(ring, polymul::Method::fft);
      polymul::Columns on_gpu = draw_sample(ring, polymul::OperandKind::full, 0, 2, 1);
      polymul::Columns on_cpu = on_gpu;
      polymul::GpuLane(kernels).multiply(plan, on_gpu.batch(ring));
      multiply_on_cpu(plan, on_cpu.batch(ring));
      EXPECT_EQ(on_gpu.c, on_cpu.c);
      kept("cuFFT");
    }
  }
  kept("closing");
}

TEST(CudaContext, StaysTheProgramsOnARealGpu) {
  try {
    open_gpu();
  } catch (const DeviceError& error) {
    GTEST_SKIP() << error.what();
  }
  std::thread([] {
    expect_to_keep(nullptr);
    int devices = 0;
    ASSERT_EQ(driver("cuDeviceGetCount", &devices), 0);
    void* programs = nullptr;
    ASSERT_EQ(driver("cuCtxCreate_v2", &programs, 0U, devices - 1), 0);
    expect_to_keep(programs);
    EXPECT_EQ(driver("cuCtxDestroy_v2", programs), 0);
  }).join();
}

}  // namespace
}  // namespace latcrypt::test
