#include "tests/sim/warp.h"

#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace latcrypt {
namespace {

constexpr int lanes = warp::Team::size;
constexpr std::size_t stack_size = 512 << 10;  // enough with a sanitizer's padding

enum class Stop : std::uint8_t { barrier, vote, shuffle, tiles, end };

struct Operands {
  warp::Quad* sums;
  const std::uint32_t* left;
  const std::uint64_t* right;
  int count;
};

struct Context {
  ucontext_t first{};
  void* later[5]{};
  bool has_run = false;
};

#ifdef __x86_64__
// swapcontext makes a system call, and has ASan clear a whole stack. That would take most of the
// time.
__attribute__((noinline, no_sanitize("address"))) void resume(Context& to) {
  if (to.has_run) {
    __builtin_longjmp(to.later, 1);
  }
  setcontext(&to.first);
}

__attribute__((noinline, no_sanitize("address"))) void switch_between(Context& from, Context& to) {
  from.has_run = true;
  if (__builtin_setjmp(from.later) == 0) {
    resume(to);
    asm volatile("");  // or clang makes a tail call, and gives up the frame that is to be resumed
  }
}
#else
void switch_between(Context& from, Context& to) {
  from.has_run = true;
  swapcontext(&from.first, &to.first);
}
#endif

struct Fiber {
  Context context;
  std::vector<char> stack;
  Stop stop = Stop::end;
  std::int32_t offered = 0;
  Operands operands{};
};

struct Simulation {
  Context scheduler;
  std::array<Fiber, lanes> fibers;
  std::array<std::int32_t, lanes> published{};  // what each lane offered at the last collective
  warp::Exchange<2560> exchange{};
  const std::function<void(warp::Team)>* body = nullptr;
  int lane = 0;
};

thread_local Simulation simulation;

void stop_at(Stop stop, std::int32_t offered = 0) {
  Fiber& fiber = simulation.fibers.at(static_cast<std::size_t>(simulation.lane));
  fiber.stop = stop;
  fiber.offered = offered;
  switch_between(fiber.context, simulation.scheduler);
}

void start_lane() {
  while (true) {
    (*simulation.body)(warp::Team{simulation.lane, simulation.exchange.words});
    stop_at(Stop::end);
  }
}

// All lanes have stopped, with their operands in place.
void multiply_all_tiles() {
  const auto lane = [](int g, int h) -> const Operands& {
    const int number = 4 * g + h;
    return simulation.fibers.at(static_cast<std::size_t>(number)).operands;
  };
  std::int8_t rows[16][32];
  for (int row = 0; row < 16; ++row) {
    for (int word = 0; word < 8; ++word) {
      std::memcpy(rows[row] + 4 * word, lane(row % 8, word / 2).left + row / 8 + word % 2 * 2, 4);
    }
  }
  for (int tile = 0; tile < lane(0, 0).count; ++tile) {
    for (int c = 0; c < 8; ++c) {
      std::int8_t column[32];
      for (int h = 0; h < 4; ++h) {
        std::memcpy(column + 8 * h, lane(c, h).right + tile, 8);
      }
      for (int row = 0; row < 16; ++row) {
        std::int32_t& sum = lane(row % 8, c / 2).sums[tile].of[row / 8 * 2 + c % 2];
        sum = static_cast<std::int32_t>(std::int64_t{sum} +
                                        std::inner_product(column, column + 32, rows[row], 0));
      }
    }
  }
}

// One that has come to its end serves again as it is.
[[gnu::noinline]] void reset(Fiber& fiber) {
  if (fiber.context.has_run && fiber.stop == Stop::end) {
    return;
  }
  fiber.context.has_run = false;
  fiber.stack = std::vector<char>(stack_size);
  getcontext(&fiber.context.first);
  fiber.context.first.uc_stack = {fiber.stack.data(), 0, fiber.stack.size()};
  makecontext(&fiber.context.first, start_lane, 0);
}

}  // namespace

void sim::run_warp(Order order, int degree, const std::function<void(warp::Team)>& body) {
  simulation.body = &body;
  constexpr std::int32_t unused = 0x5a5a5a5a;
  std::ranges::fill(simulation.exchange.words, unused);
  std::ranges::for_each(simulation.fibers, reset);
  do {
    for (std::size_t i = 0; i < lanes; ++i) {
      const std::size_t lane = order == Order::ascending ? i : lanes - 1 - i;
      simulation.lane = static_cast<int>(lane);
      switch_between(simulation.scheduler, simulation.fibers.at(lane).context);
    }
    for (std::size_t i = 0; i < lanes; ++i) {
      if (simulation.fibers.at(i).stop != simulation.fibers[0].stop) {
        throw std::logic_error("the lanes of a warp have diverged");
      }
      simulation.published.at(i) = simulation.fibers.at(i).offered;
    }
    if (simulation.fibers[0].stop == Stop::tiles) {
      multiply_all_tiles();
    }
  } while (simulation.fibers[0].stop != Stop::end);
  if (simulation.exchange.words[degree + degree / 8] != unused) {
    throw std::logic_error("a stage has overrun its exchange");
  }
}

namespace warp {

void barrier() { stop_at(Stop::barrier); }

bool vote_any(bool predicate) {
  stop_at(Stop::vote, predicate ? 1 : 0);
  return std::ranges::count(simulation.published, 1) != 0;
}

std::int32_t shuffle_xor(std::int32_t value, int mask) {
  stop_at(Stop::shuffle, value);
  return simulation.published.at(static_cast<std::size_t>(simulation.lane ^ mask));
}

std::uint32_t atomic_increment(std::uint32_t* counter) { return (*counter)++; }

std::uint32_t funnel_shift(std::uint32_t low, std::uint32_t high, int shift) {
  return static_cast<std::uint32_t>((std::uint64_t{high} << 32 | low) >> shift);
}

Quad load_constant(const std::int32_t* from) {
  if (reinterpret_cast<std::uintptr_t>(from) % sizeof(Quad) != 0) {
    std::abort();  // as the device would
  }
  return {{from[0], from[1], from[2], from[3]}};
}

void multiply_tiles(Quad* sums, const std::uint32_t* left, const std::uint64_t* right, int count) {
  simulation.fibers.at(static_cast<std::size_t>(simulation.lane)).operands = {sums, left, right,
                                                                              count};
  stop_at(Stop::tiles);
}

}  // namespace warp
}  // namespace latcrypt
