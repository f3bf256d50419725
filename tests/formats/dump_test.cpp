// Bulk base64, and cutting and reading dumps.
#include <gtest/gtest.h>

#include "formats/dump/csv.h"
#include "formats/dump/cut.h"
#include "formats/dump/line_count.h"
#include "formats/dump/records.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/pem.h"
#include "tests/formats/certificates.h"

namespace latcrypt::formats::dump {
namespace {

std::optional<Bytes> decode(std::string_view text, CpuTarget target) {
  Bytes out(text.size() + base64_slack);
  const auto size = decode_spaced_base64_vartime(text, out.data(), target);
  out.resize(size.value_or(0));
  return size ? std::optional(out) : std::nullopt;
}

TEST(SpacedBase64, EveryTargetDecodesEveryLineLength) {
  std::mt19937 random(1);
  for (std::size_t width = 1; width < 100; ++width) {
    const Bytes bytes = random_bytes(random, 300 + width);
    std::string text;
    append_base64_vartime(text, bytes);
    for (std::size_t at = width; at < text.size(); at += width + 3) {
      text.insert(at, "\r\n\t");
    }
    for (const CpuTarget target : cpu_targets()) {
      EXPECT_EQ(decode(text, target), bytes) << name_of(target) << ' ' << width;
    }
  }
}

TEST(SpacedBase64, EveryTargetAgreesWithLibsodiumOnEveryByteAtEveryPlace) {
  for (std::size_t at = 0; at < 70; ++at) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string text(96, 'A');
      text[at] = static_cast<char>(byte);
      text += std::isspace(byte) != 0 ? "A" : "";
      const auto expected = from_base64(text, Base64::padded, " \t\r\n\v\f");
      for (const CpuTarget target : cpu_targets()) {
        ASSERT_EQ(decode(text, target),
                  expected ? std::optional(copy_of<Bytes>(*expected)) : std::nullopt)
            << name_of(target) << ' ' << at << ' ' << byte;
      }
    }
  }
}

TEST(LineCount, EveryTargetCountsTextOfEveryLength) {
  for (const CpuTarget target : cpu_targets()) {
    for (const std::size_t period : {1U, 2U, 65U}) {
      for (std::string text; text.size() < 1000;) {
        ASSERT_EQ(count_lines(text, '\r', target), text.size() / period) << name_of(target);
        text += (text.size() + 1) % period == 0 ? '\r' : '\n';
      }
    }
  }
}

TEST(SpacedBase64, PaddingIsRightOrAbsent) {
  for (const char* text : {"Zg", "Zg==", "Z g= =\n"}) {
    EXPECT_EQ(decode(text, CpuTarget::portable), Bytes{'f'}) << text;
  }
  for (const char* text : {"Z", "Zg=", "Zg===", "Zm9v=", "Zm9v====", "Zg==Zg=="}) {
    EXPECT_FALSE(decode(text, CpuTarget::portable)) << text;
  }
}

// Each record's place in the whole, and its DER or its fault.
std::vector<std::string> read_in_pieces(const std::string& dump, const Layout& layout,
                                        std::size_t piece_size) {
  const Window window = [&](std::uint64_t offset, std::size_t size) {
    return std::string_view(dump).substr(std::min(offset, dump.size()), size);
  };
  std::vector<std::string> found;
  std::uint64_t line = 0;
  for (std::uint64_t begin = 0, end = 0; begin < dump.size(); begin = end) {
    end = end_of_piece(layout, window, begin, piece_size);
    const std::string_view text = window(begin, end - begin);
    std::vector<char> piece(text.begin(), text.end());
    Records records;
    const std::uint64_t lines = records.add(piece, layout, {{"c"}});
    for (std::size_t i = 0; i < records.size(); ++i) {
      const Record& record = records[i];
      found.push_back(std::to_string((record.in_binary ? begin : line) + record.place) + ' ' +
                      (record.fault.empty() ? to_hex(records.der(record)) : "fault"));
    }
    line += lines;
  }
  return found;
}

// How one certificate is written.
struct Form {
  Kind kind;
  std::string (*write)(const Bytes& der);
};

std::string base64_of(const Bytes& der) { return std::string(to_base64(der)); }
std::string pem_of(const Bytes& der) { return to_pem_vartime("CERTIFICATE", der); }
std::string der_of(const Bytes& der) { return std::string(text_of(der)); }

constexpr std::array forms{
    Form{Kind::blocks, [](const Bytes& der) { return "some text\n" + pem_of(der); }},
    Form{Kind::blocks, pem_of},
    Form{Kind::blocks, der_of},
    Form{Kind::blocks, [](const Bytes& der) { return der_of(der) + " \r\n"; }},
    Form{Kind::blocks,
         [](const Bytes& der) { return der.back() < 128 ? pem_of(der) : der_of(der); }},
    Form{Kind::lines, [](const Bytes& der) { return base64_of(der) + "\r\n"; }},
    Form{Kind::json_lines, [](const Bytes& der) { return R"({"c":")" + base64_of(der) + "\"}\n"; }},
    Form{Kind::csv, [](const Bytes& der) { return '"' + pem_of(der) + "\",1\n"; }},
};

TEST(Dump, WhereItIsCutChangesNothing) {
  std::mt19937 random(2);
  for (const Form& form : forms) {
    std::string dump;
    std::vector<std::string> expected;
    for (int i = 0; i < 40; ++i) {
      const Bytes der = random_certificate(random);
      dump += form.write(der);
      expected.push_back(to_hex(der));
    }
    const std::vector<std::string> whole = read_in_pieces(dump, {form.kind}, dump.size() + 1);
    ASSERT_EQ(whole.size(), expected.size());
    for (std::size_t i = 0; i < whole.size(); ++i) {
      EXPECT_TRUE(whole[i].ends_with(' ' + expected[i]));
    }
    for (std::size_t size = 1; size < 5000; size += 61) {
      ASSERT_EQ(read_in_pieces(dump, {form.kind}, size), whole) << size;
    }
  }
}

TEST(Dump, DamageToOneCertificateSparesItsNeighbours) {
  std::mt19937 random(3);
  for (const Form& form : forms) {
    for (int trial = 0; trial < 500; ++trial) {
      const Bytes before = random_certificate(random);
      const Bytes after = random_certificate(random);
      std::string middle = form.write(random_certificate(random));
      const std::size_t at = random() % (trial % 4 < 2 ? 40 : middle.size() - 4);
      if (trial % 2 == 0) {
        middle[at] = static_cast<char>(random());
      } else {
        middle.erase(at, 1 + random() % (middle.size() - at - 4));
      }
      const std::string dump = form.write(before) + middle + form.write(after);
      const std::vector<std::string> found = read_in_pieces(dump, {form.kind}, 1 + random() % 4000);
      ASSERT_GE(found.size(), 2U);
      ASSERT_TRUE(found.front().ends_with(to_hex(before))) << &form - forms.data() << ' ' << trial;
      ASSERT_TRUE(found.back().ends_with(to_hex(after))) << &form - forms.data() << ' ' << trial;
    }
  }
}

// In BER, with indefinite lengths around the set.
std::string bundle_of(const std::string& set, char tag = '\xa0') {
  using namespace std::string_literals;
  return "\x30\x80\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02\xa0\x80\x30\x80\x02\x01\x01\x31\x00\x30\x00"s +
         tag + '\x82' + static_cast<char>(set.size() >> 8) + static_cast<char>(set.size()) + set +
         "\x31\x00\0\0\0\0\0\0"s;
}

TEST(Dump, WhereAMixtureIsCutChangesNothing) {
  std::mt19937 random(5);
  const auto der = [&] { return der_of(random_certificate(random)); };
  const auto pem = [&] { return pem_of(random_certificate(random)); };
  const std::string dump = pem() + bundle_of(der() + der() + der()) + "\xff\xff" + der() +
                           "some text\n" + pem() + bundle_of(der()) + "more text\n" + pem();
  const std::vector<std::string> whole = read_in_pieces(dump, {}, dump.size() + 1);
  ASSERT_EQ(whole.size(), 9U);
  for (std::size_t size = 1; size < dump.size(); size += 13) {
    ASSERT_EQ(read_in_pieces(dump, {}, size), whole) << size;
  }
}

TEST(Dump, DamageInsideABundleSparesTheNeighboursAndHidesNothing) {
  std::mt19937 random(6);
  const Bytes good = random_certificate(random);
  for (std::size_t at = 0; at < 8; ++at) {
    std::string middle = der_of(good);
    middle[at] ^= 0x11;
    const auto found = read_in_pieces(bundle_of(der_of(good) + middle + der_of(good)), {}, 1);
    ASSERT_GE(found.size(), 3U) << at;
    EXPECT_EQ(std::ranges::count(found, "0 " + to_hex(good)), 2) << at;
  }
  EXPECT_EQ(read_in_pieces(bundle_of(der_of(good), '\xa2'), {}, 1),
            std::vector<std::string>{"0 fault"});
  EXPECT_EQ(read_in_pieces(bundle_of(std::string(60'000, '\0')), {}, 1).size(), 1U);
}

TEST(Dump, ARowOfEndlessCellsIsNotHeld) {
  const std::string text = std::string(4 * head_size, ',') + "x,\n";
  CsvRow row;
  read_csv_row(text, {Kind::csv}, row);
  EXPECT_EQ(row.size, text.size());
  EXPECT_EQ(row.cells.size(), head_size + 1);
  EXPECT_EQ(row.cells.back(), "x");
}

TEST(Dump, ACertificateInsideAnotherIsNoRecord) {
  std::mt19937 random(4);
  const Bytes inner = random_certificate(random);
  const Bytes outer = certificate_around({1, "CA", "a.example", {}}, inner, inner);
  const std::string once(text_of(outer));
  const std::string dump = once + once + "\n" + once + once;
  for (std::size_t size = 1; size < dump.size(); size += 97) {
    ASSERT_EQ(read_in_pieces(dump, {}, size).size(), 4U) << size;
  }
}

}  // namespace
}  // namespace latcrypt::formats::dump
