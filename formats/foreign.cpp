#include "formats/foreign.h"

#include <array>

#include "formats/encoding/der.h"
#include "formats/encoding/text.h"
#include "formats/x509/algorithms.h"

namespace latcrypt::formats {
namespace {

struct Prefix {
  std::string_view start;
  std::string_view words;
};

std::string_view words_at_start(std::string_view text, std::initializer_list<Prefix> table) {
  const auto* row = std::ranges::find_if(
      table, [&](const Prefix& prefix) { return text.starts_with(prefix.start); });
  return row != table.end() ? row->words : "";
}

constexpr std::string_view rsa_words = "an RSA key";
constexpr std::string_view curve_words = "an elliptic-curve key";
constexpr std::string_view ssh_words = "an SSH key";
constexpr std::string_view openpgp_key_words = "an OpenPGP key";
constexpr std::string_view openpgp_signature_words = "an OpenPGP signature";
constexpr std::string_view dilithium_words = "a key of round-3 Dilithium, which ML-DSA replaced";
constexpr std::string_view kyber_words = "a key of round-3 Kyber, which ML-KEM replaced";

// The tag of the first of the packets that fill the bytes (RFC 9580, section 4.2), or else 0.
int first_openpgp_tag(ByteView bytes) {
  int first = 0;
  while (bytes.size() > 6 && bytes[0] >= 0x80) {
    const bool legacy = bytes[0] < 0xc0;
    std::size_t head = legacy           ? 1 + (1U << (bytes[0] & 3))
                       : bytes[1] < 192 ? 2
                       : bytes[1] < 224 ? 3
                                        : 6;
    std::size_t size = 0;
    for (std::size_t i = head == 6 ? 2 : 1; i < std::min<std::size_t>(head, 6); ++i) {
      size = size << 8 | bytes[i];
    }
    size -= !legacy && head == 3 ? (192 << 8) - 192 : 0;
    if (head + size > bytes.size()) {
      return 0;
    }
    first = first != 0 ? first : legacy ? bytes[0] >> 2 & 15 : bytes[0] & 63;
    bytes = bytes.subspan(head + size);
  }
  return bytes.empty() ? first : 0;
}

// PKCS#1, SEC 1 and ECDSA each have a SEQUENCE that begins with an INTEGER.
std::string_view describe_foreign_der(ByteView bytes) try {
  using der::Tag;
  der::Reader in = der::Reader::whole_sequence(bytes);
  const std::size_t first = in.contents(Tag::integer).size();
  if (first == 1 && in.next_is(Tag::octet_string)) {
    return curve_words;
  }
  in.contents(Tag::integer);
  return in.empty() && first <= 67 ? "an ECDSA signature" : rsa_words;
} catch (const FormatError&) {
  return {};
}

}  // namespace

std::string_view describe_foreign_text(std::string_view text) {
  if (text.starts_with('{') && text.find("application/vnd.dev.sigstore") != text.npos) {
    return "a Sigstore bundle";
  }
  return words_at_start(
      text, {{"ssh-", ssh_words},
             {"ecdsa-sha2-", ssh_words},
             {"sk-ssh-", ssh_words},
             {"sk-ecdsa-", ssh_words},
             {"---- BEGIN SSH2", ssh_words},
             {"PuTTY-User-Key-File", ssh_words},
             {"-----BEGIN PGP SIGNED MESSAGE", "a message with an OpenPGP signature"},
             {"untrusted comment:", "a key or signature of minisign or signify"},
             {"MIME-Version:", "an S/MIME message, where CMS needs -outform DER or PEM"}});
}

std::string_view describe_foreign_binary(ByteView bytes) {
  const int tag = first_openpgp_tag(bytes);
  return tag == 2                                         ? openpgp_signature_words
         : tag == 5 || tag == 6                           ? openpgp_key_words
         : text_of(bytes).starts_with("\xfe\xed\xfe\xed") ? "a Java key store"
         : text_of(bytes).starts_with('\x30')             ? describe_foreign_der(bytes)
                                                          : "";
}

std::string_view describe_foreign_signature(std::size_t size) {
  const auto is = [size](std::initializer_list<std::size_t> sizes) {
    return std::ranges::count(sizes, size) != 0;
  };
  return is({3293, 4595}) ? "the size of a signature of round-3 Dilithium, which ML-DSA replaced"
         : is({256, 384, 512})                           ? "the size of an RSA signature"
         : is({64, 114})                                 ? "the size of an EdDSA signature"
         : is({7856, 16224, 17088, 29792, 35664, 49856}) ? "the size of an SLH-DSA signature"
                                                         : "";
}

std::string describe_foreign_label(std::string_view pem_label) {
  const std::string_view words = words_at_start(pem_label, {{"RSA P", rsa_words},
                                                            {"EC P", curve_words},
                                                            {"DSA P", "a DSA key"},
                                                            {"OPENSSH P", ssh_words},
                                                            {"SSH SIG", "an SSH signature"},
                                                            {"PGP SIG", openpgp_signature_words},
                                                            {"PGP P", openpgp_key_words},
                                                            {"PGP M", "an OpenPGP message"}});
  return words.empty() ? "a PEM block labelled " + quote(pem_label) : std::string(words);
}

std::string describe_foreign_key(const std::string& oid) {
  der::Writer identifier;
  identifier.oid(oid);
  const std::string name = x509::identify_key(identifier.take()).name;
  const std::string_view words =
      words_at_start(name, {{"rsa", rsa_words},
                            {"ec", curve_words},
                            {"dsa", "a DSA key"},
                            {"x25519", "an X25519 key"},
                            {"ed25519", "an Ed25519 key"},
                            {"ed448", "an Ed448 key"},
                            {"dilithium-", "a key of Dilithium as ML-DSA's draft had it"},
                            {"dilithium", dilithium_words},
                            {"kyber", kyber_words}});
  return !words.empty() ? std::string(words)
                        : (name == oid ? "a key with the OID " : "a key of the kind ") + name;
}

std::string describe_foreign_algorithm(std::string_view jwk_name) {
  const std::string_view words = words_at_start(jwk_name, {{"RSA", rsa_words},
                                                           {"EC", curve_words},
                                                           {"OKP", "an EdDSA or X25519 key"},
                                                           {"CRYDI", dilithium_words},
                                                           {"Dilithium", dilithium_words},
                                                           {"Kyber", kyber_words}});
  return words.empty() ? quote(jwk_name) : std::string(words);
}

ForeignError foreign_signature(std::string_view found) {
  return foreign(found, "a signature that latcrypt can check", "latcrypt(5) lists the forms");
}

ForeignError foreign_algorithm(std::string_view found) {
  return foreign(found, "an algorithm that latcrypt has", "'latcrypt algorithms' lists them");
}

}  // namespace latcrypt::formats
