// Certificates, their times and their names.
#include <gtest/gtest.h>

#include "formats/encoding/base64.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/key_check.h"
#include "formats/x509/name.h"
#include "formats/x509/name_constraints.h"
#include "formats/x509/string_prep.h"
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

TEST(Name, MatchesAcrossTheFormsOfNfkc) {
  for (const auto& [one, other] : std::initializer_list<std::pair<const char*, const char*>>{
           {"Mu\u0308ller", "M\u00dcLLER"},
           {"\uff21\uff43me\u3000\u3000CA", "acme ca"},
           {"O\ufb03ce \u2121", "office tel"},
           {"\u1112\u1161\u11ab", "\ud55c"},
           {"q\u0307\u0323", "Q\u0323\u0307"},
           {"\u0531\u0532", "\u0561\u0562"},
           {"\u05d0\u200b A", "\u05d0 a"},  // directions may mix
           {"\u00b4", "  \u0301"},
           {"\u00ad ", ""}}) {
    EXPECT_EQ(comparable_text(one), comparable_text(other)) << one;
  }
  EXPECT_NE(comparable_text("M\u00fcller"), comparable_text("Muller"));
  EXPECT_NE(comparable_text(" \u0301"), comparable_text("\u0301"));
  EXPECT_NE(comparable_text("a  \u0301"), comparable_text("a \u0301"));
}

TEST(Name, PlainAsciiIsPreparedAsAnyOtherTextIs) {
  for (char code = ' '; code <= '~'; ++code) {
    const std::string text{'a', code, 'Z'};
    std::string quick;
    std::string full;
    ASSERT_TRUE(append_if_plain(text, quick) && append_prepared(text, full));
    EXPECT_EQ(quick, full);
  }
}

TEST(Name, WhatCannotBeNormalizedStillMatchesAcrossCaseAndSpacing) {
  for (const std::string& odd : {std::string("\ue000"), std::string("\U0001f600"),
                                 std::string("\ufffd"), std::string(256, 'x')}) {
    std::string text;
    EXPECT_FALSE(append_prepared(" \u00c4 \t B" + odd, text));
    EXPECT_EQ(text, "\u00e4 b" + odd);
  }
  std::string longest;
  std::string text;
  for (int i = 0; i < 256; ++i) {
    longest += "\ufdfa";
  }
  EXPECT_TRUE(append_prepared(longest, text));
  EXPECT_EQ(text.size(), 256 * 33U);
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
  EXPECT_EQ(check("\uff45vil"), "excluded");
  EXPECT_EQ(check("\U0001f134vil"), "uncertain");  // a squared E, from Unicode 6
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

// What one subtree, permitted and then excluded, makes of one name.
std::string under(std::uint8_t form, std::string_view base, std::string_view name) {
  der::Writer out;
  out.nest(Tag::sequence, [&] { out.add(static_cast<Tag>(form), bytes_of(base)); });
  const SecretBytes subtrees = out.take();
  der::Writer names;
  names.add(static_cast<Tag>(form), bytes_of(name));
  const SecretBytes alt_names = names.take();
  Certificate subject;
  subject.extensions.alt_names = alt_names;
  std::string outcomes;
  for (ByteView Extensions::*side : {&Extensions::permitted, &Extensions::excluded}) {
    Extensions constraints;
    constraints.*side = subtrees;
    const auto breach = check_names(subject, true, constraints);
    outcomes.append(outcomes.empty() ? "" : " ");
    outcomes.append(!breach ? "passes" : breach->certain ? "fails" : "uncertain");
  }
  return outcomes;
}

constexpr std::uint8_t email = 0x81;
constexpr std::uint8_t dns = 0x82;
constexpr std::uint8_t directory = 0xa4;
constexpr std::uint8_t uri = 0x86;
constexpr std::uint8_t ip = 0x87;

TEST(NameConstraints, AnEmptyHostOrLabelLetsNothingPass) {
  for (const char* base : {".", "..", "..example", "example..", "b..example"}) {
    EXPECT_EQ(under(dns, base, "b.example"), "uncertain uncertain") << base;
  }
  for (const char* base : {"", ".", "@", "@.", "a@", "a@.", "a@.example"}) {
    EXPECT_EQ(under(email, base, "a@b.example"), "uncertain uncertain") << base;
  }
  for (const char* base : {"", ".", "https://"}) {
    EXPECT_EQ(under(uri, base, "https://b.example/"), "uncertain uncertain") << base;
  }
  EXPECT_EQ(under(ip, "", "\xc0\x00\x02\x01"sv), "uncertain uncertain");
  for (const char* name : {"", ".", "b.example..", ".b.example"}) {
    EXPECT_EQ(under(dns, "b.example", name), "uncertain uncertain") << name;
  }
  EXPECT_EQ(under(email, "b.example", "a@"), "uncertain uncertain");
  EXPECT_EQ(under(uri, "b.example", "file:///a"), "uncertain uncertain");
  EXPECT_EQ(under(dns, ".example.", "b.example."), "passes fails");
}

TEST(NameConstraints, ANulDoesNotHideTheHostInACommonName) {
  Extensions constraints;
  constraints.excluded = bytes_of("\x30\x05\x82\x03x.y"sv);
  const SecretBytes name = name_of({{Part{"x.y\0z"sv}}});
  Certificate subject;
  subject.subject = name;
  EXPECT_TRUE(check_names(subject, true, constraints));
}

TEST(NameConstraints, TheEmptyDnsOrDirectoryNameIsAboveEveryOther) {
  EXPECT_EQ(under(dns, "", "b.example"), "passes fails");
  der::Writer name;
  name.add(Tag::sequence, name_of({{Part{"b"}}}));
  EXPECT_EQ(under(directory, "\x30\x00"sv, text_of(name.take())), "passes fails");
}

// The parameters and the key are in hex.
SecretBytes spki_of(std::string_view oid, std::string_view parameters, std::string_view key) {
  der::Writer out;
  out.nest(Tag::sequence, [&] {
    out.nest(Tag::sequence, [&] {
      out.oid(oid);
      if (const auto bytes = *from_hex(parameters); !bytes.empty()) {
        const der::Element element = der::Reader(bytes).any();
        out.add(element.tag, element.contents);
      }
    });
    out.bit_string(*from_hex(key));
  });
  return out.take();
}

std::string_view form_of(ByteView spki) {
  const auto fault = check_key(spki);
  return !fault ? "good" : fault->malformed ? "malformed" : "refused";
}

std::string_view form_of(std::string_view oid, std::string_view parameters, std::string_view key) {
  return form_of(spki_of(oid, parameters, key));
}

std::string hex_of(std::size_t bytes, char digit) {
  std::string text(2 * bytes, digit);
  return text;
}

TEST(KeyCheck, EachOfOurKeysMustHaveItsSize) {
  for (const Algorithm* algorithm : algorithms()) {
    if (algorithm->is_composite) {
      continue;
    }
    const SecretKey secret = SecretKey::from_seed(*algorithm, Bytes(algorithm->seed_size, 7));
    auto key = copy_of<Bytes>(secret.public_key().bytes());
    EXPECT_EQ(form_of(write_spki({{algorithm}, key})), "good") << algorithm->name;
    key.push_back(0);
    EXPECT_EQ(form_of(write_spki({{algorithm}, key})), "malformed") << algorithm->name;
    key.resize(key.size() - 2);
    EXPECT_EQ(form_of(write_spki({{algorithm}, key})), "malformed") << algorithm->name;
  }
}

TEST(KeyCheck, LatticeKeysMustBeInRangeAndInAnAllowedForm) {
  for (const char* name : {"ml-kem-768", "mlkem768x25519", "ntruhps2048509", "glp-512-p23"}) {
    const Algorithm* algorithm = find_algorithm(name);
    EXPECT_EQ(form_of(write_spki({{algorithm}, Bytes(algorithm->public_key_size, 0xff)})),
              "malformed")
        << name;
  }
  EXPECT_EQ(form_of("1.3.9999.3.6", "", "09" + hex_of(896, '0')), "good");
  EXPECT_EQ(form_of("1.3.9999.3.6", "", "0a" + hex_of(896, '0')), "malformed");
  EXPECT_EQ(form_of("1.3.9999.3.6", "", "09" + hex_of(894, '0') + "3001"), "malformed");
  for (const auto& [last, form] : {std::pair("000dd0", "good"), std::pair("010d00", "malformed"),
                                   std::pair("0010d0", "malformed")}) {
    EXPECT_EQ(form_of("2.16.840.1.101.3.4.4.1", "", hex_of(765, '0') + last + hex_of(32, 'f')),
              form);
  }
  const std::string ml_dsa = hex_of(1312, '0');
  EXPECT_EQ(form_of("2.16.840.1.101.3.4.3.32", "", ml_dsa), "refused");
  EXPECT_EQ(form_of("2.16.840.1.101.3.4.3.17", "0500", ml_dsa), "refused");
  EXPECT_EQ(form_of("2.16.840.1.101.3.4.3.17", "020100", ml_dsa), "malformed");
  EXPECT_EQ(form_of("2.16.840.1.101.3.4.4.1", "0500", hex_of(800, '0')), "refused");
  EXPECT_EQ(form_of("2.999.1", "020100", ""), "good");
}

constexpr std::string_view rsa = "1.2.840.113549.1.1.1";

TEST(KeyCheck, RsaKeysFollowRfc8017) {
  EXPECT_EQ(form_of(rsa, "0500", "3007020200bb020103"), "good");
  EXPECT_EQ(form_of(rsa, "", "3007020200bb020103"), "good");
  EXPECT_EQ(form_of("1.2.840.113549.1.1.10", "3000", "3007020200bb020103"), "good");
  EXPECT_EQ(form_of("1.2.840.113549.1.1.10", "020100", "3007020200bb020103"), "malformed");
  for (const char* key : {"", "3004020200bb", "30060201bb020103", "3007020200bc020103",
                          "3007020200bb020101", "3007020200bb020104", "3007020200bb020100",
                          "3008020200bb020200bb", "3007020200bb02010300"}) {
    EXPECT_EQ(form_of(rsa, "0500", key), "malformed") << key;
  }
}

TEST(KeyCheck, ADsaKeyIsAnIntegerWithOrWithoutParameters) {
  for (const char* parameters : {"", "300902011702010b020102"}) {
    EXPECT_EQ(form_of("1.2.840.10040.4.1", parameters, "020104"), "good");
    EXPECT_EQ(form_of("1.2.840.10040.4.1", parameters, "0500"), "malformed");
  }
}

TEST(KeyCheck, PointsMustLieOnTheirCurves) {
  const std::string ec = "1.2.840.10045.2.1";
  const std::string p256 = "06082a8648ce3d030107";
  const std::string x = "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296";
  const std::string y = "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5";
  EXPECT_EQ(form_of(ec, p256, "04" + x + y), "good");
  EXPECT_EQ(form_of(ec, p256, "03" + x), "good");
  const std::vector<std::string> bad{"04" + x + x, "07" + x + y, "04" + x, "00", ""};
  for (const std::string& key : bad) {
    EXPECT_EQ(form_of(ec, p256, key), "malformed") << key;
  }
  EXPECT_EQ(form_of(ec, "0500", "04" + x + y), "malformed");
  EXPECT_EQ(form_of(ec, "3000", "04" + x + y), "refused");
  EXPECT_EQ(form_of(ec, "0603883701", "04"), "good");  // an unknown curve

  // On both Edwards curves 3 is the y of a point, and 2 is not.
  for (const auto& [oid, size] : {std::pair("1.3.101.112", 32U), std::pair("1.3.101.113", 57U)}) {
    EXPECT_EQ(form_of(oid, "", "03" + hex_of(size - 1, '0')), "good");
    EXPECT_EQ(form_of(oid, "0500", "03" + hex_of(size - 1, '0')), "refused");
    for (const std::string& key : {"02" + hex_of(size - 1, '0'), "01" + hex_of(size - 1, '0'),
                                   "03" + hex_of(size, '0'), hex_of(size, 'f')}) {
      EXPECT_EQ(form_of(oid, "", key), "malformed") << key;
    }
  }
  EXPECT_EQ(form_of("1.3.101.110", "", hex_of(32, '9')), "good");
  EXPECT_EQ(form_of("1.3.101.111", "", hex_of(32, '9')), "malformed");
}

TEST(SubjectKey, TellsLibcryptosRefusalFromAWrongSignature) {
  const SignatureAlgorithm algorithm = identify_signature(*from_hex("06092a864886f70d01010b0500"));
  const auto verify = [&](char last_digit, const std::string& exponent, std::size_t size) {
    std::string modulus = hex_of(512, 'f');
    modulus.back() = last_digit;
    const std::string numbers = "0282020100" + modulus + exponent;
    const std::array<std::uint8_t, 1> low{static_cast<std::uint8_t>(numbers.size() / 2)};
    const SubjectKey key(spki_of(rsa, "0500", "308202" + to_hex(low) + numbers));
    const Verification answer = key.verify(algorithm, {}, Bytes(size, 1));
    return std::string_view(answer.good ? "good" : answer.refusal != nullptr ? "refused" : "bad");
  };
  EXPECT_EQ(verify('f', "0203010001", 512), "bad");
  EXPECT_EQ(verify('f', "0203010001", 511), "bad");
  EXPECT_EQ(verify('f', "0209" + hex_of(9, '1'), 512), "refused");
  EXPECT_EQ(verify('e', "0203010001", 512), "refused");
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
  EXPECT_THROW(
      read_certificate(tools::write_certificate(tools::identifier_of(*find_algorithm("ml-dsa-65")),
                                                certificate.signed_part, certificate.signature)),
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
      text += check_key(certificate.key).value_or(KeyFault{}).reason;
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
