// What latcrypt/age.h offers a program and the commands do not reach.
#include "latcrypt/age.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace latcrypt {
namespace {

SecretKey key_for(std::string_view name, std::uint8_t fill = 1) {
  const Algorithm& algorithm = *find_algorithm(name);
  return SecretKey::from_seed(algorithm, std::vector(algorithm.seed_size, fill));
}

template <class Call>
std::string_view cause_thrown_by(const Call& call) {
  try {
    call();
  } catch (const Failure& failure) {
    return failure.reason().cause.name;
  }
  return {};
}

class AgeLibrary : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(folder.data()), nullptr);
    note = folder + "/note";
    std::ofstream(note) << "hello";
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::string folder = testing::TempDir() + "age-XXXXXX";
  std::string note;
  const SecretKey key = key_for("ml-kem-512");
  Runner runner{{.device = Device::cpu}};
};

TEST_F(AgeLibrary, KeysInMemoryOpenTheirOwnFilesAlone) {
  const EncryptSettings sealing{.files = {.paths = {.names = {note}}},
                                .recipients = {Recipient(key.public_key())}};
  ASSERT_EQ(encrypt_files(runner, sealing).ok, 1U);

  DecryptSettings opening{.files = {.paths = {.names = {note + ".age"}}, .out = folder + "/back"},
                          .identities = {Identity(key_for("ml-kem-512", 2))}};
  Reason reason;
  const auto keep = [&](const Verdict& verdict) { reason = verdict.reason.value_or(Reason{}); };
  EXPECT_EQ(decrypt_files(runner, opening, keep).invalid, 1U);
  EXPECT_EQ(reason.cause, cause::for_other_keys);
  EXPECT_EQ(reason.detail, "latcrypt/ml-kem-512");
  EXPECT_FALSE(std::filesystem::exists(folder + "/back"));

  opening.identities.emplace_back(key);
  EXPECT_EQ(decrypt_files(runner, opening).ok, 1U);
  std::string back;
  std::ifstream(folder + "/back") >> back;
  EXPECT_EQ(back, "hello");
}

TEST_F(AgeLibrary, AKeyOfTheWrongKindGivesNoHandle) {
  const SecretKey signing = key_for("ml-dsa-44");
  EXPECT_EQ(cause_thrown_by([&] { return Recipient(signing.public_key()); }),
            cause::not_an_encryption_key.name);
  EXPECT_EQ(cause_thrown_by([&] { return Identity(signing); }), cause::not_an_encryption_key.name);
  EXPECT_EQ(cause_thrown_by([&] { return Recipient::parse(note); }), cause::malformed.name);
  EXPECT_EQ(cause_thrown_by([] {
              return Recipient::parse(
                  "AGE-SECRET-KEY-1GFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPQ4EGAEX");
            }),
            cause::secret_key_as_recipient.name);
}

TEST_F(AgeLibrary, ADamagedIdentityIsNotQuotedInPlaceOfARecipient) {
  try {
    Recipient::parse("AGE-SECRET-KEY-1GFPYYSJZ");
    FAIL();
  } catch (const Failure& failure) {
    EXPECT_EQ(std::string_view(failure.what()).find("GFP"), std::string_view::npos);
  }
}

TEST_F(AgeLibrary, SettingsThatDoNotFitWriteNothing) {
  const Paths paths{.names = {note}};
  const std::vector recipients{Recipient(key.public_key())};
  const std::string out = folder + "/out";
  const AskPassphrase empty = [] { return ByteView(); };
  for (const EncryptSettings& settings : std::vector<EncryptSettings>{
           {.files = {paths}},
           {.files = {paths}, .passphrase = empty},
           {.files = {paths}, .recipients = recipients, .passphrase = empty},
           {.files = {.paths = paths, .out = out}, .recipients = recipients, .update = true},
           {.files = {.paths = paths, .out = out, .out_dir = out}, .recipients = recipients},
           {.files = {.paths = paths, .out_dir = ""}, .recipients = recipients}}) {
    EXPECT_THROW(static_cast<void>(encrypt_files(runner, settings)), Error);
  }
  EXPECT_THROW(static_cast<void>(decrypt_files(runner, {.files = {paths}})), Error);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 1);
}

}  // namespace
}  // namespace latcrypt
