// HashToPoint (Algorithm 3). A digest is the nonce, then the sponge's state after nonce and
// message.
#pragma once

#include <cstdint>

#include "core/primitives/sponge_stage.h"
#include "core/schemes/falcon/params.h"
#include "core/schemes/task.h"

namespace latcrypt::falcon {

// Its input is public.
template <class P>
struct PointSampler {
  WordWriter out;

  template <int Rate, class Squeezed>
  LC_HD bool take(const Squeezed& block) {
    WordWriter own = out;  // a copy stays in registers
    LC_DEVICE_UNROLL
    for (int word = 0; word < Rate; ++word) {
      std::uint64_t draws = swap_bytes(block[word]);  // the last is lowest
      std::uint64_t kept = 0;
      int kept_bits = 0;
      LC_UNROLL
      for (int i = 0; i < 4; ++i, draws >>= 16) {
        const auto t = static_cast<std::int32_t>(draws & 0xffff);
        const std::int32_t accepted = ct::less(t, 5 * q);
        kept = kept << (accepted & 16) | (static_cast<std::uint32_t>(t & accepted) % q);
        kept_bits += accepted & 16;
      }
      if (own.bits < 16 * P::n) {
        own.append(kept, kept_bits);
      }
    }
    out = own;
    return own.bits >= 16 * P::n;
  }
};

template <class P>
struct PointStage {
  static constexpr int rate = keccak::shake256_rate;
  Column messages;
  Output nonces;
  Output points;

  LC_HD PointSampler<P> output(std::uint32_t i) const { return {{points.row(i), 0, 0}}; }
};

template <class P>
struct PointOfMessage : PointStage<P> {
  LC_HD ByteInput<nonce_size> input(std::uint32_t i) const {
    ct::declassify_bytes(this->nonces.row(i), nonce_size);  // it is in the signature
    return {this->nonces.row(i), this->messages.row(i), static_cast<int>(this->messages.size(i)),
            keccak::shake_suffix};
  }
};

template <class P>
struct PointOfDigest : PointStage<P> {
  LC_HD const std::uint8_t* resume(std::uint32_t i) const {
    return this->messages.row(i) + nonce_size;
  }
};

template <class P, class Exec>
void hash_to_points(Exec& x, const Task& task, Output nonces, Output points) {
  const PointStage<P> stage{task.messages, nonces, points};
  if (task.digests) {
    x.sponges(task.count, PointOfDigest<P>{stage});
  } else {
    x.sponges(task.count, PointOfMessage<P>{stage});
  }
}

}  // namespace latcrypt::falcon
