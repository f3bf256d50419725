// What the tests of RSA and ECDSA share: the back ends, and libcrypto's numbers and curves.
#pragma once

#include <gtest/gtest.h>
#include <openssl/bn.h>
#include <openssl/ec.h>
#include <openssl/objects.h>

#include <deque>

#include "core/batch/access.h"
#include "formats/encoding/der.h"
#include "tests/core/fixtures.h"
#include "tests/sim/fake_gpu.h"

namespace latcrypt::test {

// LATCRYPT_CLASSICAL_ONLY lists the back ends to run, so that machines can share a long run.
inline bool is_chosen(std::string_view name) {
  static const char* const only = std::getenv("LATCRYPT_CLASSICAL_ONLY");
  return only == nullptr || std::string_view(only).find(name) != std::string_view::npos;
}

// Each CPU target, the kernels on the simulated GPU, and a card if there is one.
class EveryEngine {
 public:
  EveryEngine() {
    for (const CpuTarget target : cpu_targets()) {
      add(name_of(target), Device::cpu, {.target = target});
    }
    add("simulated", Device::gpu, fake_.tuning());
    try {
      add("card", Device::gpu, {});
    } catch (const DeviceError&) {
      EXPECT_FALSE(std::getenv("LATCRYPT_CLASSICAL_ONLY")) << "there is no card";
    }
    EXPECT_FALSE(engines_.empty());
  }

  template <class F>
  void each(const F& use) {
    for (auto& [name, engine] : engines_) {
      SCOPED_TRACE(name);
      use(engine);
    }
  }

 private:
  void add(std::string_view name, Device device, const detail::Tuning& tuning) {
    if (!is_chosen(name)) {
      return;
    }
    Engine engine({Device::cpu});
    detail::Access::owned_dispatcher(engine) =
        std::make_unique<detail::Dispatcher>(EngineOptions{device, 1}, tuning);
    engines_.emplace_back(name, std::move(engine));
  }

  sim::FakeGpu fake_{sim::Order::ascending};
  std::deque<std::pair<std::string_view, Engine>> engines_;
};

inline BN_CTX* bn_context() {
  thread_local const std::shared_ptr<BN_CTX> context(BN_CTX_new(), BN_CTX_free);
  return context.get();
}

class Integer {
 public:
  Integer(std::uint64_t value = 0) { BN_set_word(get(), value); }
  explicit Integer(ByteView bytes) {
    BN_bin2bn(bytes.data(), static_cast<int>(bytes.size()), get());
  }

  // The one that `compute` writes.
  template <class F>
  static Integer by(const F& compute) {
    Integer out;
    EXPECT_TRUE(compute(out.get()));
    return out;
  }
  static Integer copy_of(const BIGNUM* value) {
    return by([&](BIGNUM* out) { return BN_copy(out, value); });
  }
  static Integer power_of_two(int bits) {
    return by([&](BIGNUM* out) { return BN_set_bit(out, bits); });
  }
  static Integer random(std::mt19937_64& source, std::size_t size) {
    return Integer(seeded_bytes(size, source()));
  }

  [[nodiscard]] BIGNUM* get() const { return value_.get(); }
  [[nodiscard]] int bits() const { return BN_num_bits(get()); }
  [[nodiscard]] Bytes bytes(std::size_t size) const {
    Bytes out(size);
    EXPECT_GE(BN_bn2binpad(get(), out.data(), static_cast<int>(size)), 0);
    return out;
  }
  // The contents of a DER INTEGER.
  [[nodiscard]] Bytes der() const { return bytes(static_cast<std::size_t>(bits()) / 8 + 1); }

  bool operator==(const Integer& b) const { return BN_cmp(get(), b.get()) == 0; }
  bool operator<(const Integer& b) const { return BN_cmp(get(), b.get()) < 0; }
  Integer operator+(const Integer& b) const {
    return by([&](BIGNUM* out) { return BN_add(out, get(), b.get()); });
  }
  Integer operator-(const Integer& b) const {
    return by([&](BIGNUM* out) { return BN_sub(out, get(), b.get()); });
  }
  Integer operator*(const Integer& b) const {
    return by([&](BIGNUM* out) { return BN_mul(out, get(), b.get(), bn_context()); });
  }
  Integer operator/(const Integer& b) const {
    return by([&](BIGNUM* out) { return BN_div(out, nullptr, get(), b.get(), bn_context()); });
  }
  Integer operator%(const Integer& m) const {
    return by([&](BIGNUM* out) { return BN_nnmod(out, get(), m.get(), bn_context()); });
  }
  [[nodiscard]] Integer inverse(const Integer& m) const {
    return by([&](BIGNUM* out) { return BN_mod_inverse(out, get(), m.get(), bn_context()); });
  }
  [[nodiscard]] Integer power(const Integer& exponent, const Integer& m) const {
    return by(
        [&](BIGNUM* out) { return BN_mod_exp(out, get(), exponent.get(), m.get(), bn_context()); });
  }

 private:
  std::shared_ptr<BIGNUM> value_{BN_new(), BN_free};
};

class ReferenceCurve {
 public:
  using Point = std::shared_ptr<EC_POINT>;

  explicit ReferenceCurve(ClassicalSet of)
      : set(of),
        size(number_size(of)),
        group_(EC_GROUP_new_by_curve_name(of == ClassicalSet::p256 ? NID_X9_62_prime256v1
                                                                   : NID_secp384r1),
               EC_GROUP_free),
        p(Integer::copy_of(EC_GROUP_get0_field(group_.get()))),
        n(Integer::copy_of(EC_GROUP_get0_order(group_.get()))) {}

  // g G + k Q.
  [[nodiscard]] Point product(const Integer& g, const Point& q = {}, const Integer& k = 0) const {
    const Point out = blank();
    EXPECT_EQ(EC_POINT_mul(group_.get(), out.get(), g.get(), q.get(), q ? k.get() : nullptr,
                           bn_context()),
              1);
    return out;
  }
  [[nodiscard]] Point sum(const Point& a, const Point& b) const {
    const Point out = blank();
    EXPECT_EQ(EC_POINT_add(group_.get(), out.get(), a.get(), b.get(), bn_context()), 1);
    return out;
  }
  // Null if there is none.
  [[nodiscard]] Point with_x(const Integer& x) const {
    const Point out = blank();
    return EC_POINT_set_compressed_coordinates(group_.get(), out.get(), x.get(), 0, bn_context()) ==
                   1
               ? out
               : nullptr;
  }
  // x and then y, or zeros for infinity.
  [[nodiscard]] Bytes coordinates(const Point& point) const {
    Bytes bytes(1 + 2 * size);
    EC_POINT_point2oct(group_.get(), point.get(), POINT_CONVERSION_UNCOMPRESSED, bytes.data(),
                       bytes.size(), bn_context());
    return {bytes.begin() + 1, bytes.end()};
  }
  [[nodiscard]] Integer x_of(const Point& point) const {
    return Integer(ByteView(coordinates(point)).first(size));
  }

  [[nodiscard]] Bytes spki(const Point& point) const {
    Bytes encoded = coordinates(point);
    encoded.insert(encoded.begin(), 4);
    formats::der::Writer out;
    out.nest(formats::der::Tag::sequence, [&] {
      out.nest(formats::der::Tag::sequence, [&] {
        out.oid("1.2.840.10045.2.1");
        out.oid(set == ClassicalSet::p256 ? "1.2.840.10045.3.1.7" : "1.3.132.0.34");
      });
      out.bit_string(encoded);
    });
    return formats::copy_of<Bytes>(out.take());
  }

  const ClassicalSet set;
  const std::size_t size;

 private:
  [[nodiscard]] Point blank() const { return {EC_POINT_new(group_.get()), EC_POINT_free}; }

  std::shared_ptr<EC_GROUP> group_;

 public:
  const Integer p;
  const Integer n;
};

// An RSAPublicKey, or an ECDSA signature.
inline Bytes two_integers(ByteView first, ByteView second) {
  formats::der::Writer out;
  out.nest(formats::der::Tag::sequence, [&] {
    out.add(formats::der::Tag::integer, first);
    out.add(formats::der::Tag::integer, second);
  });
  return formats::copy_of<Bytes>(out.take());
}

}  // namespace latcrypt::test
