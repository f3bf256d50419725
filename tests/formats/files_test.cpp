// Keys and signatures.
#include <gtest/gtest.h>

#include "formats/error.h"
#include "formats/keys/encrypted_key.h"
#include "formats/keys/key_file.h"
#include "formats/signatures/signature_file.h"

namespace latcrypt::formats {
namespace {

using der::Tag;

Key test_key(std::uint8_t fill, const Algorithm& algorithm = *find_algorithm("ml-dsa-44")) {
  const SecretKey key = SecretKey::from_seed(algorithm, Bytes(algorithm.seed_size, fill));
  return {key.public_key(), key};
}

Key load(std::string_view file) { return read_key(open_container(bytes_of(file)), {}); }

SecretBytes version_2(const KeyView& key, ByteView public_key) {
  der::Writer out;
  out.nest(Tag::sequence, [&] {
    out.integer(1);
    write_algorithm_identifier(key.identifier, out);
    out.octet_string(key.secret_key);
    out.add(Tag::constructed_0, {});
    Bytes bits(public_key.size() + 1);
    std::ranges::copy(public_key, bits.begin() + 1);
    out.add(Tag::primitive_1, bits);
  });
  return out.take();
}

SecretBytes encrypted_with(std::string_view oid, std::initializer_list<std::uint64_t> costs) {
  der::Writer out;
  const auto sequence = [&](const auto& contents) { out.nest(Tag::sequence, contents); };
  const auto schemes = [&] {
    sequence([&] {
      out.oid(oid);
      sequence([&] {
        out.octet_string(Bytes(8));
        for (const std::uint64_t cost : costs) {
          out.integer(cost);
        }
      });
    });
    sequence([&] {
      out.oid("2.16.840.1.101.3.4.1.42");
      out.octet_string(Bytes(16));
    });
  };
  sequence([&] {
    sequence([&] {
      out.oid("1.2.840.113549.1.5.13");
      sequence(schemes);
    });
    out.octet_string(Bytes(16));
  });
  return out.take();
}

TEST(KeyFile, EveryAlgorithmRoundTripsAndNoCutKeyLoads) {
  for (const Algorithm* algorithm : algorithms()) {
    if (algorithm->is_composite) {
      continue;  // it has no seed, and testvectors/composite.bats has its keys
    }
    const Key key = test_key(1, *algorithm);
    for (const Encoding encoding : {Encoding::pem, Encoding::der, Encoding::json}) {
      const SecretText file = write_key(view_of(key), encoding);
      EXPECT_EQ(write_key(view_of(load(file)), encoding), file);
      // At every byte near either end, and at every 61st between them.
      for (std::size_t size = 0; size + 1 < file.size();
           size += size < 200 || size + 200 > file.size() ? 1U : 61U) {
        EXPECT_THROW(load(file.substr(0, size)), Error) << size;
      }
    }
  }
}

TEST(KeyFile, Version2MustHoldTheRightPublicKey) {
  const Key key = test_key(0x80);  // a bare seed that begins like a tagged one
  EXPECT_EQ(read_pkcs8(version_2(view_of(key), key.public_key.bytes())).form, "bare-seed");
  EXPECT_THROW(read_pkcs8(version_2(view_of(key), test_key(2).public_key.bytes())), FormatError);
}

TEST(KeyFile, CostlyEncryptionIsRefusedUnopened) {
  const char* pbkdf2 = "1.2.840.113549.1.5.12";
  const char* scrypt = "1.3.6.1.4.1.11591.4.11";
  EXPECT_NO_THROW(EncryptedKey(encrypted_with(pbkdf2, {10'000'000})));
  EXPECT_THROW(EncryptedKey(encrypted_with(pbkdf2, {10'000'001})), LimitError);
  EXPECT_NO_THROW(EncryptedKey(encrypted_with(scrypt, {1 << 20, 8, 1})));
  EXPECT_THROW(EncryptedKey(encrypted_with(scrypt, {1 << 21, 8, 1})), LimitError);
  EXPECT_THROW(EncryptedKey(encrypted_with(scrypt, {2, 1ULL << 63, 2})), LimitError);
}

TEST(KeyFile, ScryptMayTakeMoreMemoryThanLibcryptoAllowsByItself) {
  // Only a key that was derived can turn out to be wrong.
  const SecretBytes file = encrypted_with("1.3.6.1.4.1.11591.4.11", {1 << 16, 8, 1});
  EXPECT_EQ(EncryptedKey(file).description(), "scrypt, N=65536 r=8 p=1, aes-256-cbc");
  EXPECT_THROW(static_cast<void>(EncryptedKey(file).decrypt(bytes_of("a"))), FormatError);
}

TEST(SignatureFile, ARawSignatureMayBeginWithAnything) {
  for (const std::string head : {"{\"", "\xff\xfe", "\xef\xbb\xbf{", "\x30\x34\x02\x01\x01\x30"}) {
    const std::string raw = head + std::string(2400, '\xc1');
    EXPECT_EQ(text_of(read_signature(bytes_of(raw)).signature), raw);
  }
}

}  // namespace
}  // namespace latcrypt::formats
