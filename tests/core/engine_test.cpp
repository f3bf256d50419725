// The public interface, as a program that links the library uses it.
#include <gtest/gtest.h>

#include <future>
#include <set>

#include "core/batch/access.h"
#include "core/batch/key_data.h"
#include "lab/checks/seeded.h"
#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

using enum Status;

class EngineTest : public testing::Test {
 protected:
  Signed sign(const SignBatch& batch) {
    Signed made(algorithm_, batch.messages.size());
    engine_.sign(algorithm_, batch, made.rows, made.results);
    return made;
  }

  std::vector<Status> verify(const VerifyBatch& batch) {
    std::vector<Result> results(batch.messages.size(), {ok});
    engine_.verify(algorithm_, batch, results);
    return statuses(results);
  }

  const Algorithm& algorithm_ = ml_dsa_44();
  Engine engine_{{Device::cpu, 3}};
  SecretKey key_ = seeded_key(0);
  Keys<SecretKey> signer_{.table = {&key_, 1}};
  Keys<PublicKey> verifier_{.table = {&key_.public_key(), 1}};
  Bytes note_ = seeded_bytes(40, 1);
};

TEST(Algorithms, NamesIgnoreCaseAndSeparators) {
  EXPECT_EQ(find_algorithm("ML_DSA65")->name, "ml-dsa-65");
  EXPECT_EQ(find_algorithm("ml-dsa-6"), nullptr);
  EXPECT_EQ(find_algorithm(""), nullptr);
}

TEST_F(EngineTest, HedgedSignaturesAllDifferAndDeterministicOnesDoNot) {
  const Ragged same{note_, note_};
  std::set<Bytes> hedged;
  std::set<Bytes> deterministic;
  for (int call = 0; call < 4; ++call) {
    const Signed made = sign({signer_, same.rows(), {}, false, call >= 2});
    for (const std::size_t i : {0U, 1U}) {
      (call >= 2 ? deterministic : hedged).emplace(made[i].begin(), made[i].end());
    }
    EXPECT_EQ(verify({verifier_, same.rows(), Ragged{made[0], made[1]}.rows()}),
              (std::vector{ok, ok}));
  }
  EXPECT_EQ(hedged.size(), 4U);
  EXPECT_EQ(deterministic.size(), 1U);
}

TEST_F(EngineTest, GeneratedKeysAreFreshAndBelongTogether) {
  constexpr std::size_t count = 70;
  std::set<Bytes> seen;
  for (int call = 0; call < 2; ++call) {
    Bytes public_keys(count * algorithm_.public_key_size);
    Bytes secret_keys(count * algorithm_.secret_key_size);
    std::vector<Result> results(count);
    engine_.generate(algorithm_, public_keys, secret_keys, results);
    for (std::size_t i = 0; i < count; ++i) {
      const SecretKey key(algorithm_, Rows::fixed(secret_keys, algorithm_.secret_key_size)[i]);
      ASSERT_TRUE(results[i].status == ok &&
                  std::ranges::equal(key.public_key().bytes(),
                                     Rows::fixed(public_keys, algorithm_.public_key_size)[i]));
      seen.emplace(key.bytes().begin(), key.bytes().end());
    }
  }
  EXPECT_EQ(seen.size(), 2 * count);
}

TEST_F(EngineTest, AStreamedMessageSignsLikeAWholeOne) {
  const Bytes context = seeded_bytes(255, 2);
  for (const Mode& mode : {Mode{}, Mode{context}, Mode{context, Prehash::sha512}}) {
    for (const std::size_t size : {0U, 69U, 70U, 71U, 1024U, 1025U, 100'000U}) {
      const Bytes message = seeded_bytes(size, size);
      Hasher hasher(key_, mode);
      hasher.update(ByteView(message).first(size / 2));
      hasher.update(ByteView(message).subspan(size / 2));
      Bytes digest(algorithm_.digest_size);
      hasher.finish(digest);
      EXPECT_EQ(sign({signer_, Rows::one(digest), {}, true, true}).rows,
                sign({signer_, Rows::one(message), mode, false, true}).rows)
          << size;
      EXPECT_THROW(hasher.update(message), Error);
    }
  }
}

TEST_F(EngineTest, TheModeIsPartOfWhatIsSigned) {
  const Mode mode{note_, Prehash::sha256};
  const Signed made = sign({signer_, Rows::one(note_), mode});
  const auto verify_in = [&](const Mode& other) {
    return verify({verifier_, Rows::one(note_), Rows::one(made[0]), other})[0];
  };
  EXPECT_EQ(verify_in(mode), ok);
  EXPECT_EQ(verify_in({note_, Prehash::sha3_256}), invalid);
  EXPECT_EQ(verify_in({note_}), invalid);
  EXPECT_EQ(verify_in({{}, Prehash::sha256}), invalid);
}

TEST_F(EngineTest, ASignatureOfTheWrongLengthFailsAlone) {
  const Signed made = sign({signer_, Rows::one(note_)});
  Bytes longer = made.rows;
  longer.push_back(0);
  const Ragged signatures{{}, made[0].first(made[0].size() - 1), made[0], longer};
  EXPECT_EQ(verify({verifier_, Ragged{note_, note_, note_, note_}.rows(), signatures.rows()}),
            (std::vector{invalid, invalid, ok, invalid}));
}

TEST_F(EngineTest, ABadOneTimeKeyFailsAlone) {
  Bytes broken(key_.expanded().begin(), key_.expanded().end());
  broken.back() ^= 1;
  const Bytes huge(100'000);
  for (const Bytes& message : {note_, seeded_bytes(5000, 3)}) {
    const Ragged messages{message, message, message, message, message};
    const Ragged keys{key_.bytes(), broken, {}, key_.expanded(), huge};
    const Signed made = sign({{.one_time = keys.rows()}, messages.rows(), {}, false, true});
    EXPECT_EQ(statuses(made.results), (std::vector{ok, bad_key, bad_key, ok, bad_key}));
    EXPECT_TRUE(std::ranges::equal(made[0], made[3]));
    EXPECT_TRUE(all_zero(Rows::fixed(made.rows, algorithm_.signature_size)[1]));

    const ByteView good = key_.public_key().bytes();
    EXPECT_EQ(verify({{.one_time = Ragged{good, good.first(7), {}, good, huge}.rows()},
                      messages.rows(),
                      Ragged{made[0], made[0], made[0], made[0], made[0]}.rows()}),
              (std::vector{ok, bad_key, bad_key, ok, bad_key}));
  }
}

TEST_F(EngineTest, EveryPartOfAnExpandedKeyButKIsChecked) {
  const ByteView good = key_.expanded();
  EXPECT_TRUE(std::ranges::equal(SecretKey(algorithm_, good).expanded(), good));
  for (std::size_t at = 0; at < good.size(); at += at == 31 ? 33 : 31) {
    Bytes changed(good.begin(), good.end());
    changed[at] ^= 0x10;
    EXPECT_THROW(SecretKey(algorithm_, changed), Error) << at;
  }
  EXPECT_THROW(SecretKey(algorithm_, good.first(33)), Error);
  EXPECT_THROW(PublicKey(algorithm_, good), Error);
}

TEST_F(EngineTest, AMalformedBatchThrowsAndReportsNothingGood) {
  const SecretKey foreign = seeded_key(0, *find_algorithm("ml-dsa-65"));
  const std::uint32_t past_the_end[] = {1};
  const Bytes long_context(256);
  const Ragged two{note_, note_};
  const Rows one = Rows::one(note_);
  for (const SignBatch& batch :
       {SignBatch{{}, one}, SignBatch{{.table = {&foreign, 1}}, one},
        SignBatch{{signer_.table, past_the_end}, one}, SignBatch{signer_, two.rows()},
        SignBatch{{signer_.table, {}, one}, one}, SignBatch{signer_, one, {long_context}},
        SignBatch{signer_, one, {}, true}}) {
    Signed made(algorithm_, 1);
    EXPECT_THROW(engine_.sign(algorithm_, batch, made.rows, made.results), Error);
    EXPECT_EQ(made.results[0].status, failed);
  }
  const std::uint64_t descending[] = {2, 1};
  EXPECT_THROW(Rows::ragged(note_, descending), Error);
  EXPECT_THROW(Rows::fixed(note_, 7), Error);
}

TEST_F(EngineTest, KeysPastTheBudgetStillWork) {
  std::vector<SecretKey> hoard;
  do {
    hoard.push_back(seeded_key(0));
    ASSERT_LT(hoard.size(), detail::prepared_key_budget / 16'000);
  } while (detail::Access::data(hoard.back()).prepared() != nullptr);
  EXPECT_EQ(sign({{.table = {&hoard.back(), 1}}, Rows::one(note_), {}, false, true}).rows,
            sign({signer_, Rows::one(note_), {}, false, true}).rows);
  hoard.clear();
  EXPECT_NE(detail::Access::data(seeded_key(0)).prepared(), nullptr);
}

TEST_F(EngineTest, SeveralThreadsMayCallAtOnce) {
  const Bytes messages = seeded_bytes(100 * 32, 4);
  const SignBatch batch{signer_, Rows::fixed(messages, 32), {}, false, true};
  std::array<std::future<Signed>, 4> calls;
  for (auto& call : calls) {
    call = std::async(std::launch::async, [&] { return sign(batch); });
  }
  const Signed alone = sign(batch);
  for (auto& call : calls) {
    EXPECT_EQ(call.get().rows, alone.rows);
  }
}

TEST(BackEnds, ResultsDependOnNeitherTargetNorThreads) {
  for (const Algorithm* algorithm : seeded_algorithms()) {
    const std::vector<std::size_t> counts =
        has_a_stand_in(*algorithm) ? std::vector<std::size_t>{is_slow(*algorithm) ? 3U : 17U}
                                   : std::vector<std::size_t>{0, 1, 31, 32, 33, 63, 64, 65};
    for (const std::size_t count : counts) {
      if (count > 31 && is_slow(*algorithm)) {
        break;
      }
      detail::Dispatcher alone({Device::cpu, 1}, {});
      const checks::Transcript expected = checks::run_seeded(alone, *algorithm, count, count);
      for (const CpuTarget target : cpu_targets()) {
        detail::Dispatcher shared({Device::cpu, 3}, {.target = target});
        EXPECT_TRUE(checks::run_seeded(shared, *algorithm, count, count) == expected)
            << algorithm->name << " " << name_of(target) << " " << count;
      }
    }
  }
}

}  // namespace
}  // namespace latcrypt::test
