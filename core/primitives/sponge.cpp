#include "core/primitives/sponge.h"

#include <algorithm>
#include <array>

#include "latcrypt/secret.h"

namespace latcrypt {
namespace {

using RateBytes = std::array<std::uint8_t, 8 * keccak::shake128_rate>;
constexpr RateBytes zero_block{};

}  // namespace

// Sponges at a block boundary, absorbing side by side. A lane is free again when its input ends.
class Sponge::Lanes {
 public:
  explicit Lanes(const Sponge& model) : loops_(*model.loops_), rate_(model.rate_) {}
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;
  ~Lanes() { wipe(states_, sizeof states_); }

  void add(Sponge& sponge, ByteView input) {
    while (busy_ == loops_.lanes) {
      step();
    }
    int lane = 0;
    while (lanes_[lane].sponge != nullptr) {
      ++lane;
    }
    for (int i = 0; i < keccak::state_words; ++i) {
      states_[i * loops_.lanes + lane] = sponge.state_[i];
    }
    lanes_[lane] = {&sponge, input};
    ++busy_;
  }

  void finish() {
    while (busy_ > 1) {
      step();
    }
    for (int lane = 0; lane < loops_.lanes; ++lane) {
      if (Sponge* last = lanes_[lane].sponge) {
        release(lane, rate_);
        last->absorb(lanes_[lane].input);
      }
    }
  }

 private:
  struct Lane {
    Sponge* sponge = nullptr;
    ByteView input;
  };

  void step() {
    const std::uint8_t* blocks[keccak::most_lanes];
    RateBytes padded[keccak::most_lanes];
    for (int lane = 0; lane < loops_.lanes; ++lane) {
      const auto& [sponge, input] = lanes_[lane];
      blocks[lane] = sponge != nullptr ? input.data() : zero_block.data();
      if (sponge != nullptr && input.size() < rate_) {
        padded[lane] = zero_block;
        std::copy(input.begin(), input.end(), padded[lane].begin());
        blocks[lane] = padded[lane].data();
      }
    }
    loops_.step_lanes(states_, blocks, static_cast<int>(rate_ / 8));
    for (int lane = 0; lane < loops_.lanes; ++lane) {
      auto& [sponge, input] = lanes_[lane];
      if (sponge != nullptr && input.size() <= rate_) {
        release(lane, input.size());
      } else if (sponge != nullptr) {
        input = input.subspan(rate_);
      }
    }
  }

  void release(int lane, std::size_t used) {
    Sponge& sponge = *lanes_[lane].sponge;
    for (int i = 0; i < keccak::state_words; ++i) {
      sponge.state_[i] = states_[i * loops_.lanes + lane];
    }
    sponge.used_ = used;
    lanes_[lane].sponge = nullptr;
    --busy_;
  }

  alignas(64) std::uint64_t states_[keccak::state_words * keccak::most_lanes]{};
  Lane lanes_[keccak::most_lanes];
  const keccak::StreamLoops& loops_;
  std::size_t rate_;
  int busy_ = 0;
};

Sponge::Sponge(int bits, std::uint8_t suffix, CpuTarget target)
    : loops_(keccak::stream_loops(target)),
      rate_(static_cast<std::size_t>(1600 - 2 * bits) / 8),
      suffix_(suffix) {}

Sponge Sponge::shake(int bits, CpuTarget target) { return {bits, keccak::shake_suffix, target}; }

Sponge Sponge::sha3(int bits, CpuTarget target) { return {bits, keccak::sha3_suffix, target}; }

Sponge::~Sponge() { wipe(state_, sizeof state_); }

ByteView Sponge::fill(ByteView input) {
  const std::size_t count = std::min(input.size(), rate_ - used_);
  std::uint8_t* to = bytes() + used_;
  for (std::size_t i = 0; i < count; ++i) {
    to[i] ^= input[i];
  }
  used_ += count;
  return input.subspan(count);
}

void Sponge::permute() {
  loops_->steps(state_, zero_block.data(), 1, 0);
  used_ = 0;
}

void Sponge::absorb(ByteView bytes) {
  ByteView rest = fill(bytes);
  if (const std::size_t blocks = rest.size() / rate_; blocks != 0) {
    loops_->steps(state_, rest.data(), blocks, rate_words());
    rest = rest.subspan(blocks * rate_);
  }
  if (!rest.empty()) {
    permute();
    fill(rest);
  }
}

void Sponge::absorb(std::span<Sponge* const> sponges, std::span<const ByteView> pieces) {
  if (sponges.size() < 2 || sponges[0]->loops_->lanes == 1) {
    for (std::size_t i = 0; i < sponges.size(); ++i) {
      sponges[i]->absorb(pieces[i]);
    }
    return;
  }
  Lanes lanes(*sponges[0]);
  for (std::size_t i = 0; i < sponges.size(); ++i) {
    if (const ByteView rest = sponges[i]->fill(pieces[i]); !rest.empty()) {
      lanes.add(*sponges[i], rest);
    }
  }
  lanes.finish();
}

ByteView Sponge::close() {
  if (!squeezing_) {
    absorb({&suffix_, 1});
    state_[rate_words() - 1] ^= keccak::last_padding_bit;
    used_ = rate_;
    squeezing_ = true;
  }
  return {bytes(), sizeof state_};
}

void Sponge::start_output(std::span<Sponge* const> sponges) {
  if (sponges.size() < 2 || sponges[0]->loops_->lanes == 1) {
    return;  // squeeze does it
  }
  Lanes lanes(*sponges[0]);
  for (Sponge* sponge : sponges) {
    sponge->close();
    lanes.add(*sponge, {});
  }
  lanes.finish();
}

void Sponge::squeeze(std::span<std::uint8_t> out) {
  close();
  while (!out.empty()) {
    if (used_ == rate_) {
      permute();
    }
    const std::size_t count = std::min(out.size(), rate_ - used_);
    std::copy_n(bytes() + used_, count, out.begin());
    used_ += count;
    out = out.subspan(count);
  }
}

}  // namespace latcrypt
