// Runs warp code on the host: 32 fibers that yield at every barrier, vote and shuffle.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>

#include "core/schemes/host_exec.h"
#include "core/schemes/scheme.h"
#include "cuda/warp/team.h"

namespace latcrypt::sim {

// The order in which lanes run between two collectives. Code that lacks a barrier gives a wrong
// result in at least one of them.
enum class Order : std::uint8_t { ascending, descending };

// Throws std::logic_error if the lanes do not all reach the same collectives, or use more of the
// exchange than a stage of this degree has.
void run_warp(Order order, int degree, const std::function<void(warp::Team)>& body);

// The executor of a simulated GPU.
class Exec : public HostExec {
 public:
  Exec(Arena& arena, Order order, std::uint32_t width)
      : HostExec(arena), order_(order), width_(width) {}

  [[nodiscard]] std::uint32_t width() const { return width_; }

  template <class T>
  const T* constant(std::span<const T> values) {
    T* copy = scratch<T>(values.size());
    std::ranges::copy(values, copy);
    return copy;
  }

  template <class Stage>
  void teams(std::uint32_t count, const Stage& stage) const {
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t item = order_ == Order::ascending ? i : count - 1 - i;
      run_warp(order_, degree_of<Stage>, [&](warp::Team team) { stage(team, item); });
    }
  }

  template <class Stage>
  static void lanes(std::uint32_t count, const Stage& stage) {
    for (std::uint32_t i = 0; i < count; ++i) {
      stage(ThreadLane{}, i, count);
    }
  }

 private:
  Order order_;
  std::uint32_t width_;
};

// Runs a task through the same instantiation of its family as the real kernels.
void run_kernels(Exec& x, const Scheme& scheme, const Task& task);

}  // namespace latcrypt::sim
