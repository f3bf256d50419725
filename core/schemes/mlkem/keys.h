// Makes keys from seeds (FIPS 203, Algorithms 13 and 16), and checks and expands encoded ones
// (sections 7.2 and 7.3).
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/primitives/binomial.h"
#include "core/ring/modulus.h"
#include "core/schemes/kem.h"
#include "core/schemes/mlkem/arithmetic.h"

namespace latcrypt::mlkem {

// Algorithm 7, SampleNTT. Its input is public.
struct UniformSampler {
  WordWriter out;

  template <int Rate, class Squeezed>
  LC_HD bool take(const Squeezed& block) {
    static_assert(Rate % 3 == 0, "no candidate straddles two blocks");
    if constexpr (Squeezed::samples) {
      out.bits = 16 * block.template append_below_vartime<Rate, q, n>(
                          reinterpret_cast<std::int16_t*>(out.to), out.bits / 16);
      return out.bits == 16 * n;
    }
    WordWriter writer = out;  // a copy stays in registers
    LC_DEVICE_UNROLL
    for (int word = 0; word < Rate; word += 3) {
      offer_vartime(writer, block[word]);
      offer_vartime(writer, block[word] >> 48 | block[word + 1] << 16);
      offer_vartime(writer, block[word + 1] >> 32 | block[word + 2] << 32);
      offer_vartime(writer, block[word + 2] >> 16);
    }
    out = writer;
    return out.bits >= 16 * n;
  }

  // Four candidates, in the low 48 bits.
  LC_HD static void offer_vartime(WordWriter& writer, std::uint64_t candidates) {
    if (writer.bits >= 16 * n) {
      return;
    }
    std::uint64_t kept = 0;
    int kept_bits = 0;
    LC_UNROLL
    for (int shift = 36; shift >= 0; shift -= 12) {  // from the last, so that the first ends lowest
      const auto candidate = static_cast<std::int32_t>(candidates >> shift & 0xfff);
      const std::int32_t accepted = ct::less(candidate, q);
      kept = kept << (accepted & 16) | static_cast<std::uint32_t>(candidate & accepted);
      kept_bits += accepted & 16;
    }
    writer.append(kept, kept_bits);
  }
};

// A key of either kind on its way to being prepared.
template <class P>
struct alignas(32) KeyBytes {
  std::uint8_t dk[P::secret_key_size];  // of which a public key uses only ek
  std::uint8_t d[seed_size];
  std::uint8_t sigma[seed_size];
  std::uint8_t noise[2 * P::k][P::noise_size];
  bool from_seed;
};

template <class P, class Key>
struct KeyWork {
  Column encoded;
  KeyBytes<P>* bytes;
  Key* keys;
};

template <class P>
using SecretKeyWork = KeyWork<P, PreparedSecret<P>>;

// Algorithm 6, for a vector. Returns this lane's mask of whether an entry is q or more.
template <class P, class Team>
LC_HD std::int32_t decode_vector(Team team, Transform* to, const std::uint8_t* from) {
  std::int32_t too_large = 0;
  LC_ROLLED
  for (int j = 0; j < P::k; ++j) {
    Poly<Team> entries;
    unpack<12>(team, entries, from + j * packed_size(12));
    team.template each<n>([&](At i) { too_large |= ct::less(q - 1, entries[i]); });
    save(team, to[j].entries, entries);
  }
  team.sync();
  return too_large;
}

template <class P>
struct ImportPublicKey : KeyWork<P, PreparedPublic<P>> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t i) const {
    std::uint8_t* ek = this->bytes[i].dk + P::vector_size;
    const bool fits =
        import_row(team, ek, P::public_key_size, this->encoded, i, P::public_key_size);
    const bool too_large = team.any(decode_vector<P>(team, this->keys[i].rows[P::k], ek));
    if (team.lane() == 0) {
      this->keys[i].valid = fits && !too_large;
    }
  }
};

template <class P>
struct ImportSecretKey : SecretKeyWork<P> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t i) const {
    KeyBytes<P>& key = this->bytes[i];
    const bool from_seed = this->encoded.size(i) == 2 * seed_size;
    bool fits = true;
    if (from_seed) {
      copy_bytes(team, key.d, this->encoded.row(i), seed_size);
      copy_bytes(team, key.dk + P::z_offset, this->encoded.row(i) + seed_size, seed_size);
    } else {
      fits = import_row(team, key.dk, P::secret_key_size, this->encoded, i, P::secret_key_size);
    }
    if (team.lane() == 0) {
      key.from_seed = from_seed;
      this->keys[i].valid = fits;
    }
  }
};

// Writes the two halves of G's output to two places.
struct Halves {
  std::uint8_t* first;
  std::uint8_t* second;

  template <int Rate, class Squeezed>
  LC_HD bool take(const Squeezed& block) {
    LC_UNROLL
    for (int word = 0; word < seed_size / 8; ++word) {
      store_word(first + 8 * word, block[word]);
      store_word(second + 8 * word, block[word + seed_size / 8]);
    }
    return true;
  }
};

// (rho, sigma) = G(d || k).
template <class P>
struct SplitSeed : SecretKeyWork<P> {
  static constexpr int rate = keccak::Sha3With512::rate;

  [[nodiscard]] LC_HD bool wanted(std::uint32_t i) const { return this->bytes[i].from_seed; }
  LC_HD Concatenation<seed_size, 0, 1, keccak::sha3_suffix> input(std::uint32_t i) const {
    return {this->bytes[i].d, nullptr, P::k};
  }
  LC_HD Halves output(std::uint32_t i) const {
    return {this->bytes[i].dk + P::rho_offset, this->bytes[i].sigma};
  }
};

template <class P, class Key>
struct ExpandA : KeyWork<P, Key> {
  static constexpr int rate = keccak::shake128_rate;
  static constexpr std::uint32_t per_key = P::k * P::k;

  LC_HD Concatenation<seed_size, 0, 2> input(std::uint32_t i) const {
    const std::uint8_t* rho = this->bytes[i / per_key].dk + P::rho_offset;
    ct::declassify_bytes(rho, seed_size);  // it is in the public key
    return {rho, nullptr, (i % P::k) << 8 | i % per_key / P::k};
  }
  LC_HD UniformSampler output(std::uint32_t i) const {
    Transform& to = public_half(this->keys[i / per_key]).rows[i % per_key / P::k][i % P::k];
    return {{reinterpret_cast<std::uint8_t*>(to.entries), 0, 0}};
  }
};

template <class P>
struct DrawKeyNoise : SecretKeyWork<P> {
  static constexpr int rate = keccak::shake256_rate;
  static constexpr std::uint32_t per_key = 2 * P::k;

  [[nodiscard]] LC_HD bool wanted(std::uint32_t i) const {
    return this->bytes[i / per_key].from_seed;
  }
  LC_HD Concatenation<seed_size, 0, 1> input(std::uint32_t i) const {
    return {this->bytes[i / per_key].sigma, nullptr, i % per_key};
  }
  LC_HD Squeeze<P::noise_size> output(std::uint32_t i) const {
    return {this->bytes[i / per_key].noise[i % per_key], 0};
  }
};

// t = A s + e, in one direction or the other.
template <class P>
struct RelateKeys : SecretKeyWork<P> {
  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t i) const {
    if (this->bytes[i].from_seed) {
      derive(team, this->keys[i], this->bytes[i]);
    } else {
      refuse_key(team, this->keys[i], check(team, this->keys[i], this->bytes[i].dk));
    }
  }

  template <class Team>
  LC_HD static void keep(Team team, Transform& to, std::uint8_t* encoded,
                         const NttPoly<Team>& from) {
    each_pair<Rq>(team, [&](At i) {
      const std::int32_t* pair = from.entries.slots + i.slot;
      store_word(reinterpret_cast<std::uint8_t*>(to.entries + i.index),
                 ring::reduce<q>(pair[0]) | ring::reduce<q>(pair[1]) << 16);
    });
    team.sync();
    Poly<Team> entries;
    load(team, entries, to.entries);
    pack<12>(team, encoded, entries);
  }

  template <class Team>
  LC_HD static void derive(Team team, PreparedSecret<P>& key, KeyBytes<P>& bytes) {
    NttVector<P, Team> s;
    Poly<Team> noise;
    LC_DEVICE_UNROLL
    for (int j = 0; j < P::k; ++j) {
      sample_binomial<P::eta1>(team, noise, bytes.noise[j]);
      s.set(team, j, noise);
      keep(team, key.s_hat[j], bytes.dk + j * packed_size(12), s.hat[j]);
    }
    LC_ROLLED
    for (int row = 0; row < P::k; ++row) {
      NttPoly<Team> t_hat;
      NttPoly<Team> e_hat;
      sample_binomial<P::eta1>(team, noise, bytes.noise[P::k + row]);
      ntt(team, e_hat, noise);
      sum_products<P::k>(team, t_hat, &key.public_key.rows[0][row], P::k, s.hat);
      team.template each<n>([&](At i) { t_hat.entries[i] += e_hat.entries[i]; });
      keep(team, key.public_key.rows[P::k][row], bytes.dk + (P::k + row) * packed_size(12), t_hat);
    }
  }

  // The pairwise test: s and t - A s are both short. Unlike a trial encapsulation, it cannot miss.
  // Returns this lane's mask of faults.
  template <class Team>
  LC_HD static std::int32_t check(Team team, PreparedSecret<P>& key, const std::uint8_t* dk) {
    std::int32_t fault = decode_vector<P>(team, key.s_hat, dk);
    fault |= decode_vector<P>(team, key.public_key.rows[P::k], dk + P::vector_size);
    NttVector<P, Team> s;
    LC_DEVICE_UNROLL
    for (int j = 0; j < P::k; ++j) {
      load_transform(team, s.hat[j], key.s_hat[j]);
    }
    LC_ROLLED
    for (int row = 0; row < 2 * P::k; ++row) {
      NttPoly<Team> short_hat;
      load_transform(team, short_hat,
                     row < P::k ? key.public_key.rows[P::k][row] : key.s_hat[row - P::k]);
      if (row < P::k) {
        NttPoly<Team> product;
        sum_products<P::k>(team, product, &key.public_key.rows[0][row], P::k, s.hat);
        team.template each<n>([&](At i) { short_hat.entries[i] -= product.entries[i]; });
      }
      Poly<Team> noise;
      untransform(team, noise, short_hat);
      team.template each<n>(
          [&](At i) { fault |= ct::reaches(Rq::centered(noise[i]), P::eta1 + 1); });
    }
    return fault;
  }
};

template <class P>
struct FinishSecretKey : SecretKeyWork<P> {
  KeyOutputs outputs;

  template <class Team>
  LC_HD void operator()(Team team, std::uint32_t i) const {
    PreparedSecret<P>& key = this->keys[i];
    std::uint8_t* dk = this->bytes[i].dk;
    if (this->bytes[i].from_seed) {
      copy_bytes(team, dk + P::hash_offset, key.public_key.hash, seed_size);
    } else {
      refuse_key(team, key,
                 bytes_differ(team, dk + P::hash_offset, key.public_key.hash, seed_size));
    }
    team.sync();
    copy_bytes(team, key.z, dk + P::z_offset, seed_size);
    export_row(team, outputs.public_keys, i, dk + P::vector_size);
    export_row(team, outputs.expanded_keys, i, dk);
  }
};

template <class P>
struct KeyOperations {
  using Secret = PreparedSecret<P>;
  using Public = PreparedPublic<P>;
  using HashKey = HashRows<keccak::Sha3With256, P::public_key_size, seed_size>;

  static constexpr std::size_t secret_key_scratch = sizeof(KeyBytes<P>);
  static constexpr std::size_t public_key_scratch = sizeof(KeyBytes<P>);

  static std::size_t generate_scratch(std::uint32_t items) {
    return items * (sizeof(Secret) + secret_key_scratch);
  }

  template <class Exec>
  static void generate(Exec& x, const Task& task) {
    const Output seeds = task.secret_keys_out;
    draw_random<2 * seed_size>(x, task, seeds);
    Task expanding = task;
    expanding.key_count = task.count;
    expanding.encoded_keys = {seeds.data, nullptr, seeds.stride, 2 * seed_size};
    auto* keys = x.template scratch<Secret>(task.count);
    expand_secret(x, expanding, keys);
    x.items(task.count, ReportKey<Secret>{keys, task.results});
  }

  template <class Exec>
  static void expand_secret(Exec& x, const Task& task, Secret* keys) {
    const std::uint32_t count = task.key_count;
    auto* bytes = x.template scratch<KeyBytes<P>>(count);
    const SecretKeyWork<P> work{task.encoded_keys, bytes, keys};
    x.teams(count, ImportSecretKey<P>{work});
    x.sponges(count, SplitSeed<P>{work});
    x.sponges(count * P::k * P::k, ExpandA<P, Secret>{work});
    x.sponges(count * 2 * P::k, DrawKeyNoise<P>{work});
    x.teams(count, RelateKeys<P>{work});
    x.sponges(count, HashKey{{bytes->dk + P::vector_size, sizeof *bytes},
                             {keys->public_key.hash, sizeof *keys}});
    x.teams(count, FinishSecretKey<P>{work, KeyOutputs(task)});
  }

  template <class Exec>
  static void expand_public(Exec& x, const Task& task, Public* keys) {
    const std::uint32_t count = task.key_count;
    auto* bytes = x.template scratch<KeyBytes<P>>(count);
    const KeyWork<P, Public> work{task.encoded_keys, bytes, keys};
    x.teams(count, ImportPublicKey<P>{work});
    x.sponges(count * P::k * P::k, ExpandA<P, Public>{work});
    x.sponges(count,
              HashKey{{bytes->dk + P::vector_size, sizeof *bytes}, {keys->hash, sizeof *keys}});
  }
};

}  // namespace latcrypt::mlkem
