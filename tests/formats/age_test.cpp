// The parts of age that the command-line tests cannot reach alone.
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <numeric>
#include <sstream>

#include "formats/age/bech32.h"
#include "formats/age/reader.h"
#include "formats/age/stanza.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"

namespace latcrypt::formats::age {
namespace {

Bytes counting(std::size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), std::uint8_t{0});
  return bytes;
}

TEST(AgeCrypto, HkdfGivesTheFirstAndThirdCasesOfRfc5869) {
  const Bytes input_key(22, 0x0b);
  EXPECT_EQ(to_hex(hkdf(input_key, counting(13), "\xf0\xf1\xf2\xf3\xf4\xf5\xf6\xf7\xf8\xf9")),
            "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf");
  EXPECT_EQ(to_hex(hkdf(input_key, {}, "")),
            "8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d");
}

TEST(AgeStanza, OursGivesTheVectorOfTheManual) {
  const KemStanza kind("sntrup761", Bytes(1158, 2));
  EXPECT_EQ(kind.type(), "latcrypt/sntrup761");
  EXPECT_EQ(to_base64_unpadded_vartime(seal_file_key(kind.key(counting(32), Bytes(1039, 1)), {})),
            "Imwg7lhhPLvQoD/496yLCNiB7MfgDw8J4KzhLKwYhng");
}

TEST(AgeHpke, OpensTheWorkingGroupsVectorForItsSuite) {
  const char* folder = std::getenv("LATCRYPT_VECTORS");
  std::ifstream file(std::string(folder != nullptr ? folder : "") + "/hpke-pq/test-vectors.json");
  if (!file) {
    const char* required = std::getenv("LATCRYPT_REQUIRE_ALL");
    ASSERT_STRNE(required, "1") << "LATCRYPT_VECTORS names no folder of public vectors";
    GTEST_SKIP() << "LATCRYPT_VECTORS names no folder of public vectors";
  }
  std::ostringstream text;
  text << file.rdbuf();
  const Json vectors = Json::parse(text.str());
  const auto found = std::ranges::find_if(vectors.array(), [](const Json& vector) {
    return vector.at("kem_id").integer() == 0x647a && vector.at("kdf_id").integer() == 1 &&
           vector.at("aead_id").integer() == 3;
  });
  ASSERT_NE(found, vectors.array().end());

  const SecretKey key(algorithm_from_name(hybrid_name), found->at("skRm").hex());
  EXPECT_EQ(to_hex(key.public_key().bytes()), found->at("pkRm").string());
  Bytes secret(32);
  Result result;
  Engine({.device = Device::cpu})
      .decapsulate(key.algorithm(), {.table = {&key, 1}}, Rows::one(found->at("enc").hex()), secret,
                   {&result, 1});
  ASSERT_EQ(result.status, Status::ok);
  const SealingKey sealing = HpkeSchedule(found->at("info").hex()).derive(secret);
  EXPECT_EQ(to_hex(sealing.key), found->at("key").string());
  EXPECT_EQ(to_hex(sealing.nonce), found->at("base_nonce").string());
  const Json& first = found->at("encryptions").array()[0];
  Bytes plain(first.at("pt").hex().size());
  ASSERT_TRUE(Aead(sealing.key)
                  .open(sealing.nonce, first.at("ct").hex(), plain.data(), first.at("aad").hex()));
  EXPECT_EQ(plain, first.at("pt").hex());
}

TEST(AgeBech32, GivesTheExamplesOfBip173) {
  EXPECT_EQ(to_bech32("A1", {}), "A12UEL5L");
  constexpr std::string_view alphabet = "abcdef1qpzry9x8gf2tvdw0s3jn54khce6mua7lmqqqxw";
  const SecretBytes bytes = from_bech32("abcdef1", alphabet).value_or(SecretBytes());
  EXPECT_EQ(to_hex(bytes), "00443214c74254b635cf84653a56d7c675be77df");
  EXPECT_EQ(to_bech32("abcdef1", bytes), alphabet);
}

TEST(AgeBech32, RefusesEveryChangeOfOneCharacter) {
  const SecretText good = to_bech32("AGE-1", counting(32));
  ASSERT_TRUE(from_bech32("AGE-1", good));
  for (std::size_t at = 0; at < good.size(); ++at) {
    EXPECT_FALSE(from_bech32("AGE-1", good.substr(0, at)));
    SecretText text = good;
    for (int byte = 0; byte < 256; ++byte) {
      text[at] = static_cast<char>(byte);
      ASSERT_EQ(from_bech32("AGE-1", text).has_value(), text == good) << at << ' ' << byte;
    }
  }
}

TEST(AgeArmor, DoesNotDependOnHowTheStreamIsCut) {
  for (std::size_t size = 0; size < 200; ++size) {
    const Bytes bytes = counting(size);
    std::string whole;
    ArmorWriter().write(bytes, true, whole);
    for (std::size_t cut = 0; cut <= size; ++cut) {
      ArmorWriter writer;
      std::string text;
      writer.write(ByteView(bytes).first(cut), false, text);
      writer.write(ByteView(bytes).subspan(cut), true, text);
      ASSERT_EQ(text, whole);
      Buffer buffer(source_of(bytes_of(text)), cut + 1);
      Bytes back(size + 1);
      back.resize(ArmorReader(buffer).read(back));
      ASSERT_EQ(back, bytes);
    }
  }
}

TEST(AgeHeader, BodiesOfEveryLengthComeBackAndEveryBitIsUnderTheMac) {
  std::vector<Stanza> stanzas;
  for (const std::size_t size : {0U, 1U, 47U, 48U, 49U, 96U}) {
    stanzas.push_back({"type", size % 2 == 0 ? "" : "a b", counting(size)});
  }
  const std::string text = write_header(stanzas, {});
  const auto read = [](std::string_view from) {
    Buffer buffer(source_of(bytes_of(from)), 7);
    return read_header(buffer);
  };
  const Header header = read(text);
  EXPECT_TRUE(header.is_authentic({}));
  EXPECT_EQ(write_header(header.stanzas, {}), text);
  const auto passes = [&](std::string_view from) {
    try {
      return read(from).is_authentic({});
    } catch (const FormatError&) {
      return false;
    }
  };
  for (std::size_t bit = 0; bit < 8 * text.size(); ++bit) {
    std::string altered = text;
    altered[bit / 8] = static_cast<char>(altered[bit / 8] ^ (1 << bit % 8));
    ASSERT_FALSE(passes(altered)) << bit;
    ASSERT_FALSE(passes(std::string_view(text).substr(0, bit / 8))) << bit;
  }
}

TEST(AgePayload, TheSizeOfThePlaintextFollowsFromThatOfTheChunks) {
  const PayloadKey key({}, {});
  Bytes out(3 * sealed_chunk_size);
  for (const std::size_t size : {0U, 1U, 65535U, 65536U, 65537U, 131072U, 131073U}) {
    EXPECT_EQ(plaintext_size(key.seal({Bytes(size), 0, true}, out.data()).size), size);
  }
  for (const std::size_t size : {0U, 15U, 65553U, 65568U}) {
    EXPECT_THROW(plaintext_size(size), FormatError);
  }
}

}  // namespace
}  // namespace latcrypt::formats::age
