#include "core/primitives/turboshake.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/primitives/keccak_stream.h"
#include "core/primitives/turboshake_loops.h"

namespace latcrypt::turboshake {
namespace {

// The end of a message with its padding. The extra zero may push that into a second block.
using Ending = std::array<std::uint8_t, 2 * block_size>;

// Returns the number of blocks.
std::size_t pad(ByteView rest, bool then_zero, std::uint8_t domain, Ending& ending) {
  const std::size_t size = rest.size() + (then_zero ? 1 : 0);
  const std::size_t blocks = size / block_size + 1;
  ending.fill(0);
  std::ranges::copy(rest, ending.begin());
  ending[size] = domain;
  ending[blocks * block_size - 1] ^= 0x80;
  return blocks;
}

// A lane takes the next message as soon as it has finished one.
class Lanes {
 public:
  Lanes(std::span<const Message> messages, std::size_t count, Absorb absorb)
      : waiting_(messages), count_(count), absorb_(absorb) {}

  void run() {
    while (true) {
      const Lane* shortest = nullptr;
      for (std::size_t i = 0; i < count_; ++i) {
        advance(i);
        if (lanes_[i].blocks != 0 && (shortest == nullptr || lanes_[i].blocks < shortest->blocks)) {
          shortest = &lanes_[i];
        }
      }
      if (shortest == nullptr) {
        return;
      }
      const std::size_t steps = shortest->blocks;
      std::array<const std::uint8_t*, keccak::most_lanes> blocks{};
      for (std::size_t i = 0; i < count_; ++i) {
        blocks[i] = (lanes_[i].blocks != 0 ? lanes_[i] : *shortest).next;  // an idle one repeats it
      }
      absorb_(states_, blocks.data(), steps);
      for (Lane& lane : std::span(lanes_).first(count_)) {
        if (lane.blocks != 0) {
          lane.blocks -= steps;
          lane.next += steps * block_size;
        }
      }
    }
  }

 private:
  struct Lane {
    const Message* message = nullptr;
    const std::uint8_t* next = nullptr;
    std::size_t blocks = 0;  // that follow `next`
    bool in_ending = false;
    Ending ending{};
  };

  // Leaves the lane with blocks to absorb, unless no message is left for it.
  void advance(std::size_t i) {
    Lane& lane = lanes_[i];
    if (lane.blocks == 0 && lane.in_ending) {
      for (std::size_t word = 0; word < sizeof(FileDigest) / 8; ++word) {
        store_word(lane.message->digest->data() + 8 * word, states_[word * count_ + i]);
      }
      lane.message = nullptr;
      lane.in_ending = false;
    }
    if (lane.message == nullptr && !waiting_.empty()) {
      lane.message = waiting_.data();
      waiting_ = waiting_.subspan(1);
      lane.next = lane.message->bytes.data();
      lane.blocks = lane.message->bytes.size() / block_size;
      for (std::size_t word = 0; word < keccak::state_words; ++word) {
        states_[word * count_ + i] = 0;
      }
    }
    if (lane.blocks == 0 && lane.message != nullptr) {
      const auto& [bytes, then_zero, domain, digest] = *lane.message;
      lane.blocks = pad(bytes.last(bytes.size() % block_size), then_zero, domain, lane.ending);
      lane.next = lane.ending.data();
      lane.in_ending = true;
    }
  }

  alignas(64) std::uint64_t states_[keccak::state_words * keccak::most_lanes]{};
  std::span<const Message> waiting_;
  std::size_t count_;
  Absorb absorb_;
  std::array<Lane, keccak::most_lanes> lanes_{};
};

}  // namespace

void hash(std::span<const Message> messages, CpuTarget target) {
  const Loops& loops = loops_for(target);
  if (messages.size() == 1) {
    Lanes(messages, 1, loops.absorb_one).run();
  } else if (!messages.empty()) {
    Lanes(messages, loops.lanes, loops.absorb_lanes).run();
  }
}

void absorb(std::uint64_t* state, ByteView blocks, CpuTarget target) {
  const std::uint8_t* start = blocks.data();
  loops_for(target).absorb_one(state, &start, blocks.size() / block_size);
}

FileDigest finish(std::uint64_t* state, ByteView rest, std::uint8_t domain, CpuTarget target) {
  Ending ending;
  const std::size_t blocks = pad(rest, false, domain, ending);
  absorb(state, ByteView(ending).first(blocks * block_size), target);
  FileDigest digest;
  std::memcpy(digest.data(), state, digest.size());
  return digest;
}

}  // namespace latcrypt::turboshake
