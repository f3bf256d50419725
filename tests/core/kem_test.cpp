// Every KEM through the public interface, with bad input too.
#include <gtest/gtest.h>

#include <set>

#include "tests/core/fixtures.h"

namespace latcrypt::test {
namespace {

std::vector<const Algorithm*> kems() {
  std::vector<const Algorithm*> list;
  std::ranges::copy_if(algorithms(), std::back_inserter(list),
                       [](const Algorithm* one) { return one->kind == "kem"; });
  return list;
}

struct Exchange {
  Exchange(const Algorithm& of, std::size_t count)
      : algorithm(of),
        ciphertexts(count * of.ciphertext_size, 0xee),
        secrets(count * 32, 0xee),
        results(count) {}

  void send(const Keys<PublicKey>& keys) {
    engine.encapsulate(algorithm, keys, ciphertexts, secrets, results);
  }
  void receive(const Keys<SecretKey>& keys, const Rows& rows) {
    engine.decapsulate(algorithm, keys, rows, secrets, results);
  }

  [[nodiscard]] ByteView ciphertext(std::size_t i) const {
    return Rows::fixed(ciphertexts, algorithm.ciphertext_size)[i];
  }
  [[nodiscard]] Bytes secret(std::size_t i) const {
    return {&secrets[32 * i], &secrets[32 * i] + 32};
  }

  const Algorithm& algorithm;
  Engine engine{{Device::cpu, 1}};
  Bytes ciphertexts;
  Bytes secrets;
  std::vector<Result> results;
};

Bytes copy(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

TEST(Kems, AreSeventeen) { EXPECT_EQ(kems().size(), 17U); }

TEST(Kems, ACiphertextOfTheWrongLengthCostsOnlyItself) {
  for (const Algorithm* kem : kems()) {
    SCOPED_TRACE(std::string(kem->name));
    const SecretKey key = seeded_key(1, *kem);
    Exchange sender(*kem, 2);
    sender.send({.table = {&key.public_key(), 1}});
    EXPECT_NE(sender.secret(0), sender.secret(1));
    const Ragged rows{
        sender.ciphertext(0).subspan(1), sender.ciphertext(1), {}, sender.ciphertexts};
    Exchange receiver(*kem, 4);
    receiver.receive({.table = {&key, 1}}, rows.rows());
    EXPECT_EQ(statuses(receiver.results),
              (std::vector{Status::invalid, Status::ok, Status::invalid, Status::invalid}));
    EXPECT_EQ(receiver.secret(1), sender.secret(1));
    EXPECT_TRUE(all_zero(receiver.secret(0)));
  }
}

TEST(Kems, AnyAlteredBitGivesAnUnrelatedSecret) {
  for (const Algorithm* kem : kems()) {
    const SecretKey key = seeded_key(2, *kem);
    Exchange sender(*kem, 1);
    sender.send({.table = {&key.public_key(), 1}});
    Ragged rows;
    for (std::size_t bit = 0; bit < 8 * kem->ciphertext_size; bit += bit < 16 ? 1 : 37) {
      Bytes altered = sender.ciphertexts;
      altered[altered.size() - 1 - bit / 8] ^= 1 << bit % 8;
      rows.add(altered);
    }
    const std::size_t count = rows.rows().size();
    Exchange receiver(*kem, count);
    receiver.receive({.table = {&key, 1}}, rows.rows());
    std::set<Bytes> secrets{sender.secret(0)};
    for (std::size_t i = 0; i < count; ++i) {
      secrets.insert(receiver.secret(i));
    }
    EXPECT_EQ(statuses(receiver.results), std::vector(count, Status::ok)) << kem->name;
    EXPECT_EQ(secrets.size(), count + 1) << kem->name;
  }
}

// Only the rejection key can change unnoticed, and that leaves honest ciphertexts alone.
TEST(Kems, AnAlteredSecretKeyIsRefusedOrStillWorks) {
  for (const Algorithm* kem : kems()) {
    if (kem->expanded_key_size == kem->seed_size) {
      continue;  // any bytes are a seed
    }
    SCOPED_TRACE(std::string(kem->name));
    const SecretKey key = seeded_key(3, *kem);
    Exchange sender(*kem, 1);
    sender.send({.table = {&key.public_key(), 1}});
    std::size_t accepted = 0;
    constexpr std::size_t step = 11;
    for (std::size_t at = 0; at < kem->expanded_key_size; at += step) {
      Bytes altered = copy(key.expanded());
      altered[at] ^= 1 << at % 8;
      Exchange receiver(*kem, 1);
      receiver.receive({.one_time = Rows::one(altered)}, Rows::one(sender.ciphertexts));
      if (receiver.results[0].status == Status::ok) {
        EXPECT_EQ(receiver.secrets, sender.secrets) << at;
        ++accepted;
      } else {
        EXPECT_EQ(receiver.results[0].status, Status::bad_key) << at;
        EXPECT_THROW(SecretKey(*kem, altered), Error) << at;
      }
    }
    const std::size_t rejection_key_size = kem->name.starts_with("sntrup") ? 215 : 32;
    EXPECT_LE(accepted, rejection_key_size / step + 1);
  }
}

// Some of these spell the same coefficients, so no check of the arithmetic would notice them.
TEST(Kems, TheBytesThatEndASecretsPolynomialsHaveOneSpelling) {
  for (const auto& [name, size] : {std::pair{"ntruhps2048509", 102U},
                                   {"ntruhps2048677", 136U},
                                   {"ntruhrss701", 140U},
                                   {"sntrup761", 191U}}) {
    const Algorithm& kem = *find_algorithm(name);
    const Bytes good = copy(seeded_key(3, kem).expanded());
    for (const std::size_t at : {size - 1, 2 * size - 1}) {
      Bytes altered = good;
      while (++altered[at] != good[at]) {
        EXPECT_THROW(SecretKey(kem, altered), Error) << name << " " << at << " " << +altered[at];
      }
    }
  }
}

TEST(Kems, AKeyOfTheWrongLengthCostsOnlyItself) {
  for (const Algorithm* kem : kems()) {
    SCOPED_TRACE(std::string(kem->name));
    const SecretKey key = seeded_key(4, *kem);
    const ByteView open = key.public_key().bytes();
    const std::vector wanted{Status::bad_key, Status::ok, Status::ok};
    Exchange sender(*kem, 3);
    sender.send({.one_time = Ragged{open.subspan(1), open, open}.rows()});
    EXPECT_EQ(statuses(sender.results), wanted);
    EXPECT_TRUE(all_zero(sender.ciphertext(0)) && all_zero(sender.secret(0)));
    Exchange receiver(*kem, 3);
    receiver.receive(
        {.one_time = Ragged{key.bytes().subspan(1), key.bytes(), key.expanded()}.rows()},
        Ragged{sender.ciphertext(1), sender.ciphertext(1), sender.ciphertext(2)}.rows());
    EXPECT_EQ(statuses(receiver.results), wanted);
    EXPECT_EQ(receiver.secrets, sender.secrets);
  }
}

TEST(Kems, PublicKeysOutOfRangeAreRefused) {
  for (const char* name : {"ml-kem-768", "mlkem768x25519", "ntruhps2048677"}) {
    const Algorithm& kem = *find_algorithm(name);
    EXPECT_THROW(PublicKey(kem, Bytes(kem.public_key_size, 0xff)), Error) << name;
  }
}

TEST(Kems, TheHybridRefusesPointsOfLowOrder) {
  const Algorithm& hybrid = *find_algorithm("mlkem768x25519");
  const SecretKey key = seeded_key(5, hybrid);
  Exchange exchange(hybrid, 1);
  exchange.send({.table = {&key.public_key(), 1}});
  Bytes ciphertext = exchange.ciphertexts;
  std::fill_n(ciphertext.rbegin(), 32, 0);
  exchange.receive({.table = {&key, 1}}, Rows::one(ciphertext));
  EXPECT_EQ(exchange.results[0].status, Status::invalid);

  Bytes open = copy(key.public_key().bytes());
  std::fill_n(open.rbegin(), 32, 0);
  exchange.send({.one_time = Rows::one(open)});
  EXPECT_EQ(exchange.results[0].status, Status::bad_key);
  EXPECT_TRUE(all_zero(exchange.secrets));
}

// One g in 27 has no inverse.
TEST(Kems, Sntrup653DrawsAgainInsideTheBatch) {
  const Algorithm& kem = *find_algorithm("sntrup653");
  constexpr std::size_t count = 400;
  Bytes public_keys(count * kem.public_key_size);
  Bytes secret_keys(count * kem.secret_key_size);
  Exchange exchange(kem, count);
  exchange.engine.generate(kem, public_keys, secret_keys, exchange.results);
  EXPECT_EQ(statuses(exchange.results), std::vector(count, Status::ok));
  exchange.send({.one_time = Rows::fixed(public_keys, kem.public_key_size)});
  const Bytes sent = exchange.secrets;
  exchange.receive({.one_time = Rows::fixed(secret_keys, kem.secret_key_size)},
                   Rows::fixed(exchange.ciphertexts, kem.ciphertext_size));
  EXPECT_EQ(statuses(exchange.results), std::vector(count, Status::ok));
  EXPECT_EQ(exchange.secrets, sent);
}

TEST(Kems, DoNotSignAndSigningKeysDoNotEncapsulate) {
  const SecretKey kem_key = seeded_key(6, *find_algorithm("saber"));
  const SecretKey signing_key = seeded_key(6);
  Exchange exchange(ml_dsa_44(), 1);
  EXPECT_THROW(exchange.send({.table = {&signing_key.public_key(), 1}}), Error);
  EXPECT_THROW(exchange.engine.sign(kem_key.algorithm(), {{.table = {&kem_key, 1}}, Rows::one({})},
                                    {}, exchange.results),
               Error);
  EXPECT_THROW(Hasher{kem_key}, Error);
}

}  // namespace
}  // namespace latcrypt::test
