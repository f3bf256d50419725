// Certificates, revocation data, and the forms that hold them.
#include "formats/encoding/base64.h"
#include "formats/encoding/pem.h"
#include "tests/formats/certificates.h"
#include "tests/formats/der_text.h"
#include "tests/fuzz/samples.h"

namespace latcrypt::fuzz::samples {
namespace {

namespace spelled = formats::spelled;
using formats::bytes_of;
using spelled::extension;
using spelled::oid;
using spelled::sequence;
using spelled::tlv;

std::string some_algorithm() { return sequence(oid("1.3.101.112")); }
std::string some_time() { return tlv(0x18, "20260101000000Z"); }
std::string some_point() { return tlv(0xa0, tlv(0xa0, tlv(0x86, "http://a.example/crl"))); }
std::string some_issuer() { return tlv(0xa4, spelled::name("Other")); }

std::string as_signed(const std::string& fields, const std::string& after = "") {
  return sequence(sequence(fields) + some_algorithm() + tlv(0x03, std::string(65, '\0')) + after);
}

std::string with_every_extension() {
  const std::string policy = oid("2.999.1");
  const std::string extensions =
      extension("2.5.29.32", sequence(sequence(policy) + sequence(oid("2.5.29.32.0")))) +
      extension("2.5.29.33", sequence(sequence(policy + oid("2.999.2")))) +
      extension("2.5.29.36", sequence(tlv(0x80, "\1") + tlv(0x81, "\2"))) +
      extension("2.5.29.17", sequence(some_issuer() + tlv(0x87, "abcd") + tlv(0x88, "\x2a"))) +
      extension("2.5.29.31",
                sequence(sequence(some_point() + tlv(0x81, "\1\x60") + tlv(0xa2, some_issuer()))));
  const std::string key =
      sequence(sequence(oid("1.3.6.1.5.5.7.6.40")) + tlv(0x03, '\0' + std::string(1377, '\4')));
  return as_signed(tlv(0xa0, "\2\1\2") + "\2\1\1" + some_algorithm() + spelled::name("CA") +
                   sequence(some_time() + some_time()) + spelled::name("CA") + key +
                   tlv(0xa3, sequence(extensions)));
}

std::string bundle_of(const std::string& certificates, const std::string& crl) {
  return sequence(
      oid("1.2.840.113549.1.7.2") +
      tlv(0xa0, sequence("\2\1\1" + tlv(0x31, "") + sequence(oid("1.2.840.113549.1.7.1")) +
                         tlv(0xa0, certificates) + tlv(0xa1, crl) + tlv(0x31, ""))));
}

std::string pkcs12_of(const std::string& certificate) {
  const auto data = [](const std::string& bytes) {
    return sequence(oid("1.2.840.113549.1.7.1") + tlv(0xa0, tlv(0x04, bytes)));
  };
  const std::string bag = sequence(
      oid("1.2.840.113549.1.12.10.1.3") +
      tlv(0xa0, sequence(oid("1.2.840.113549.1.9.22.1") + tlv(0xa0, tlv(0x04, certificate)))));
  return sequence("\2\1\3" + data(sequence(data(sequence(bag)))));
}

std::string number(std::size_t value, std::size_t width) {
  std::string bytes;
  while (width-- > 0) {
    bytes += static_cast<char>(value >> 8 * width);
  }
  return bytes;
}

std::string counted_bytes(const std::string& bytes, std::size_t width) {
  return number(bytes.size(), width) + bytes;
}

std::string java_store_of(const std::string& certificate) {
  const std::string stored = counted_bytes("X.509", 2) + counted_bytes(certificate, 4);
  const std::string label = counted_bytes("alias", 2) + number(0, 8);
  return "\xce\xce\xce\xce" + number(2, 4) + number(3, 4) + number(1, 4) + label +
         counted_bytes("key", 4) + number(1, 4) + stored + number(3, 4) + label + "sealed" +
         number(2, 4) + label + stored + std::string(20, 'c');
}

std::string certdata_of(const std::string& certificate) {
  const auto octal = [](std::string_view attribute, std::string_view bytes) {
    std::string lines = std::string(attribute) + " MULTILINE_OCTAL\n";
    for (const int byte : bytes_of(bytes)) {
      lines += '\\' + std::to_string(byte / 64) + std::to_string(byte / 8 % 8) +
               std::to_string(byte % 8);
    }
    return lines + "\nEND\n";
  };
  return "CKA_CLASS CK_OBJECT_CLASS CKO_NSS_TRUST\nCKA_TRUST_SERVER_AUTH CK_TRUST "
         "CKT_NSS_NOT_TRUSTED\n"
         "CKA_CLASS CK_OBJECT_CLASS CKO_CERTIFICATE\n" +
         octal("CKA_NSS_SERVER_DISTRUST_AFTER", "221130000000Z") + octal("CKA_VALUE", certificate);
}

std::string in_base64(const std::string& bytes) {
  return std::string(formats::to_base64(bytes_of(bytes)));
}

}  // namespace

List certificates() {
  std::mt19937 random(1);
  return {std::string(formats::text_of(formats::random_certificate(random))),
          std::string(formats::text_of(formats::random_certificate(random, true))),
          with_every_extension()};
}

List revocation_data() {
  const std::string entry = sequence("\2\1\7" + tlv(0x17, "250101000000Z") +
                                     sequence(extension("2.5.29.21", "\x0a\1\6") +
                                              extension("2.5.29.29", sequence(some_issuer()))));
  const std::string heading = some_algorithm() + spelled::name("CA") + some_time() + some_time();
  const std::string extensions =
      extension("2.5.29.20", "\2\1\5") + extension("2.5.29.27", "\2\1\4") +
      extension("2.5.29.28", sequence(some_point() + tlv(0x83, "\1\x60") + tlv(0x84, "\xff")));
  const std::string id =
      sequence(sequence(oid("1.3.14.3.2.26")) + tlv(0x04, "name") + tlv(0x04, "key") + "\2\1\7");
  const std::string answers = sequence(id + tlv(0x80, "") + some_time() + tlv(0xa0, some_time())) +
                              sequence(id + tlv(0xa1, some_time() + tlv(0xa0, "\x0a\1\1")) +
                                       tlv(0x18, "20260101000000.5Z"));
  const std::string basic =
      as_signed(tlv(0xa1, spelled::name("CA")) + some_time() + sequence(answers),
                tlv(0xa0, sequence(certificates()[0])));
  return {as_signed("\2\1\1" + heading + sequence(entry + entry) + tlv(0xa0, sequence(extensions))),
          as_signed(heading + sequence(sequence("\2\1\7" + some_time()))),
          sequence(tlv(0x0a, {"\0", 1}) +
                   tlv(0xa0, sequence(oid("1.3.6.1.5.5.7.48.1.1") + tlv(0x04, basic))))};
}

List dumps() {
  const List each = certificates();
  const List statements = revocation_data();
  const std::string line = in_base64(each[0]);
  const std::string block = formats::to_pem_vartime("CERTIFICATE", bytes_of(each[1]));
  const std::string bundle = bundle_of(each[0] + each[1], statements[0]);
  const std::string logged = number(1, 8) + number(0, 2) + counted_bytes(each[0], 3) + number(0, 2);
  const std::string trust = sequence(sequence(oid("2.999.1")) + tlv(0xa0, oid("2.999.2")));
  return {bundle,
          formats::to_pem_vartime("PKCS7", bytes_of(bundle)),
          each[0] + block + each[1],
          statements[1] + statements[2] +
              formats::to_pem_vartime("TRUSTED CERTIFICATE", bytes_of(each[0] + trust)),
          line + "\r\n" + line,
          R"({"c":")" + line + R"(","a":[{"c":null},{"c":[")" + line + "\"]}]}\n",
          "n,c\n1,\"" + block + "\"\n2," + line + "\n",
          pkcs12_of(each[0]),
          java_store_of(each[0]),
          certdata_of(each[0]),
          logged + counted_bytes(std::string(32, 'i'), 2),
          R"({"entries":[{"leaf_input":")" + in_base64(number(0, 2) + logged) +
              R"(","extra_data":")" + in_base64(counted_bytes(counted_bytes(each[1], 3), 3)) +
              "\"}]}\n"};
}

}  // namespace latcrypt::fuzz::samples
