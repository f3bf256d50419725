// Falcon's encodings, key checks, nonces and retries.
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "core/batch/access.h"
#include "core/batch/dispatcher.h"
#include "core/batch/registry.h"
#include "core/schemes/falcon/sign.h"
#include "cuda/warp/ntt.h"
#include "tests/core/fixtures.h"
#include "tests/sim/warp.h"

namespace latcrypt::falcon {
namespace {

using P = Falcon512;
using test::Bytes;
using enum Status;

// A signature whose s2 starts with these bits and goes on with `zeros` coefficients of 0.
Bytes spell(std::string bits, int zeros, const std::string& after = "") {
  for (int i = 0; i < zeros; ++i) {
    bits += "000000001";
  }
  bits += after;
  Bytes signature(signature_head_size + (bits.size() + 7) / 8);
  signature[0] = P::signature_header;
  for (std::size_t i = 0; i < bits.size(); ++i) {
    signature[signature_head_size + i / 8] |=
        static_cast<std::uint8_t>((bits[i] - '0') << (7 - i % 8));
  }
  return signature;
}

bool decodes(const Bytes& signature) {
  Packed<P> s2{};
  return decompress_vartime(s2, signature.data(), static_cast<int>(signature.size()));
}

Bytes resized(Bytes bytes, std::size_t size) {
  bytes.resize(size);
  return bytes;
}

TEST(FalconEncoding, EveryCoefficientRoundTrips) {
  for (int s = -2047; s <= 2047; ++s) {
    Packed<P> s2{};
    for (int i = 0; i < P::n; ++i) {
      store_word(s2.bytes + 2 * i, static_cast<std::uint16_t>(s2_offset + (i % 100 < 3 ? s : 1)));
    }
    Bytes signature(P::signature_size, P::signature_header);
    const int size = signature_head_size + compress_vartime(&signature[signature_head_size], s2);
    Packed<P> again{};
    ASSERT_TRUE(decompress_vartime(again, signature.data(), size) &&
                std::ranges::equal(again.bytes, s2.bytes))
        << s;
  }
}

TEST(FalconEncoding, OnlyTheCanonicalAndThePaddedFormDecode) {
  const Bytes good = spell("1000000101", P::n - 1);  // -129, which leaves seven spare bits
  EXPECT_TRUE(decodes(good));
  EXPECT_TRUE(decodes(resized(good, P::padded_size)));
  EXPECT_FALSE(decodes(spell("100000001", P::n - 1))) << "minus zero";
  EXPECT_FALSE(decodes(spell("00000000" + std::string(16, '0') + "1", P::n - 1))) << "2048";
  EXPECT_FALSE(decodes(spell("1000000101", P::n - 1, "0000001"))) << "a stray bit";
  for (std::size_t size = 0; size <= P::signature_size; ++size) {
    ASSERT_EQ(decodes(resized(good, size)), size == good.size() || size == P::padded_size) << size;
  }
  for (std::size_t at = good.size(); at < P::padded_size; ++at) {
    Bytes padded = resized(good, P::padded_size);
    padded[at] = 1;
    ASSERT_FALSE(decodes(padded)) << at;
  }
  for (const int header : {0x29, 0x3a, 0x59}) {
    Bytes other = good;
    other[0] = static_cast<std::uint8_t>(header);
    EXPECT_FALSE(decodes(other)) << header;
  }
}

class FalconTest : public testing::Test {
 protected:
  test::Signed sign(const SignBatch& batch) {
    test::Signed made(algorithm_, batch.messages.size());
    engine_.sign(algorithm_, batch, made.rows, made.results);
    return made;
  }

  Status verify(ByteView message, ByteView signature, bool digest = false) {
    Result result;
    engine_.verify(
        algorithm_,
        {{.table = {&key_.public_key(), 1}}, Rows::one(message), Rows::one(signature), {}, digest},
        {&result, 1});
    return result.status;
  }

  Bytes finish(Hasher hasher) {
    Bytes digest(algorithm_.digest_size);
    hasher.update(note_);
    hasher.finish(digest);
    return digest;
  }

  const Algorithm& algorithm_ = *find_algorithm("falcon-512");
  Engine engine_{{Device::cpu, 2}};
  SecretKey key_ = test::seeded_key(0, algorithm_);
  Keys<SecretKey> signer_{.table = {&key_, 1}};
  Bytes note_ = test::seeded_bytes(40, 1);
};

TEST_F(FalconTest, EverySignatureHasAFreshNonce) {
  std::set<Bytes> nonces;
  const auto keep = [&](ByteView signature) {
    EXPECT_EQ(verify(note_, signature), ok);
    nonces.emplace(signature.begin() + 1, signature.begin() + signature_head_size);
  };
  for (int call = 0; call < 2; ++call) {
    const test::Signed made = sign({signer_, test::Ragged{note_, note_}.rows()});
    keep(made[0]);
    keep(made[1]);
    keep(sign({signer_, Rows::one(finish(Hasher(key_))), {}, true})[0]);
  }
  EXPECT_EQ(nonces.size(), 6U);
  EXPECT_THROW(sign({signer_, Rows::one(note_), {}, false, true}), Error);
  EXPECT_THROW(sign({signer_, Rows::one(note_), {note_}}), Error);
}

TEST_F(FalconTest, OnePointNeverGetsTwoSignatures) {
  Bytes digest = finish(Hasher(key_));
  const test::Signed first = sign({signer_, Rows::one(digest), {}, true});
  EXPECT_EQ(sign({signer_, Rows::one(digest), {}, true}).rows, first.rows);
  digest[0] ^= 1;  // another nonce, with the same point
  EXPECT_TRUE(std::ranges::equal(
      sign({signer_, Rows::one(digest), {}, true})[0].subspan(signature_head_size),
      first[0].subspan(signature_head_size)));
}

TEST_F(FalconTest, ADigestServesOnlyTheSignatureItWasMadeFor) {
  const test::Signed made = sign({signer_, Rows::one(note_)});
  const Bytes digest = finish(Hasher(key_.public_key(), made[0]));
  EXPECT_EQ(verify(digest, made[0], true), ok);
  Bytes other(made[0].begin(), made[0].end());
  other[nonce_size] ^= 1;
  EXPECT_EQ(verify(digest, other, true), invalid);
  EXPECT_EQ(verify(finish(Hasher(key_.public_key(), {})), {}, true), invalid);
}

TEST_F(FalconTest, ALongNeighbourDoesNotChangeASignature) {
  const Bytes seed = test::seeded_bytes(batch_seed_size, 2);
  std::set<Bytes> signatures;
  for (const std::size_t size :
       {detail::on_core.longest_message, detail::on_core.longest_message + 1}) {
    const Bytes neighbour = test::seeded_bytes(size, 3);
    const test::Ragged messages{neighbour, note_};
    test::Signed made(algorithm_, 2);
    detail::Request request =
        detail::sign_request(algorithm_, {signer_, messages.rows()}, made.rows, made.results);
    request.set_batch_seed(ByteView(seed).first<batch_seed_size>());
    detail::Access::dispatcher(engine_).run(request);
    EXPECT_EQ(verify(neighbour, made[0]), ok);
    signatures.emplace(made[1].begin(), made[1].end());
  }
  EXPECT_EQ(signatures.size(), 1U);
}

TEST_F(FalconTest, AKeyThatFailsTheEquationIsRefused) {
  const ByteView good = key_.bytes();
  for (std::size_t at = 0; at < good.size(); at += 37) {
    Bytes changed(good.begin(), good.end());
    changed[at] ^= 4;
    EXPECT_THROW(SecretKey(algorithm_, changed), Error) << at;
  }
  Bytes zeros(good.size());
  zeros[0] = P::secret_key_header;
  const test::Signed made = sign({{.one_time = test::Ragged{zeros, good, {}}.rows()},
                                  test::Ragged{note_, note_, note_}.rows()});
  EXPECT_EQ(test::statuses(made.results), (std::vector{bad_key, ok, bad_key}));
  EXPECT_EQ(verify(note_, made[1]), ok);
}

// Polynomials a + b x^(n/2) multiply as Gaussian integers do. These solve the equation, and
// every coefficient fits. But (f, g) is short, so the other vector is too long.
TEST_F(FalconTest, AKeyThatSolvesTheEquationButIsUnbalancedIsRefused) {
  const auto basis = std::make_unique<Basis<P>>();
  const std::int32_t parts[4][2] = {{31, 31}, {31, -30}, {-124, -111}, {87, -78}};
  for (int which = 0; which < 4; ++which) {
    basis->polys[which].values[0] = parts[which][0];
    basis->polys[which].values[P::n / 2] = parts[which][1];
  }
  ASSERT_EQ(transform_and_check(Solo{}, *basis), 0);
  Bytes encoded(P::secret_key_size, P::secret_key_header);
  write_fields<P::small_bits>(Solo{}, &encoded[1], basis->polys[0].values, P::n);
  write_fields<P::small_bits>(Solo{}, &encoded[1 + P::small_size], basis->polys[1].values, P::n);
  write_fields<capital_bits>(Solo{}, &encoded[1 + 2 * P::small_size], basis->polys[2].values, P::n);
  EXPECT_THROW(SecretKey(algorithm_, encoded), Error);
}

TEST_F(FalconTest, AMalformedPublicKeyIsRefused) {
  const test::Signed made = sign({signer_, Rows::one(note_)});
  const ByteView good = key_.public_key().bytes();
  Bytes header(good.begin(), good.end());
  header[0] = 0x0a;
  Bytes large(good.begin(), good.end());
  large[1] = q >> 6;  // the first coefficient is q
  large[2] = static_cast<std::uint8_t>((large[2] & 3) | (q & 63) << 2);
  for (const Bytes& bad : {header, large, Bytes{}}) {
    EXPECT_THROW(PublicKey(algorithm_, bad), Error);
    Result result;
    engine_.verify(algorithm_, {{.one_time = Rows::one(bad)}, Rows::one(note_), Rows::one(made[0])},
                   {&result, 1});
    EXPECT_EQ(result.status, bad_key);
  }
}

// About half of all attempts pass this norm, and about half this length.
struct Tight : P {
  static constexpr std::int32_t bound = 28'100'000;
  static constexpr int signature_size = 655;
};

template <class Exec>
void sign_tightly(Exec& x, const Task& task) {
  SignStages<Tight>::sign(x, task, {task, nullptr});
}

TEST_F(FalconTest, AttemptsThatAreTooLongAreRetriedInsideTheBatch) {
  constexpr std::uint32_t count = 12;
  const Bytes messages = test::seeded_bytes(count * 8, 5);
  const std::uint8_t* prepared = detail::Access::data(key_).prepared();
  const auto run = [&](const auto& with) {
    test::Signed made(algorithm_, count);
    Task task = detail::sign_request(algorithm_, {signer_, Rows::fixed(messages, 8)}, made.rows,
                                     made.results)
                    .columns;
    task.count = count;
    task.key_count = 1;
    task.prepared_keys = &prepared;
    SecretBytes memory(SignStages<P>::sign_scratch(count, 8) + Arena::slack);
    Arena arena(memory);
    with(arena, task);
    return made;
  };
  const test::Signed loose = run([&](Arena& arena, const Task& task) {
    scheme_of(algorithm_).portable(arena, P::log_n, task);
  });
  const test::Signed tight = run([](Arena& arena, const Task& task) {
    HostExec x(arena);
    sign_tightly(x, task);
  });
  const test::Signed on_warp = run([](Arena& arena, const Task& task) {
    sim::Exec x(arena, sim::Order::descending, 8);
    sign_tightly(x, task);
  });
  std::uint32_t retried = 0;
  for (std::size_t i = 0; i < count; ++i) {
    EXPECT_EQ(verify(Rows::fixed(messages, 8)[i], tight[i]), ok);
    EXPECT_LE(tight[i].size(), std::size_t{Tight::signature_size});
    retried += std::ranges::equal(tight[i], loose[i]) ? 0U : 1U;
  }
  EXPECT_TRUE(retried >= count / 2 && retried < count) << retried;
  EXPECT_EQ(on_warp.rows, tight.rows);
}

}  // namespace
}  // namespace latcrypt::falcon
