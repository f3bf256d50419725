#include "core/batch/gpu.h"

namespace latcrypt {

std::unique_ptr<Gpu> open_gpu() { throw DeviceError("no usable GPU: this build has no CUDA"); }

}  // namespace latcrypt
