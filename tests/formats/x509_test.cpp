// Certificates, their times and their names.
#include <gtest/gtest.h>

#include "formats/error.h"
#include "formats/text.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/name.h"
#include "formats/x509/name_constraints.h"
#include "tests/formats/certificates.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Tag;
using namespace std::string_view_literals;

struct Part {
  std::string_view value;
  Tag tag = Tag::utf8_string;
  std::string_view oid = "2.5.4.3";
};

SecretBytes name_of(const std::vector<std::vector<Part>>& rdns) {
  der::Writer out;
  for (const std::vector<Part>& rdn : rdns) {
    out.nest(Tag::set, [&] {
      for (const Part& part : rdn) {
        out.nest(Tag::sequence, [&] {
          out.oid(part.oid);
          out.add(part.tag, bytes_of(part.value));
        });
      }
    });
  }
  return out.take();
}

std::string comparable(const std::vector<std::vector<Part>>& rdns) {
  std::string out;
  comparable_name(name_of(rdns), out);
  return out;
}

std::string comparable_text(std::string_view value, Tag tag = Tag::utf8_string) {
  return comparable({{Part{value, tag}}});
}

TEST(Name, MatchesAcrossStringTypesCaseAndSpacing) {
  const std::string plain = comparable_text("acme ca");
  EXPECT_EQ(comparable_text("  ACME \t CA ", Tag::printable_string), plain);
  EXPECT_EQ(comparable_text("\0A\0c\0m\0e\0 \0C\0A"sv, Tag::bmp_string), plain);
  EXPECT_EQ(comparable_text("Ac\u00adme\u00a0CA"), plain);
  EXPECT_EQ(comparable_text("M\xdcLLER", Tag::teletex_string), comparable_text("müller"));
  EXPECT_EQ(comparable_text("ŁÓDŹ Straße ΣΟΦΟΣ ЁЖ"), comparable_text("łódź strasse σοφος ёж"));
  EXPECT_NE(comparable_text("acmeca"), plain);
  EXPECT_NE(comparable_text("acme ca", Tag::octet_string), plain);
  EXPECT_NE(comparable({{Part{"acme ca", Tag::utf8_string, "2.5.4.10"}}}), plain);
}

TEST(Name, OrderCountsBetweenRdnsAndNotWithinOne) {
  const Part a{"a"};
  const Part b{"b"};
  EXPECT_EQ(comparable({{a, b}}), comparable({{b, a}}));
  EXPECT_NE(comparable({{a}, {b}}), comparable({{b}, {a}}));
  EXPECT_TRUE(comparable({{a}, {b}}).starts_with(comparable({{a}})));
  EXPECT_FALSE(comparable({{a, b}}).starts_with(comparable({{a}})));
}

TEST(Name, IsShownAsRfc4514Says) {
  std::string text;
  append_name(
      name_of({{Part{"#1, \"x\" "}}, {Part{"é\u202e"}, Part{"\xff", Tag::utf8_string, "2.999.1"}}}),
      text);
  EXPECT_EQ(text, R"(2.999.1=#0c01ff+CN=é\e2\80\ae,CN=\#1\, \"x\"\ )");
}

TEST(NameConstraints, AnExclusionThatNormalizingMightMeetIsUncertain) {
  der::Writer out;
  out.nest(Tag::sequence, [&] {
    out.nest(static_cast<Tag>(0xa4), [&] { out.add(Tag::sequence, name_of({{Part{"evil"}}})); });
  });
  const SecretBytes subtrees = out.take();
  Extensions constraints;
  constraints.excluded = subtrees;
  const auto check = [&](std::string_view value) -> std::string_view {
    const SecretBytes name = name_of({{Part{value}}});
    Certificate subject;
    subject.subject = name;
    const auto breach = check_names(subject, true, constraints);
    return !breach ? "allowed" : breach->certain ? "excluded" : "uncertain";
  };
  EXPECT_EQ(check("EVIL"), "excluded");
  EXPECT_EQ(check("Müller"), "allowed");
  EXPECT_EQ(check("\uff45vil"), "uncertain");
}

TEST(NameConstraints, AWildcardDoesNotPassTheExclusionOfOneOfItsHosts) {
  const auto dns_name = static_cast<Tag>(0x82);
  der::Writer out;
  out.nest(Tag::sequence, [&] { out.add(dns_name, bytes_of("secret.example.com"sv)); });
  const SecretBytes subtrees = out.take();
  Extensions constraints;
  constraints.excluded = subtrees;
  const auto passes = [&](std::string_view host) {
    der::Writer names;
    names.add(dns_name, bytes_of(host));
    const SecretBytes alt_names = names.take();
    Certificate subject;
    subject.extensions.alt_names = alt_names;
    return !check_names(subject, true, constraints);
  };
  EXPECT_FALSE(passes("*.Example.com"));
  EXPECT_FALSE(passes("*.secret.example.com"));
  EXPECT_TRUE(passes("*.open.example.com"));
  EXPECT_TRUE(passes("*.com"));
}

TEST(Time, HasTheFormsOfRfc5280) {
  const auto read = [](Tag tag, std::string_view text) {
    return format_time(read_time({tag, {}, bytes_of(text)}));
  };
  EXPECT_EQ(read(Tag::utc_time, "500101000000Z"), "1950-01-01T00:00:00Z");
  EXPECT_EQ(read(Tag::utc_time, "480229010203Z"), "2048-02-29T01:02:03Z");
  EXPECT_EQ(read(Tag::generalized_time, "99991231235959Z"), "9999-12-31T23:59:59Z");
  for (const char* text : {"", "490229000000Z", "5001010000Z", "500101240000Z", "500101000000+0100",
                           "500101000000Z "}) {
    EXPECT_THROW(read(Tag::utc_time, text), FormatError) << text;
  }
  EXPECT_THROW(read(Tag::utf8_string, "20200101000000Z"), FormatError);
}

TEST(Certificate, GivesItsFields) {
  std::mt19937 random(1);
  const Bytes der = random_certificate(random, true);
  const Certificate certificate = read_certificate(der);
  EXPECT_EQ(certificate.fault, "");
  EXPECT_EQ(quote_name(certificate.issuer), "\"CN=CA,O=latcrypt tests\"");
  EXPECT_EQ(certificate.not_before, 1'577'836'800);
  EXPECT_EQ(certificate.extensions.is_ca, true);
  EXPECT_EQ(certificate.extensions.signs_certificates, true);
  EXPECT_EQ(certificate.extensions.authority_key_id.size(), 20U);
  EXPECT_EQ(identify_signature(certificate.algorithm).name, "ml-dsa-44");
}

TEST(Certificate, RefusesAnOuterAlgorithmThatDiffersAndAnythingAfterIt) {
  std::mt19937 random(2);
  Bytes der = random_certificate(random);
  const Certificate certificate = read_certificate(der);
  EXPECT_THROW(read_certificate(tools::write_certificate(
                   *find_algorithm("ml-dsa-65"), certificate.signed_part, certificate.signature)),
               FormatError);
  der.push_back(0);
  EXPECT_THROW(read_certificate(der), FormatError);
}

// Only read_certificate is guarded in the commands, so nothing that follows it may throw.
TEST(Certificate, WhateverIsReadCanBeUsed) {
  std::mt19937 random(3);
  const Bytes ca = random_certificate(random, true);
  int accepted = 0;
  for (int trial = 0; trial < 40'000; ++trial) {
    Bytes der = random_certificate(random, trial % 2 == 0);
    for (int i = 0; i <= trial % 3; ++i) {
      std::uint8_t& byte = der[random() % std::min<std::size_t>(der.size(), 500)];
      byte = static_cast<std::uint8_t>(trial % 5 == 0 ? random() : byte ^ 1U << random() % 8);
    }
    Certificate certificate;
    try {
      certificate = read_certificate(der);
    } catch (const FormatError&) {
      continue;
    }
    ++accepted;
    std::string text;
    ASSERT_NO_THROW({
      comparable_name(certificate.issuer, text);
      text = quote_name(certificate.subject) + certificate.fault;
      text += identify_signature(certificate.algorithm).unsupported;
      text += SubjectKey(certificate.key).identifier().name;
      check_names(certificate, true, read_certificate(ca).extensions);
      check_names(certificate, true, certificate.extensions);
    });
    ASSERT_TRUE(is_utf8(text));
    ASSERT_TRUE(std::ranges::all_of(bytes_of(text), [](std::uint8_t byte) { return byte >= ' '; }));
  }
  EXPECT_GT(accepted, 1000);
}

}  // namespace
}  // namespace latcrypt::formats::x509
