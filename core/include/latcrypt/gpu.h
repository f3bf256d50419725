// For a job that knows more than one batch shows, and cuts its work to suit the device.
#pragma once

#include "latcrypt/latcrypt.h"

namespace latcrypt {

/// With Device::automatic, starts the GPU in the background, if there is one.
void start_gpu(Engine& engine);
/// A batch then wants thousands of items.
bool is_gpu_running(Engine& engine);

/// Memory for a column that holds no secret, with any contents. A running GPU reaches a large one
/// without a copy. The engine takes it back on release, to lend it again, and does not wipe it.
std::shared_ptr<std::uint8_t> borrow_public_column(Engine& engine, std::size_t size);

}  // namespace latcrypt
