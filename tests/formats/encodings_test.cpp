// Base64, text, DER, PEM and JSON.
#include <gtest/gtest.h>

#include <random>

#include "formats/encoding/base64.h"
#include "formats/encoding/der.h"
#include "formats/encoding/json.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"

namespace latcrypt::formats {
namespace {

SecretBytes unhex(std::string_view text) { return from_hex(text).value_or(SecretBytes()); }

TEST(Base64, TablesAgreeWithLibsodium) {
  Bytes bytes;
  for (int size = 0; size < 300; ++size) {
    std::string text;
    append_base64_vartime(text, bytes);
    EXPECT_EQ(text, std::string_view(to_base64(bytes)));
    Bytes back;
    EXPECT_TRUE(decode_base64_vartime(text, back));
    EXPECT_EQ(back, bytes);
    bytes.push_back(static_cast<std::uint8_t>(size * 167));
  }
}

TEST(Base64, RefusesOtherSpellings) {
  for (const char* text : {"Zg", "Zh==", "Zm9=", "Z===", "====", "Zg==Zg==", "Zm 9", "Zm9\xff"}) {
    Bytes bytes;
    EXPECT_FALSE(decode_base64_vartime(text, bytes) || from_base64(text).has_value()) << text;
  }
}

TEST(Base64, RefusesEachOtherByteAtEachPlaceOfALongText) {
  const std::string good(200, 'Q');
  for (int byte = 0; byte < 256; ++byte) {
    for (std::size_t place = 0; place < good.size(); ++place) {
      for (const std::size_t run : {1U, 4U}) {
        const std::string text =
            std::string(good).replace(place, run, run, static_cast<char>(byte));
        const auto careful = from_base64(text);
        Bytes bytes;
        ASSERT_EQ(decode_base64_vartime(text, bytes), careful.has_value()) << byte << " " << place;
        ASSERT_TRUE(std::ranges::equal(bytes, careful.value_or(SecretBytes())));
      }
    }
  }
}

TEST(Text, DecodesUtf16AndEscapesNames) {
  EXPECT_EQ(decode_text(unhex("fffe4100e9003dd800de")), "A\xc3\xa9\xf0\x9f\x98\x80");
  EXPECT_EQ(printable("a\n\x1b\\\xc3\xa9\xff\xc2\x9b"), "a\\n\\x1b\\\\\xc3\xa9\\xff\\xc2\\x9b");
  for (const char* text : {"\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\x80"}) {
    EXPECT_FALSE(is_utf8(text));
  }
}

TEST(Text, Utf16MayBeCutAnywhereAndUnpairedSurrogatesAreReplaced) {
  const std::string expected = "AB\U0001f600\ufffdC\ufffd\ufffd\U0001f600\ufeff";
  for (const char* hex : {"00410042d83dde00d83d0043de00d83dd83dde00feff",
                          "410042003dd800de3dd8430000de3dd83dd800defffe"}) {
    const SecretBytes bytes = unhex(hex);
    for (std::size_t first = 0; first <= bytes.size(); ++first) {
      for (std::size_t second = first; second <= bytes.size(); ++second) {
        TextDecoder decoder(bytes);
        SecretText text;
        decoder.decode(ByteView(bytes).first(first), text);
        decoder.decode(ByteView(bytes).subspan(first, second - first), text);
        decoder.decode(ByteView(bytes).subspan(second), text);
        ASSERT_EQ(std::string_view(text), expected) << first << " " << second;
      }
    }
  }
}

TEST(Text, LongUtf16GrowsToItsFullSize) {
  for (const auto& [hex, character] : {std::pair{"ac20", "\u20ac"}, {"3dd8", "\ufffd"}}) {
    std::string file = "fffe";
    std::string expected;
    for (int i = 0; i < 10'000; ++i) {
      file += hex;
      expected += character;
    }
    EXPECT_EQ(std::string_view(decode_text(unhex(file + "4100"))), expected + "A");
  }
}

TEST(Text, OnlyTheMarksOfUtf8AndUtf16AreMarks) {
  EXPECT_EQ(decode_text(bytes_of("\ufeffab")), "ab");
  for (const char* text : {"", "\xff", "+/v8AAAA", "\x0e\xfe\xff", "\xfb\xee\x28"}) {
    EXPECT_EQ(decode_text(bytes_of(text)), text);
  }
}

TEST(Der, WritesAndReadsBack) {
  const std::string uuid = "2.25.217025885222285632227076654180707404216.1.3";
  der::Writer out;
  out.integer(128);
  out.oid("2.16.840.1.101.3.4.3.18");
  out.oid(uuid);
  const SecretBytes bytes = out.take();
  EXPECT_TRUE(to_hex(bytes).starts_with("020200800609608648016503040312"));
  der::Reader in(bytes);
  EXPECT_EQ(in.integer(), 128U);
  EXPECT_EQ(in.oid(), "2.16.840.1.101.3.4.3.18");
  EXPECT_EQ(in.oid(), uuid);
  EXPECT_TRUE(in.empty());
}

TEST(Der, RefusesWhatOnlyBerAllows) {
  for (const char* hex : {"30", "3004020101", "300302010100", "308103020101", "30800201010000",
                          "300402020001", "3003020180", "30020200", "3088ffffffffffffffff"}) {
    EXPECT_THROW(der::Reader::whole_sequence(unhex(hex)).integer(), FormatError) << hex;
  }
}

TEST(Pem, ItsTwoDecodersAgreeOnDamagedBodies) {
  std::mt19937 random(5);
  constexpr std::string_view symbols = "AQgw/== \t\r\n-";
  int accepted = 0;
  for (unsigned trial = 0; trial < 20000; ++trial) {
    Bytes bytes(random() % 200);
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
    const std::string text = to_pem_vartime("X", bytes);
    std::string body(find_pem_blocks(text).at(0).body);
    for (unsigned edit = 0; edit < trial % 4; ++edit) {
      const std::size_t at = body.size() - random() % (edit < 2 ? 6 : 300) % (body.size() + 1);
      const std::size_t removed = random() % 2;
      body.replace(at, removed, symbols.substr(random() % symbols.size(), edit % 2 + removed));
      body.erase(at, random() % 4 / 3);
    }
    const PemBlock block{"X", body};
    if (const auto careful = from_base64(body, Base64::padded, " \t\r\n")) {
      ASSERT_EQ(to_hex(block.decode()), to_hex(*careful)) << body;
      ASSERT_EQ(to_hex(block.decode_vartime()), to_hex(*careful)) << body;
      ++accepted;
    } else {
      ASSERT_THROW(static_cast<void>(block.decode()), FormatError) << body;
      ASSERT_THROW(static_cast<void>(block.decode_vartime()), FormatError) << body;
    }
  }
  EXPECT_GT(accepted, 6000);
  EXPECT_LT(accepted, 18000);
}

TEST(Pem, FindsJoinedBlocksAndRefusesHalves) {
  const auto blocks = find_pem_blocks(
      "x -----BEGIN A-----Zg==-----END A----------BEGIN B-----\r\n Zm8=\n-----END B-----");
  ASSERT_EQ(blocks.size(), 2U);
  EXPECT_EQ(text_of(blocks[1].decode()), "fo");
  for (const char* text :
       {"-----BEGIN A-----", "-----END A-----", "-----BEGIN A----------END B-----"}) {
    EXPECT_THROW(find_pem_blocks(text), FormatError) << text;
  }
}

TEST(Json, RoundTripsAndKeepsItsLimits) {
  const std::string awkward = "\"\\\n\x01\xc3\xa9";
  EXPECT_EQ(Json::parse(JsonLine().string("a", awkward).line()).at("a").string(), awkward);
  EXPECT_THROW(Json::parse(R"({"a":1,"\u0061":2})"), FormatError);
  EXPECT_NO_THROW(Json::parse(std::string(64, '[') + std::string(64, ']')));
  EXPECT_THROW(Json::parse(std::string(65, '[')), LimitError);
}

}  // namespace
}  // namespace latcrypt::formats
