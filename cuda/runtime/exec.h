// The executor (see core/schemes/task.h) of one stream: each stage is a kernel.
#pragma once

#include <device_launch_parameters.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/primitives/lanes.h"
#include "core/primitives/sponge_stage.h"
#include "core/schemes/arena.h"
#include "cuda/runtime/queue.h"
#include "cuda/warp/team.h"

namespace latcrypt::cuda {

// Small blocks spread the few threads of a sponge stage over all multiprocessors.
constexpr std::uint32_t block_threads = 128;
constexpr std::uint32_t block_teams = block_threads / warp::Team::size;

template <class Stage>
__global__ void items_kernel(std::uint32_t count, Stage stage) {
  const std::uint32_t i = blockIdx.x * block_threads + threadIdx.x;
  if (i < count) {
    stage(i);
  }
}

template <class Stage>
__global__ void sponges_kernel(std::uint32_t count, Stage stage) {
  run_sponges<keccak::OneLane>(stage, blockIdx.x * block_threads + threadIdx.x, count);
}

template <class Stage>
__global__ void lanes_kernel(std::uint32_t count, Stage stage) {
  const std::uint32_t i = blockIdx.x * block_threads + threadIdx.x;
  if (i < count) {
    stage(ThreadLane{}, i, count);
  }
}

// Four blocks to a multiprocessor hold the compiler to 128 registers.
template <class Stage>
__global__ void __launch_bounds__(block_threads, 4) teams_kernel(std::uint32_t count, Stage stage) {
  __shared__ warp::Exchange<degree_of<Stage>> exchanges[block_teams];
  const std::uint32_t team = threadIdx.x / warp::Team::size;
  const std::uint32_t i = blockIdx.x * block_teams + team;
  if (i < count) {
    stage(warp::Team{static_cast<int>(threadIdx.x % warp::Team::size), exchanges[team].words}, i);
  }
}

class Exec {
 public:
  using Words = std::uint32_t;

  Exec(Queue& queue, Arena& arena) : queue_(queue), arena_(arena) {}

  template <class T>
  T* scratch(std::size_t count) {
    return arena_.take<T>(count);
  }

  // The runtime stages pageable memory itself.
  template <class T>
  const T* constant(std::span<const T> values) {
    T* copy = scratch<T>(values.size());
    queue_.upload(copy, values.data(), values.size_bytes());
    return copy;
  }

  [[nodiscard]] std::uint32_t width() const { return queue_.width(); }
  void zero(void* data, std::size_t bytes) { queue_.zero(data, bytes); }
  std::uint32_t read(const std::uint32_t* counter) { return queue_.read(counter); }

  template <class Stage>
  void items(std::uint32_t count, const Stage& stage) {
    launch(items_kernel<Stage>, count, block_threads, stage);
  }

  template <class Stage>
  void sponges(std::uint32_t count, const Stage& stage) {
    launch(sponges_kernel<Stage>, count, block_threads, stage);
  }

  template <class Stage>
  void lanes(std::uint32_t count, const Stage& stage) {
    launch(lanes_kernel<Stage>, count, block_threads, stage);
  }

  template <class Stage>
  void teams(std::uint32_t count, const Stage& stage) {
    launch(teams_kernel<Stage>, count, block_teams, stage);
  }

 private:
  template <class Stage>
  void launch(void (*kernel)(std::uint32_t, Stage), std::uint32_t count, std::uint32_t per_block,
              Stage stage) {
    void* arguments[] = {&count, &stage};
    queue_.launch(reinterpret_cast<const void*>(kernel), (count + per_block - 1) / per_block,
                  block_threads, arguments);
  }

  Queue& queue_;
  Arena& arena_;
};

}  // namespace latcrypt::cuda
