// The pieces of the KEMs against their definitions.
#include <gtest/gtest.h>
#include <sodium.h>

#include <array>

#include "core/batch/dispatcher.h"
#include "core/batch/registry.h"
#include "core/primitives/sha512.h"
#include "core/ring/convolution.h"
#include "core/schemes/host_exec.h"
#include "core/schemes/mlkem/run.h"
#include "core/schemes/ntruprime/radix.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

TEST(Modulus, ReducesEveryKindOfNumber) {
  std::mt19937 random(1);
  for (const std::int32_t q :
       {2, 3, 2048, 3329, 4591, 4621, 5167, 8383489, 1061093377, (1 << 30) - 1}) {
    const ring::Modulus modulus(q);
    std::vector<std::int32_t> numbers{INT32_MIN, INT32_MAX, -q, -1, 0, q - 1, q, q / 2, q / 2 + 1};
    std::generate_n(std::back_inserter(numbers), 100000,
                    [&] { return static_cast<std::int32_t>(random()); });
    for (const std::int64_t x : numbers) {
      ASSERT_EQ(modulus.reduce(static_cast<std::int32_t>(x)), (x % q + q) % q) << x << " " << q;
      ASSERT_EQ(modulus.centered(static_cast<std::int32_t>(x / 2)),
                ((x / 2 + q / 2) % q + q) % q - q / 2);
    }
  }
}

template <int... Bits>
void check_compression(int x) {
  const auto rounded = [&](int d) { return (2 * (x << d) + mlkem::q) / (2 * mlkem::q) % (1 << d); };
  EXPECT_TRUE(((mlkem::compress<Bits>(x) == rounded(Bits)) && ...)) << x;
}

TEST(MlKem, CompressionRoundsOverItsWholeDomain) {
  for (int x = 0; x < mlkem::q; ++x) {
    check_compression<1, 4, 5, 10, 11>(x);
  }
}

int general_products = 0;

// Takes a key's rows out of the NTT domain, and multiplies as every other family does.
template <class P, class Team>
struct PlainVector {
  mlkem::Poly<Team> polys[P::k];

  void set(Team /*team*/, int j, const mlkem::Poly<Team>& poly) { polys[j] = poly; }

  void times(Team team, mlkem::Poly<Team>& out, const mlkem::Transform* row) const {
    out = {};
    for (int j = 0; j < P::k; ++j, ++general_products) {
      mlkem::NttPoly<Team> entries;
      mlkem::Poly<Team> term;
      mlkem::load_transform(team, entries, row[j]);
      mlkem::untransform(team, term, entries);
      mlkem::Poly<Team> factor = polys[j];
      team.template each<mlkem::n>([&](At i) {
        term[i] = ring::centered<mlkem::q>(term[i]);
        factor[i] = ring::centered<mlkem::q>(factor[i]);
      });
      ring::multiply<mlkem::q, mlkem::q>(team, ring::negacyclic(mlkem::n), term, term, factor);
      team.template each<mlkem::n>(
          [&](At i) { out[i] = ring::reduce<mlkem::q>(out[i] + term[i]); });
    }
  }
};

template <class P>
void check_with_the_general_multiplier(const Algorithm& algorithm) {
  constexpr std::size_t count = 12;
  Scheme general = scheme_of(algorithm);
  general.portable = [](Arena& arena, int /*set*/, const Task& task) {
    HostExec x(arena);
    run_kem_task<mlkem::Operations<P, PlainVector>>(x, task);
  };
  const SecretKey key = seeded_key(1, algorithm);
  const Bytes seed = seeded_bytes(batch_seed_size, 2);
  const auto transcript = [&](const Scheme& scheme) {
    detail::Dispatcher dispatcher({Device::cpu, 1}, {.target = CpuTarget::portable});
    std::array<Bytes, 3> made{Bytes(count * algorithm.ciphertext_size), Bytes(count * 32),
                              Bytes(count * 32)};
    std::vector<Result> results(count);
    const auto run = [&](detail::Request request) {
      request.scheme = &scheme;
      request.set_batch_seed(ByteView(seed).first<batch_seed_size>());
      dispatcher.run(request);
      EXPECT_EQ(statuses(results), std::vector(count, Status::ok));
    };
    run(detail::encapsulate_request(algorithm, {.table = {&key.public_key(), 1}}, made[0], made[1],
                                    results));
    made[0][5] ^= 0x40;
    run(detail::decapsulate_request(algorithm, {.table = {&key, 1}},
                                    Rows::fixed(made[0], algorithm.ciphertext_size), made[2],
                                    results));
    return made;
  };
  general_products = 0;
  EXPECT_TRUE(transcript(general) == transcript(scheme_of(algorithm))) << algorithm.name;
  EXPECT_EQ(general_products, count * P::k * (2 * P::k + 3));
}

TEST(MlKem, TheGeneralMultiplierGivesTheBytesOfTheNtt) {
  check_with_the_general_multiplier<mlkem::MlKem512>(*find_algorithm("ml-kem-512"));
  check_with_the_general_multiplier<mlkem::MlKem768>(*find_algorithm("ml-kem-768"));
  check_with_the_general_multiplier<mlkem::MlKem1024>(*find_algorithm("ml-kem-1024"));
}

TEST(Sha512, AgreesWithLibsodiumAtEveryPadding) {
  for (int size = 0; size < 300; ++size) {
    const Bytes message = seeded_bytes(static_cast<std::size_t>(size) + 1, 3);
    Bytes expected(crypto_hash_sha512_BYTES);
    crypto_hash_sha512(expected.data(), message.data(), message.size());
    expected.resize(32);
    Bytes digest(32);
    sha512::hash_with_prefix(digest.data(), message[0], message.data() + 1, size);
    ASSERT_EQ(digest, expected) << size;
  }
}

template <int Count, int Range>
void check_radix(int size) {
  using Radix = ntruprime::Radix<Count, Range, 896>;
  ASSERT_EQ(Radix::size, size);
  const auto in_range = [](std::int32_t number) { return number >= 0 && number < Range; };
  for (std::size_t round = 0; round < 50; ++round) {
    Bytes bytes = round == 0 ? Bytes(Radix::size, 0xff) : seeded_bytes(Radix::size, round);
    Share<Solo, 896> numbers{};
    Radix::decode_vartime(Solo{}, numbers, bytes.data(), 0);
    EXPECT_TRUE(std::ranges::all_of(numbers.slots, in_range));
    if (round == 1) {
      std::fill_n(numbers.slots, Count, Range - 1);
    }
    Share<Solo, 896> again{};
    Radix::encode(Solo{}, bytes.data(), numbers);
    Radix::decode_vartime(Solo{}, again, bytes.data(), 0);
    EXPECT_TRUE(std::ranges::equal(again.slots, numbers.slots));
  }
}

TEST(NtruPrime, AnyBytesDecodeInRangeAndNumbersRoundTrip) {
  check_radix<653, 4621>(994);
  check_radix<761, 1531>(1007);
  check_radix<857, 5167>(1322);
}

}  // namespace
}  // namespace latcrypt::test
