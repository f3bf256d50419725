// Public keys and verification (Algorithm 16).
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/primitives/bound.h"
#include "core/primitives/packing.h"
#include "core/schemes/falcon/encoding.h"
#include "core/schemes/falcon/point.h"

namespace latcrypt::falcon {

template <class P>
struct PreparedPublic {
  typename P::StoredNtt h_hat;
  bool valid;
};

template <class P>
struct ImportPublicKey : OfDegree<P> {
  Column encoded;
  PreparedPublic<P>* keys;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t key) const {
    const std::uint8_t* pk = encoded.row(key);
    bool valid = encoded.size(key) == P::public_key_size && pk[0] == P::public_key_header;
    if (valid) {
      Poly<P, Team> h;
      std::int32_t too_large = 0;
      team.template each<P::n>([&](At i) {
        h[i] = read_field<h_bits>(pk + 1, i.index);
        too_large |= ct::less(q - 1, h[i]);
      });
      valid = !team.any(too_large);
      NttPoly<P, Team> h_hat;
      ntt(team, h_hat, h);
      store(team, keys[key].h_hat, h_hat);
    }
    if (team.lane() == 0) {
      keys[key].valid = valid;
    }
  }
};

// A mask: whether (c - s2 h, s2) is longer than the bound.
template <class P, class Team>
LC_HD std::int32_t too_long(Team team, const Poly<P, Team>& s2, const Packed<P>& point,
                            const typename P::StoredNtt& h_hat) {
  LC_BOUND(bound::below(s2.slots, q / 2 + 1));
  using Rq = typename P::Rq;
  NttPoly<P, Team> s2_hat;
  Poly<P, Team> s2_h;
  Poly<P, Team> c;
  ntt(team, s2_hat, s2);
  inner_product<1>(team, s2_h, &h_hat, &s2_hat);
  unpack<16>(team, c, point.bytes);
  // In two parts, since the whole may pass 2^31.
  std::int32_t low = 0;
  std::int32_t high = 0;
  team.template each<P::n>([&](At i) {
    const std::int32_t s1 = Rq::centered(Rq::canonical(c[i] - s2_h[i]));
    const std::int32_t squares = s1 * s1 + s2[i] * s2[i];
    low += squares & 0xffff;
    high += squares >> 16;
  });
  const std::int64_t norm = (std::int64_t{team.sum(high)} << 16) + team.sum(low);
  return static_cast<std::int32_t>((P::bound - norm) >> 63);
}

template <class P>
struct Verifying {
  Packed<P> point;
  Packed<P> s2;
  std::uint8_t nonce[nonce_size];
  bool well_formed;
};

template <class P>
struct DecodeSignature {
  Column signatures;
  Column digests;  // if the messages are such
  Verifying<P>* items;

  LC_HD void operator()(std::uint32_t i) const {
    const std::uint8_t* signature = signatures.row(i);
    Verifying<P>& item = items[i];
    bool good = decompress_vartime(item.s2, signature, static_cast<int>(signatures.size(i)));
    for (int at = 0; at < nonce_size; at += 8) {
      const std::uint64_t word = good ? load_unaligned(signature + 1 + at) : 0;
      store_word(item.nonce + at, word);
      // A digest that was made for another signature says nothing about this one.
      good = good && (digests.data == nullptr || word == load_unaligned(digests.row(i) + at));
    }
    item.well_formed = good;
  }
};

// The only place where a signature becomes good.
template <class P>
struct CheckNorm : OfDegree<P> {
  KeyLookup<PreparedPublic<P>> keys;
  const Verifying<P>* items;
  Result* results;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t index) const {
    const PreparedPublic<P>& key = keys[index];
    const Verifying<P>& item = items[index];
    Status status = key.valid ? Status::invalid : Status::bad_key;
    if (key.valid && item.well_formed) {
      Poly<P, Team> s2;
      unpack<16>(team, s2, item.s2.bytes);
      team.template each<P::n>([&](At i) { s2[i] -= s2_offset; });
      status = too_long<P>(team, s2, item.point, key.h_hat) == 0 ? Status::ok : Status::invalid;
    }
    if (team.lane() == 0) {
      results[index].status = status;
    }
  }
};

template <class P>
struct Verifier {
  using Public = PreparedPublic<P>;
  static constexpr std::size_t public_key_scratch = 0;
  static constexpr std::size_t verify_scratch = sizeof(Verifying<P>);

  template <class Exec>
  static void expand_public(Exec& x, const Task& task, Public* keys) {
    x.teams(task.key_count, ImportPublicKey<P>{{}, task.encoded_keys, keys});
  }

  template <class Exec>
  static void verify(Exec& x, const Task& task, KeyLookup<Public> keys) {
    auto* items = x.template scratch<Verifying<P>>(task.count);
    x.items(task.count,
            DecodeSignature<P>{task.signatures, task.digests ? task.messages : Column{}, items});
    hash_to_points<P>(x, task, {items->nonce, sizeof *items}, {items->point.bytes, sizeof *items});
    x.teams(task.count, CheckNorm<P>{{}, keys, items, task.results});
  }
};

}  // namespace latcrypt::falcon
