#include "lab/polymul/cuda/cufft.h"

#include <cufft.h>
#include <dlfcn.h>

#include <bit>
#include <mutex>
#include <string>
#include <type_traits>
#include <utility>

#include "cuda/runtime/symbol.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::polymul {
namespace {

using cuda::find;

static_assert(std::is_same_v<cufftHandle, int>);
static_assert(sizeof(Complex) == sizeof(cufftDoubleComplex) &&
              alignof(Complex) == alignof(cufftDoubleComplex));

// Each may hold a work area as large as its data. A size needs one for each bit of a count.
constexpr std::size_t most_plans = 64;

// With several threads inside it, cuFFT 12.0 now and then fails to plan, or faults the device.
std::mutex cufft_mutex;

// It stays loaded. The toolkit's own folder is often unknown to the dynamic linker.
void* open_library() {
  const std::string name = "libcufft.so." + std::to_string(CUFFT_VER_MAJOR);
  for (const char* folder : {"", "/usr/local/cuda/lib64/"}) {
    if (void* library = dlopen((folder + name).c_str(), RTLD_NOW | RTLD_LOCAL)) {
      return library;
    }
  }
  throw DeviceError("fft on the GPU needs cuFFT, but " + name +
                    " cannot be loaded: install it, or name its folder in LD_LIBRARY_PATH");
}

struct Library {
  void* handle = open_library();
  decltype(&cufftPlanMany) plan_many = find<decltype(cufftPlanMany)>(handle, "cufftPlanMany");
  decltype(&cufftSetStream) set_stream = find<decltype(cufftSetStream)>(handle, "cufftSetStream");
  decltype(&cufftExecZ2Z) execute = find<decltype(cufftExecZ2Z)>(handle, "cufftExecZ2Z");
  decltype(&cufftDestroy) destroy = find<decltype(cufftDestroy)>(handle, "cufftDestroy");
};

const Library& library() {
  static const Library loaded;
  return loaded;
}

void check(cufftResult status, const char* doing) {
  if (status != CUFFT_SUCCESS) {
    throw DeviceError(std::string("cuFFT failed while ") + doing + ", with status " +
                      std::to_string(status));
  }
}

}  // namespace

bool Cufft::is_installed() {
  try {
    const cuda::OnOurDevice device;
    library();
    return true;
  } catch (const DeviceError&) {
    return false;
  }
}

int Cufft::plan_for(int size, std::uint32_t count) {
  if (const auto known = plans_.find({size, count}); known != plans_.end()) {
    return known->second;
  }
  cufftHandle plan = 0;
  check(library().plan_many(&plan, 1, &size, nullptr, 1, size, nullptr, 1, size, CUFFT_Z2Z,
                            static_cast<int>(count)),
        "planning");
  plans_[{size, count}] = plan;
  cudaDeviceSynchronize();  // since our stream would not wait for its tables; a failure shows later
  return plan;
}

void Cufft::forget_plans() {
  if (!plans_.empty()) {
    cudaStreamSynchronize(stream_);  // a failure shows at the next wait
  }
  const std::lock_guard lock(cufft_mutex);
  for (const auto& [shape, plan] : std::exchange(plans_, {})) {
    library().destroy(plan);
  }
}

void Cufft::run(const Transforms& transforms) {
  if (transforms.size == 1) {
    return;  // the identity
  }
  if (plans_.size() >= most_plans) {
    forget_plans();
  }
  const std::lock_guard lock(cufft_mutex);
  auto* data = reinterpret_cast<cufftDoubleComplex*>(transforms.data);
  // In powers of two, since each round of a rejection loop has another count, and plans are slow.
  for (std::uint32_t left = transforms.count, part = 0; left != 0; left -= part) {
    part = std::bit_floor(left);
    const cufftHandle plan = plan_for(transforms.size, part);
    check(library().set_stream(plan, stream_), "choosing a stream");
    check(library().execute(plan, data, data, transforms.inverse ? CUFFT_INVERSE : CUFFT_FORWARD),
          "transforming");
    data += std::ptrdiff_t{transforms.size} * part;
  }
}

}  // namespace latcrypt::polymul
