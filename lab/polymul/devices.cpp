#include "lab/polymul/devices.h"

#include <algorithm>
#include <cstring>

#include "core/primitives/float_environment.h"
#include "core/schemes/host_exec.h"
#include "lab/polymul/run.h"
#include "lab/polymul/simd/runner.h"
#include "latcrypt/secret.h"

namespace latcrypt::polymul {

void multiply_on_cpu(const Plan& plan, const Batch& batch, CpuTarget target) {
  const DefaultFloatEnvironment rounding;
  constexpr std::size_t cache = 32 << 10;
  const std::uint32_t step = plan.count_within(cache, 16);
  const std::size_t size = plan.scratch_size(step);
  thread_local SecretBytes memory;  // for its alignment
  if (memory.size() < size) {
    memory = SecretBytes(size);
  }
  const simd::PolymulRunner run =
      target == CpuTarget::portable ? run_on_thread<HostExec> : simd::polymul_for(target);
  for (std::uint32_t first = 0; first < batch.count; first += step) {
    Arena arena({memory.data(), size});
    run(arena, plan, batch.part(plan.ring, first, step));
  }
}

std::uint32_t GpuLane::capacity(const Plan& plan) const {
  // Up to five columns share a budget of their own.
  const std::size_t budget = gpu_.scratch_budget();
  const std::size_t columns = plan.method == Method::product_form ? 5 : 3;
  const std::size_t rows = budget / (columns * plan.ring.at(1) * sizeof(std::int32_t));
  return plan.count_within(budget,
                           static_cast<std::uint32_t>(std::min<std::size_t>(rows, 1 << 20)));
}

void GpuLane::load(const Plan& plan, const Batch& batch) {
  resident_ = batch;
  column_bytes_ = plan.ring.at(batch.count) * sizeof(std::int32_t);
  std::size_t staging = gpu_.is_pinned(batch.c, column_bytes_) ? 0 : Arena::room(column_bytes_);
  std::size_t memory = Arena::room(column_bytes_) + plan.scratch_size(batch.count);
  resident_.each_operand([&](const std::int32_t* rows) {
    staging += gpu_.is_pinned(rows, column_bytes_) ? 0 : Arena::room(column_bytes_);
    memory += Arena::room(column_bytes_);
  });
  const auto grow = [&](Buffer& buffer, std::size_t bytes, auto allocate) {
    if (buffer.size < bytes) {
      buffer = {};
      buffer = {(gpu_.*allocate)(bytes + bytes / 8), bytes + bytes / 8};
    }
  };
  grow(staging_, staging, &Gpu::allocate_pinned);
  grow(memory_, memory, &Gpu::allocate);

  Arena pinned({staging_.data.get(), staging});
  Arena device({memory_.data.get(), memory});
  resident_.each_operand([&](const std::int32_t*& rows) {
    const void* from =
        gpu_.is_pinned(rows, column_bytes_)
            ? rows
            : std::memcpy(pinned.take<std::uint8_t>(column_bytes_), rows, column_bytes_);
    auto* copy = device.take<std::int32_t>(plan.ring.at(batch.count));
    stream_->upload(copy, from, column_bytes_);
    rows = copy;
  });
  resident_.c = device.take<std::int32_t>(plan.ring.at(batch.count));
  scratch_ = std::span(memory_.data.get(), memory).subspan(device.used().size());
}

void GpuLane::compute(const Plan& plan) {
  Arena arena(scratch_);
  launch_(plan, arena, resident_);
}

// The uploads come before this download on the stream, so it may overwrite what they staged.
void GpuLane::unload(std::int32_t* c) {
  const bool direct = gpu_.is_pinned(c, column_bytes_);
  stream_->download(direct ? static_cast<void*>(c) : staging_.data.get(), resident_.c,
                    column_bytes_);
  stream_->wait();
  if (!direct) {
    std::memcpy(c, staging_.data.get(), column_bytes_);
  }
}

void GpuLane::multiply(const Plan& plan, const Batch& batch) {
  const std::uint32_t step = capacity(plan);
  for (std::uint32_t first = 0; first < batch.count; first += step) {
    const Batch part = batch.part(plan.ring, first, step);
    load(plan, part);
    compute(plan);
    unload(part.c);
  }
}

}  // namespace latcrypt::polymul
