// The engine's RSA and ECDSA on numbers that chance would never give.
#include <openssl/evp.h>
#include <openssl/x509.h>

#include "tests/core/classical.h"

namespace latcrypt::test {
namespace {

using formats::append;

// Runs of ones that end at the edges of limbs, so that a carry goes through each.
std::vector<Integer> runs_of_ones(int bits, int step) {
  std::vector<Integer> numbers;
  for (int length = 26; length < bits; length += step) {
    numbers.push_back(Integer::power_of_two(length) - 1);
    numbers.push_back(Integer::power_of_two(bits) - Integer::power_of_two(length));
  }
  return numbers;
}

Bytes rsa_key_bytes(const Integer& n, const Integer& e, std::size_t size) {
  Bytes bytes = n.bytes(size);
  append(bytes, e.bytes(8));
  return bytes;
}

class RsaEdges : public testing::TestWithParam<ClassicalSet> {};

TEST_P(RsaEdges, PowersAreLibcryptosAndOnlyBelowTheModulus) {
  const std::size_t size = number_size(GetParam());
  const int bits = 8 * static_cast<int>(size);
  const Integer most = Integer::power_of_two(bits) - 1;
  const Integer half = Integer::power_of_two(bits - 1);
  // Neighbouring lanes have exponents of different lengths.
  const std::vector<std::pair<Integer, Integer>> pairs{{most, 65537},
                                                       {half + 1, 3},
                                                       {most - Integer::power_of_two(bits / 2), 17},
                                                       {half + Integer::power_of_two(52) - 1, 5},
                                                       {most - 2, UINT64_MAX}};
  std::deque<ClassicalKey> keys;
  std::vector<const ClassicalKey*> table;
  table.reserve(pairs.size());
  for (const auto& [n, e] : pairs) {
    table.push_back(&keys.emplace_back(GetParam(), rsa_key_bytes(n, e, size)));
  }
  std::vector<std::uint32_t> index;
  Bytes signatures;
  Bytes blocks;
  std::vector<Status> expected;
  const auto add = [&](std::uint32_t key, const Integer& s) {
    const auto& [n, e] = pairs[key];
    index.push_back(key);
    append(signatures, s.bytes(size));
    append(blocks, (s < n ? s.power(e, n) : 0).bytes(size));
    expected.push_back(s < n ? Status::ok : Status::invalid);
  };
  for (std::uint32_t key = 0; key < pairs.size(); ++key) {
    const Integer& n = pairs[key].first;
    for (const Integer& s : {Integer(), Integer(1), n - 1, n, std::min(most, n + 1), most}) {
      add(key, s);
    }
  }
  for (const Integer& s : runs_of_ones(bits - 1, 26)) {
    add(static_cast<std::uint32_t>(index.size() % 3 == 0 ? 0 : 1 + index.size() / 3 % 3), s);
  }
  EveryEngine().each([&](Engine& engine) {
    Bytes found(blocks.size(), 1);
    std::vector<Result> results(index.size());
    recover_rsa_blocks(engine, {table, index, signatures}, found, results);
    EXPECT_EQ(statuses(results), expected);
    EXPECT_TRUE(found == blocks);
  });
}

TEST_P(RsaEdges, RefusesWhatIsNoKey) {
  const std::size_t size = number_size(GetParam());
  const Integer n = Integer::power_of_two(8 * static_cast<int>(size)) - 1;
  for (const auto& [modulus, e] : std::vector<std::pair<Integer, Integer>>{
           {n - 1, 3}, {n / 2, 3}, {0, 3}, {n, 0}, {n, 1}, {n, 4}}) {
    EXPECT_THROW(ClassicalKey(GetParam(), rsa_key_bytes(modulus, e, size)), Error);
  }
}

INSTANTIATE_TEST_SUITE_P(Classical, RsaEdges,
                         testing::Values(ClassicalSet::rsa2048, ClassicalSet::rsa3072,
                                         ClassicalSet::rsa4096));

class EcdsaEdges : public testing::TestWithParam<ClassicalSet> {
 protected:
  // The cases that follow are under it.
  void use_key(const ReferenceCurve::Point& point) {
    table_.push_back(&keys_.emplace_back(curve.set, curve.coordinates(point)));
    const Bytes spki = curve.spki(point);
    const std::uint8_t* next = spki.data();
    const std::shared_ptr<EVP_PKEY> key(d2i_PUBKEY(nullptr, &next, static_cast<long>(spki.size())),
                                        EVP_PKEY_free);
    reference_.reset(EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free);
    ASSERT_EQ(EVP_PKEY_verify_init(reference_.get()), 1);
  }

  void add(const Integer& e, const Integer& r, const Integer& s, bool good) {
    const Bytes hash = e.bytes(curve.size);
    const Bytes der = two_integers(r.der(), s.der());
    EXPECT_EQ(
        EVP_PKEY_verify(reference_.get(), der.data(), der.size(), hash.data(), hash.size()) == 1,
        good)
        << "case " << index_.size();
    index_.push_back(static_cast<std::uint32_t>(table_.size() - 1));
    append(hashes_, hash);
    append(signatures_, r.bytes(curve.size));
    append(signatures_, s.bytes(curve.size));
    expected_.push_back(good ? Status::ok : Status::invalid);
  }

  // One whose sum is u1 G + u2 Q, for Q = d G. It is good unless that is infinite.
  void add_sum(const Integer& d, const Integer& u1, const Integer& u2) {
    const Integer k = (u1 + u2 * d) % n;
    const Integer r = k == 0 ? Integer(1) : curve.x_of(curve.product(k)) % n;
    const Integer s = r * u2.inverse(n) % n;
    add(u1 * s % n, r, s, k != 0);
  }

  // The key under which (r, s) and e have this sum.
  void use_key_for(const ReferenceCurve::Point& sum, const Integer& e, const Integer& r,
                   const Integer& s) {
    use_key(curve.product((n - e) * r.inverse(n) % n, sum, s * r.inverse(n) % n));
  }

  [[nodiscard]] Integer first_x_from(Integer x) const {
    while (!curve.with_x(x)) {
      x = x + 1;
    }
    return x;
  }

  void expect_agreement() {
    EveryEngine().each([&](Engine& engine) {
      std::vector<Result> results(index_.size());
      verify_ecdsa(engine, {table_, index_, signatures_}, hashes_, results);
      EXPECT_EQ(statuses(results), expected_);
    });
  }

  const ReferenceCurve curve{GetParam()};
  const Integer& n = curve.n;
  const int bits = 8 * static_cast<int>(curve.size);

 private:
  std::deque<ClassicalKey> keys_;
  std::vector<const ClassicalKey*> table_;
  std::shared_ptr<EVP_PKEY_CTX> reference_;
  std::vector<std::uint32_t> index_;
  Bytes hashes_;
  Bytes signatures_;
  std::vector<Status> expected_;
};

// Under Q = G, a term of Q's meets its like or its opposite in these, first, in the middle or last.
TEST_P(EcdsaEdges, SumsThroughDoublingsOppositesAndInfinity) {
  use_key(curve.product(1));
  const Integer top = Integer::power_of_two(bits - 8);
  const std::vector<Integer> scalars{1, 2, 255, 257, top * 2 - 1, n - 1, n - 255};
  for (const Integer& u2 : scalars) {
    add_sum(1, 0, u2);
    for (const Integer& u1 : scalars) {
      add_sum(1, u1, u2);
    }
  }
  expect_agreement();
}

TEST_P(EcdsaEdges, CarriesAtEveryLimb) {
  use_key(curve.product(n - 2));
  for (const Integer& ones : runs_of_ones(bits - 1, 26)) {
    add_sum(n - 2, ones, n - ones);
    add_sum(n - 2, ones + 1, ones);
  }
  expect_agreement();
}

// 1 is also what stands in for an s that is out of range.
TEST_P(EcdsaEdges, ScalarsMustBeInRangeAndSpoilNoNeighbour) {
  const Integer r = first_x_from(1);
  use_key_for(curve.with_x(r), 7, r, 1);
  const Integer most = Integer::power_of_two(bits) - 1;
  add(7, r, 1, true);
  add(n + 7, r, n - 1, true);
  for (const Integer& bad : {Integer(), n, most}) {
    add(7, bad, 1, false);
    add(7, r, bad, false);
    add(0, bad, bad, false);
    add(7, r, 1, true);
  }
  add(7, n + r, 1, false);
  add(7, r, n + 1, false);
  expect_agreement();
}

TEST_P(EcdsaEdges, AnXBeyondTheOrderCountsAndOneBeyondThePrimeDoesNot) {
  const Integer large = first_x_from(n + 1);
  use_key_for(curve.with_x(large), 7, large - n, 5);
  add(7, large - n, 5, true);
  add(7, large, 5, false);
  const Integer small = first_x_from(1);
  const Integer wrapped = small + curve.p - n;
  use_key_for(curve.with_x(small), 7, wrapped, 5);
  add(7, wrapped, 5, false);
  expect_agreement();
}

TEST_P(EcdsaEdges, KeysMustBePointsWithCoordinatesBelowThePrime) {
  for (const Integer& ones : runs_of_ones(bits - 1, 26)) {
    Bytes key = curve.coordinates(curve.with_x(first_x_from(ones)));
    EXPECT_TRUE(is_curve_point(curve.set, key));
    key.back() ^= 1;
    EXPECT_FALSE(is_curve_point(curve.set, key));
  }
  const Integer x = first_x_from(0);
  Bytes beyond = curve.coordinates(curve.with_x(x));
  std::ranges::copy((x + curve.p).bytes(curve.size), beyond.begin());
  EXPECT_FALSE(is_curve_point(curve.set, beyond));
  EXPECT_THROW(ClassicalKey(curve.set, beyond), Error);
  EXPECT_THROW(ClassicalKey(curve.set, Bytes(2 * curve.size)), Error);
}

INSTANTIATE_TEST_SUITE_P(Classical, EcdsaEdges,
                         testing::Values(ClassicalSet::p256, ClassicalSet::p384));

}  // namespace
}  // namespace latcrypt::test
