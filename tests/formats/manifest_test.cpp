// The lines of manifests and of checksum lists.
#include <gtest/gtest.h>

#include <random>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/manifest/common.h"
#include "formats/manifest/sums.h"
#include "formats/manifest/version1.h"

namespace latcrypt::formats {
namespace {

TEST(ManifestVersion1, EverySpellingOfAnEntryMeansTheSame) {
  for (const char* text :
       {R"({"path":"a/b","signature":"Zm8="})", R"({"signature":"Zm8=","path":"a\/b"})",
        R"( { "path" : "a/b" , "signature" : "Zm8=" } )", R"({"path":"a\/b","signature":"Zm8="})",
        R"({"path_base64":"YS9i","signature":"\u005am8="})"}) {
    version1::Line line;
    version1::read_line(text, line);
    EXPECT_EQ(line.path, "a/b");
    EXPECT_EQ(text_of(line.value), "fo");
  }
}

TEST(ManifestVersion1, RefusesAmbiguousEntriesAndRoundaboutPaths) {
  for (const char* text :
       {R"({"path":"a","signature":"","link":"b"})", R"({"path":"a","signature":"})",
        R"({"path":"a","path_base64":"Yg==","signature":""})",
        R"({"path":"a","signature":"","signature":""})"}) {
    version1::Line line;
    EXPECT_THROW(version1::read_line(text, line), FormatError) << text;
  }
  for (const char* path : {"", "/a", "a/", "a//b", "./a", "a/../b", ".."}) {
    EXPECT_FALSE(is_manifest_path(path)) << path;
  }
  EXPECT_TRUE(is_manifest_path("..a/.b"));
}

// In `line`, @ stands for the base64 of 32 zeros.
std::string record_of_line(std::string line) {
  if (const std::size_t at = line.find('@'); at != std::string::npos) {
    line.replace(at, 1, to_base64(Bytes(32)));
  }
  std::string record;
  read_entry_line(line, FileHash::sha256, record);
  return record;
}

TEST(Manifest, EverySpellingOfAnEntryHasOneRecord) {
  std::string wanted;
  append_record(wanted, {.path = "a/b", .value = std::string(32, '\0'), .mode = 5});
  for (const char* line :
       {R"({"path":"a/b","digest":"@","mode":"xu"})", R"({"mode":"xu","digest":"@","path":"a\/b"})",
        R"( { "path" : "a/b" , "digest" : "@" , "mode" : "\u0078u" } )",
        R"({"path_base64":"YS9i","digest":"@","mode":"xu"})"}) {
    EXPECT_EQ(record_of_line(line), wanted) << line;
  }
}

TEST(Manifest, RefusesAnEntryThatIsAmbiguousOrLeavesTheRoot) {
  for (const char* line :
       {R"({"path":"a","digest":"@","link":"b"})", R"({"path":"a","digest":"AAAA"})",
        R"({"path":"a","digest":"@","mode":""})", R"({"path":"a","digest":"@","mode":"ux"})",
        R"({"path":"a","digest":"@"}})", R"({"path":"a","link":"b","mode":"x"})",
        R"({"path":"../a","digest":"@"})", R"({"path":"/a","link":"b"})",
        R"({"path":"a/","digest":"@"})", R"({"path":"a\u0000b","digest":"@"})",
        R"({"path":"a","folder":"whole"})", R"({"path":"/","folder":"whole"})",
        R"({"path":"../","folder":"empty"})", R"({"path":"","folder":"empty"})",
        R"({"path":"a/","folder":"full"})"}) {
    EXPECT_THROW(record_of_line(line), FormatError) << line;
  }
}

TEST(Manifest, AnyNameComesBackFromAnEntryAndFromAChecksumList) {
  std::mt19937 random(1);
  const std::string symbols = "ab *()=#\\\"\n\r\t\x7f\xc3\xa9\xff";
  const std::string digest(32, 'd');
  for (int trial = 0; trial < 2000; ++trial) {
    std::string path(1 + random() % 6, ' ');
    std::ranges::generate(path, [&] { return symbols[random() % symbols.size()]; });
    const ManifestEntry entry{.path = path, .value = digest};
    std::string wanted;
    append_record(wanted, entry);
    std::string line;
    std::string found;
    append_entry_line(line, entry);
    read_entry_line(trim(line), FileHash::sha256, found);
    line.clear();
    append_sums_line(line, entry);
    line.pop_back();
    read_sums_line(line, found);
    ASSERT_EQ(found, wanted + wanted) << printable(path);
  }
}

}  // namespace
}  // namespace latcrypt::formats
