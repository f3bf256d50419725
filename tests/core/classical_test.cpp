// Whole RSA and ECDSA signatures, half of them altered: each back end alone gives libcrypto's
// answers. LATCRYPT_CLASSICAL_CASES sets how many of each kind.
#include "tests/core/classical.h"

#include <atomic>
#include <thread>

#include "workflows/certs/classical_checks.h"

namespace latcrypt::test {
namespace {

namespace x509 = formats::x509;
using formats::append;
using workflows::certs::ClassicalChecks;

Bytes hash_of(const char* name, std::initializer_list<ByteView> parts) {
  formats::NamedHash hash(name);
  hash.start();
  for (const ByteView part : parts) {
    hash.update(part);
  }
  return formats::copy_of<Bytes>(hash.finish());
}

void flip_a_bit(Bytes& bytes, std::mt19937_64& random) {
  bytes[random() % bytes.size()] ^= static_cast<std::uint8_t>(1 << random() % 8);
}

class TestSigner {
 public:
  virtual ~TestSigner() = default;

  [[nodiscard]] virtual Bytes spki() const = 0;
  // With a flaw, it is wrong in one of the ways that only a signer can make it.
  virtual Bytes sign(const x509::SignatureAlgorithm& algorithm, ByteView message, bool flaw,
                     std::mt19937_64& random) const = 0;
};

// Its modulus has many small primes, so it signs quickly, and any block at all.
class RsaSigner : public TestSigner {
 public:
  RsaSigner(std::size_t size, std::uint64_t e, std::mt19937_64& random) : size_(size), e_(e) {
    for (std::size_t left = size; left != 0; left -= 8) {
      // The last brings the product to three quarters of its range.
      Integer p = left == 8 ? Integer::power_of_two(8 * static_cast<int>(size) - 2) * 3 / n_
                            : Integer::power_of_two(64) - Integer::random(random, 7);
      while (BN_check_prime(p.get(), bn_context(), nullptr) != 1 || (p - 1) % e == 0) {
        p = p + 1;
      }
      factors_.push_back({BN_get_word(p.get()), BN_get_word(e_.inverse(p - 1).get()), 0});
      n_ = n_ * p;
    }
    for (auto& [p, d, weight] : factors_) {
      weight = (n_ / p) * (n_ / p).inverse(p);
    }
  }

  [[nodiscard]] Bytes spki() const override {
    formats::der::Writer out;
    out.nest(formats::der::Tag::sequence, [&] {
      write_identifier(out, "1.2.840.113549.1.1.1");
      out.bit_string(two_integers(n_.der(), e_.der()));
    });
    return formats::copy_of<Bytes>(out.take());
  }

  Bytes sign(const x509::SignatureAlgorithm& algorithm, ByteView message, bool flaw,
             std::mt19937_64& random) const override {
    const std::uint64_t way = flaw ? 1 + random() % 5 : 0;
    const Bytes digest = hash_of(algorithm.digest, {message});
    Bytes block = algorithm.scheme == x509::Scheme::rsa
                      ? pkcs1_block(algorithm, digest, way == 1 ? 1 + random() % 100 : 0)
                      : pss_block(algorithm, digest,
                                  seeded_bytes(static_cast<std::size_t>(algorithm.salt_size) +
                                                   (way == 1 ? 1 : 0),
                                               random()));
    if (way == 2) {
      flip_a_bit(block, random);
    } else if (way == 3) {
      block[0] ^= 0x80;
    }
    const Integer whole(block);
    Integer s;
    for (const auto& [p, d, weight] : factors_) {
      s = s + weight * power(BN_mod_word(whole.get(), p), d, p);
    }
    s = s % n_;
    // The same residue above the modulus, or after a zero.
    const Integer above = s + n_;
    return way == 4 && above.bits() == n_.bits() ? above.bytes(size_)
                                                 : s.bytes(size_ + (way >= 4 ? 1 : 0));
  }

 private:
  struct Factor {
    std::uint64_t p, d;
    Integer weight;
  };

  static std::uint64_t power(__uint128_t base, std::uint64_t exponent, std::uint64_t modulus) {
    __uint128_t result = 1;
    for (; exponent != 0; exponent /= 2, base = base * base % modulus) {
      result = exponent % 2 != 0 ? result * base % modulus : result;
    }
    return static_cast<std::uint64_t>(result);
  }

  static void write_identifier(formats::der::Writer& out, std::string_view oid) {
    out.nest(formats::der::Tag::sequence, [&] {
      out.oid(oid);
      out.add(formats::der::Tag::null, {});
    });
  }

  [[nodiscard]] Bytes pkcs1_block(const x509::SignatureAlgorithm& algorithm, ByteView digest,
                                  std::size_t bytes_after) const {
    formats::der::Writer out;
    out.nest(formats::der::Tag::sequence, [&] {
      write_identifier(out, x509::hash_oid(algorithm.digest));
      out.octet_string(digest);
    });
    const SecretBytes info = out.take();
    Bytes block{0, 1};
    block.resize(size_ - bytes_after - info.size() - 1, 0xff);
    block.push_back(0);
    append(block, info);
    block.resize(size_, 0x5a);
    return block;
  }

  [[nodiscard]] Bytes pss_block(const x509::SignatureAlgorithm& algorithm, ByteView digest,
                                ByteView salt) const {
    const Bytes seed = hash_of(algorithm.digest, {Bytes(8), digest, salt});
    Bytes block(size_ - seed.size() - salt.size() - 2);
    block.push_back(1);
    append(block, salt);
    Bytes mask;
    for (std::uint8_t counter = 0; mask.size() < block.size(); ++counter) {
      append(mask, hash_of(algorithm.mask_digest, {seed, Bytes{0, 0, 0, counter}}));
    }
    std::transform(block.begin(), block.end(), mask.begin(), block.begin(),
                   std::bit_xor<std::uint8_t>());
    block[0] &= 0x7f;
    append(block, seed);
    block.push_back(0xbc);
    return block;
  }

  std::size_t size_;
  Integer e_;
  Integer n_ = 1;
  std::vector<Factor> factors_;
};

class EcdsaSigner : public TestSigner {
 public:
  EcdsaSigner(ClassicalSet set, std::mt19937_64& random)
      : curve_(set), d_(Integer::random(random, curve_.size) % curve_.n) {
    for (int i = 0; i < 64; ++i) {
      const Integer k = Integer::random(random, curve_.size);
      parts_.emplace_back(k, curve_.product(k));
    }
  }

  [[nodiscard]] Bytes spki() const override { return curve_.spki(curve_.product(d_)); }

  Bytes sign(const x509::SignatureAlgorithm& algorithm, ByteView message, bool flaw,
             std::mt19937_64& random) const override {
    auto [k, point] = parts_[0];
    for (int i = 0; i < 8; ++i) {  // faster than a product
      const auto& part = parts_[random() % parts_.size()];
      k = k + part.first;
      point = curve_.sum(point, part.second);
    }
    Bytes digest = hash_of(algorithm.digest, {message});
    digest.resize(std::min(digest.size(), curve_.size));
    const Integer& n = curve_.n;
    const Integer r = curve_.x_of(point) % n;
    const Integer s = k.inverse(n) * (Integer(digest) + r * d_) % n;
    Bytes der = two_integers(r.der(), s.der());
    switch (flaw ? 1 + random() % 7 : 0) {
      case 1:
        return two_integers(r.bytes(r.der().size() + 1), s.der());
      case 2:  // -s is as good as s, but without its zero the larger one is negative
        return two_integers(r.der(), std::max(s, n - s).bytes(curve_.size));
      case 3:
        return two_integers(r.der(), (s + n).der());
      case 4:
        return two_integers(s.der(), r.der());
      case 5:  // a length in the long form
        der.insert(der.begin() + 1, 0x81);
        return der;
      case 6:
        ++der[1];
        [[fallthrough]];
      case 7:
        der.push_back(0);
        return der;
      default:
        return der;
    }
  }

 private:
  ReferenceCurve curve_;
  Integer d_;
  std::vector<std::pair<Integer, ReferenceCurve::Point>> parts_;
};

struct SignatureKind {
  ClassicalSet set;
  x509::Scheme scheme;
};

class Agreement : public testing::TestWithParam<SignatureKind> {
 protected:
  static constexpr std::size_t round_size = 200;

  Agreement() {
    std::mt19937_64 random(1);
    const auto [set, scheme] = GetParam();
    for (const std::uint64_t e : {65537U, 3U}) {
      if (is_rsa(set)) {
        signers_.push_back(std::make_unique<RsaSigner>(number_size(set), e, random));
      } else {
        signers_.push_back(std::make_unique<EcdsaSigner>(set, random));
      }
      const x509::SubjectKey& key = keys_.emplace_back(signers_.back()->spki());
      for (int use = 0; use < 1000 && key.for_batches() == nullptr;) {
        ++use;
      }
    }
    for (const char* digest : {"SHA256", "SHA384", "SHA512", "SHA224", "SHA1"}) {
      x509::SignatureAlgorithm& algorithm = algorithms_.emplace_back();
      algorithm.scheme = scheme;
      algorithm.digest = digest;
      algorithm.mask_digest = algorithms_.size() == 3 ? "SHA1" : digest;
      algorithm.salt_size = 16 * static_cast<int>(algorithms_.size() % 4);
    }
  }

  void run_round(EveryEngine& engines, std::size_t seed) const {
    std::mt19937_64 random(seed);
    std::deque<Bytes> bytes;
    std::vector<x509::Verification> answers(round_size);
    std::vector<ClassicalChecks::Check> checks;
    for (std::size_t i = 0; i < round_size; ++i) {
      const std::size_t key = random() % 2;
      const x509::SignatureAlgorithm& algorithm = algorithms_[random() % algorithms_.size()];
      const std::uint64_t change = i % 2 == 0 ? 0 : 1 + random() % 6;
      Bytes& message = bytes.emplace_back(seeded_bytes(1 + random() % 300, random()));
      Bytes& signature =
          bytes.emplace_back(signers_[key]->sign(algorithm, message, change > 3, random));
      if (change == 1 || change == 2) {
        flip_a_bit(change == 1 ? message : signature, random);
      }
      checks.push_back(
          {&keys_[change == 3 ? 1 - key : key], &algorithm, message, signature, &answers[i]});
      ASSERT_TRUE(!is_chosen("libcrypto") ||
                  checks[i].key->verify(algorithm, message, signature).good == (change == 0))
          << "libcrypto, round " << seed << ", case " << i;
    }
    engines.each([&](Engine& engine) {
      std::ranges::fill(answers, x509::Verification{});
      ClassicalChecks alone(engine, [](const ClassicalChecks::Check& /*check*/) {});
      for (const ClassicalChecks::Check& check : checks) {
        alone.add(check);
      }
      alone.run();
      for (std::size_t i = 0; i < round_size; ++i) {
        ASSERT_EQ(answers[i].good, i % 2 == 0) << "round " << seed << ", case " << i;
      }
    });
  }

 private:
  std::vector<std::unique_ptr<TestSigner>> signers_;
  std::deque<x509::SubjectKey> keys_;
  std::vector<x509::SignatureAlgorithm> algorithms_;
};

TEST_P(Agreement, WithLibcryptoOnEveryBackEnd) {
  const char* wanted = std::getenv("LATCRYPT_CLASSICAL_CASES");
  const std::size_t cases = wanted != nullptr ? std::stoul(wanted) : round_size;
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads;
  while (threads.size() < available_cores() && threads.size() * round_size < cases) {
    threads.emplace_back([&] {
      EveryEngine engines;
      for (std::size_t round = next++; round * round_size < cases && !HasFailure();
           round = next++) {
        run_round(engines, round);
      }
    });
  }
}

INSTANTIATE_TEST_SUITE_P(
    Classical, Agreement,
    testing::Values(SignatureKind{ClassicalSet::rsa2048, x509::Scheme::rsa},
                    SignatureKind{ClassicalSet::rsa3072, x509::Scheme::rsa},
                    SignatureKind{ClassicalSet::rsa4096, x509::Scheme::rsa},
                    SignatureKind{ClassicalSet::rsa2048, x509::Scheme::rsa_pss},
                    SignatureKind{ClassicalSet::rsa3072, x509::Scheme::rsa_pss},
                    SignatureKind{ClassicalSet::rsa4096, x509::Scheme::rsa_pss},
                    SignatureKind{ClassicalSet::p256, x509::Scheme::ecdsa},
                    SignatureKind{ClassicalSet::p384, x509::Scheme::ecdsa}));

}  // namespace
}  // namespace latcrypt::test
