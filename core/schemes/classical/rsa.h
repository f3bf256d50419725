// RSAVP1 (RFC 8017, section 5.2.2): a signature to the power of the public exponent. The caller
// compares the padding.
#pragma once

#include "core/ring/montgomery.h"
#include "core/schemes/keyed.h"

namespace latcrypt::classical {

// A key is its modulus and then its exponent in 8 bytes, both big-endian.
template <int Bits>
struct Rsa {
  static constexpr int bits = Bits;
  static constexpr int size = Bits / 8;
  static constexpr int words = Bits / 1024 * 20;
  static constexpr int key_size = size + 8;
  static_assert(words * ring::stored_bits >= Bits + 2);

  struct Public {
    ring::StoredModulus<words> modulus;
    std::uint64_t exponent;
    bool valid;
  };
};

template <class L, class P>
struct PrepareRsaKeys {
  Column encoded;
  typename P::Public* keys;
  std::uint32_t count;

  LC_HD void operator()(std::uint32_t group) const {
    L::apart([&] {
      const ring::LaneItems<L> items{group, count};
      for (int lane = 0; lane < L::lanes; ++lane) {
        read(encoded.row(items[lane]), keys[items[lane]]);
      }
      ring::LargeModulus<L, P::words>::prepare(
          P::bits, [&](int lane) { return &keys[items[lane]].modulus; });
    });
  }

  // A key that is refused gets the bits that the arithmetic relies on all the same.
  LC_HD static void read(const std::uint8_t* bytes, typename P::Public& key) {
    const std::uint64_t exponent = swap_bytes(load_unaligned(bytes + P::size));
    key.valid =
        bytes[0] >= 0x80 && bytes[P::size - 1] % 2 == 1 && exponent % 2 == 1 && exponent > 1;
    key.exponent = exponent | 3U * !key.valid;
    ring::Stored<P::words>& n = key.modulus.value;
    n = ring::Stored<P::words>::from_bytes(bytes, P::size);
    n.limb[0] |= 1;
    n.limb[(P::bits - 1) / ring::stored_bits] |= std::uint64_t{1}
                                                 << (P::bits - 1) % ring::stored_bits;
  }
};

template <class L, class P>
struct RecoverRsaBlocks {
  using Number = ring::Number<L, P::words>;

  KeyLookup<typename P::Public> keys;
  Column signatures;
  Output blocks;
  Result* results;
  std::uint32_t count;

  LC_HD void operator()(std::uint32_t group) const {
    L::apart([&] {
      const ring::LaneItems<L> items{group, count};
      const ring::LargeModulus<L, P::words> n([&](int lane) { return &keys[items[lane]].modulus; });
      const Number s =
          Number::from_bytes(P::size, [&](int lane) { return signatures.row(items[lane]); });
      const Number block = power(n, s, items);
      const auto in_range = s.is_below(n.value);
      for (int lane = 0; lane < L::lanes; ++lane) {
        const std::uint32_t i = items[lane];
        block.stored(lane).to_bytes(blocks.row(i), P::size);
        results[i].status = !keys[i].valid                          ? Status::bad_key
                            : ring::lane_of<L>(in_range, lane) != 0 ? Status::ok
                                                                    : Status::invalid;
      }
    });
  }

  // By squaring and multiplying. A lane with a shorter exponent joins in at its own top bit.
  [[nodiscard]] LC_HD Number power(const ring::LargeModulus<L, P::words>& n, const Number& s,
                                   const ring::LaneItems<L>& items) const {
    std::uint64_t any = 0;
    for (int lane = 0; lane < L::lanes; ++lane) {
      any |= keys[items[lane]].exponent;
    }
    const Number base = n.to_montgomery(s);
    Number x = base;
    LC_ROLLED
    for (int bit = 62 - leading_zeros(any); bit > 0; --bit) {
      const auto above = [&](int lane) { return keys[items[lane]].exponent >> bit; };
      const auto is_set = ring::by_lane<L>([&](int lane) { return 0 - (above(lane) & 1); });
      const auto waits =
          ring::by_lane<L>([&](int lane) { return 0 - std::uint64_t{above(lane) <= 1}; });
      x = n.square(x);
      if (ring::any_lane<L>(is_set)) {
        x.take(n.multiply(x, base), is_set);
      }
      if (ring::any_lane<L>(waits)) {
        x.take(base, waits);
      }
    }
    // The last bit is set. A product with the plain s also leaves Montgomery's form.
    return n.reduced(n.multiply(n.square(x), s));
  }
};

template <class L, class P, class Exec>
void run_rsa(Exec& x, const Task& task) {
  using Items = ring::LaneItems<L>;
  using Key = typename P::Public;
  with_keys<Key>(
      x, task,
      [&](Key* keys) {
        x.items(Items::groups(task.key_count),
                PrepareRsaKeys<L, P>{task.encoded_keys, keys, task.key_count});
      },
      [&](KeyLookup<Key> keys) {
        x.items(Items::groups(task.count),
                RecoverRsaBlocks<L, P>{keys, task.signatures, task.messages_out, task.results,
                                       task.count});
      });
}

}  // namespace latcrypt::classical
