// The executor (see task.h) of one CPU thread. A vector back end replaces the stages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "core/primitives/lanes.h"
#include "core/primitives/sponge_stage.h"
#include "core/primitives/team.h"
#include "core/schemes/arena.h"

namespace latcrypt {

class HostExec {
 public:
  using Words = std::uint32_t;

  explicit HostExec(Arena& arena) : arena_(arena) {}

  template <class T>
  T* scratch(std::size_t count) {
    return arena_.take<T>(count);
  }

  // An array of the host's, which outlasts the task, where stages can read it. A GPU copies it into
  // scratch memory.
  template <class T>
  static const T* constant(std::span<const T> values) {
    return values.data();
  }

  static constexpr std::uint32_t width() { return 1; }
  static void zero(void* data, std::size_t bytes) { std::memset(data, 0, bytes); }
  static std::uint32_t read(const std::uint32_t* counter) { return *counter; }

  template <class Stage>
  static void items(std::uint32_t count, const Stage& stage) {
    for (std::uint32_t i = 0; i < count; ++i) {
      stage(i);
    }
  }

  template <class Stage>
  static void teams(std::uint32_t count, const Stage& stage) {
    for (std::uint32_t i = 0; i < count; ++i) {
      stage(Solo{}, i);
    }
  }

  template <class Stage>
  static void lanes(std::uint32_t count, const Stage& stage) {
    for (std::uint32_t i = 0; i < count; ++i) {
      stage(LaneShape<double, 1>{}, i, count);
    }
  }

  template <class Stage>
  static void sponges(std::uint32_t count, const Stage& stage) {
    for (std::uint32_t i = 0; i < count; ++i) {
      run_sponges<SharedPermutation>(stage, i, count);
    }
  }

 private:
  // One copy of the rounds for all stages.
  struct SharedPermutation : keccak::OneLane {
    [[gnu::noinline]] static void permute(std::uint64_t (&state)[keccak::state_words]) {
      keccak::permute(state);
    }
  };

  Arena& arena_;
};

}  // namespace latcrypt
