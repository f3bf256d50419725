// The certificates and CRLs of a PKCS#12 file (RFC 7292), through libcrypto. Its keys stay shut,
// and its MAC is not checked.
#include <openssl/err.h>
#include <openssl/pkcs12.h>
#include <openssl/provider.h>

#include "formats/dump/stores.h"
#include "formats/encoding/der.h"
#include "formats/error.h"

namespace latcrypt::formats::dump {
namespace {

using Bags = std::shared_ptr<STACK_OF(PKCS12_SAFEBAG)>;

Bags owned_bags(void* bags) {
  return {static_cast<STACK_OF(PKCS12_SAFEBAG)*>(bags), [](STACK_OF(PKCS12_SAFEBAG) * list) {
            sk_PKCS12_SAFEBAG_pop_free(list, PKCS12_SAFEBAG_free);
          }};
}

FormatError damaged_pkcs12() {
  ERR_clear_error();
  return refusal("a PKCS#12 file that is cut or damaged", "a complete one");
}

template <class Object>
Bytes encoding_of(const Object* object, int (*encode)(const Object*, std::uint8_t**)) {
  Bytes bytes(static_cast<std::size_t>(std::max(encode(object, nullptr), 0)));
  std::uint8_t* next = bytes.data();
  if (!bytes.empty()) {
    encode(object, &next);
  }
  return bytes;
}

// Older files use RC2, which the rest of the program must not be offered.
OSSL_LIB_CTX* with_legacy_ciphers() {
  static OSSL_LIB_CTX* const context = [] {
    OSSL_LIB_CTX* made = OSSL_LIB_CTX_new();
    OSSL_PROVIDER_load(made, "default");
    OSSL_PROVIDER_load(made, "legacy");
    return made;
  }();
  return context;
}

// Of PBKDF2, or of the older derivations, whose parameters begin alike.
std::uint64_t iterations_of(const X509_ALGOR* algorithm) {
  const Bytes bytes = encoding_of(algorithm, i2d_X509_ALGOR);
  der::Reader in = der::Reader::whole_sequence(bytes);
  if (in.oid() == "1.2.840.113549.1.5.13") {
    in = in.sequence().sequence();
    in.oid();
  }
  der::Reader parameters = in.sequence();
  parameters.octet_string();
  return parameters.integer();
}

class SafeOpener {
 public:
  // Java's tools suggest the last.
  explicit SafeOpener(std::optional<ByteView> given) : given_(given.has_value()) {
    if (given) {
      passphrases_.push_back(text_of(*given));
    }
    passphrases_.insert(passphrases_.end(), {"", std::string_view(), "changeit"});
  }

  Bags open(PKCS7* safe) {
    if (PKCS7_type_is_data(safe) && safe->d.data != nullptr) {
      return owned_bags(PKCS12_unpack_p7data(safe));
    }
    if (!PKCS7_type_is_encrypted(safe) || safe->d.encrypted == nullptr ||
        safe->d.encrypted->enc_data->enc_data == nullptr) {
      throw damaged_pkcs12();
    }
    const PKCS7_ENC_CONTENT& content = *safe->d.encrypted->enc_data;
    const std::uint64_t iterations = iterations_of(content.algorithm);
    for (const std::string_view passphrase : passphrases_) {
      if (iterations > iterations_left_) {
        throw LimitError("opening the PKCS#12 file passes the limit of " +
                         std::to_string(limits::pbkdf2_iterations) + " iterations");
      }
      iterations_left_ -= iterations;
      Bags bags = owned_bags(
          PKCS12_item_decrypt_d2i_ex(content.algorithm, ASN1_ITEM_rptr(PKCS12_SAFEBAGS),
                                     passphrase.data(), static_cast<int>(passphrase.size()),
                                     content.enc_data, 1, with_legacy_ciphers(), nullptr));
      ERR_clear_error();
      if (bags) {
        return bags;
      }
    }
    throw given_ ? FormatError("the passphrase does not open this PKCS#12 file, or it is damaged")
                 : FormatError("the certificates of this PKCS#12 file are under a passphrase",
                               "give it with --passphrase-file FILE");
  }

 private:
  bool given_;
  std::vector<std::string_view> passphrases_;
  std::uint64_t iterations_left_ = limits::pbkdf2_iterations;
};

// libcrypto bounds how deep bags may nest.
void take_bags(const STACK_OF(PKCS12_SAFEBAG) * bags, RecordWriter& out) {
  if (bags == nullptr) {
    throw damaged_pkcs12();
  }
  for (int i = 0; i < sk_PKCS12_SAFEBAG_num(bags); ++i) {
    const PKCS12_SAFEBAG* bag = sk_PKCS12_SAFEBAG_value(bags, i);
    const int kind = PKCS12_SAFEBAG_get_nid(bag);
    if (kind == NID_safeContentsBag) {
      take_bags(PKCS12_SAFEBAG_get0_safes(bag), out);
    } else if (kind == NID_certBag) {
      const std::shared_ptr<X509> certificate(PKCS12_SAFEBAG_get1_cert(bag), X509_free);
      out.certificate(encoding_of<X509>(certificate.get(), i2d_X509));
    } else if (kind == NID_crlBag) {
      const std::shared_ptr<X509_CRL> crl(PKCS12_SAFEBAG_get1_crl(bag), X509_CRL_free);
      out.aside(Role::crl, encoding_of<X509_CRL>(crl.get(), i2d_X509_CRL));
    }
    ERR_clear_error();
  }
}

}  // namespace

// Version 3, and then content of the type data.
bool starts_pkcs12(ByteView head) {
  const std::string_view text = text_of(head).substr(0, 26);
  return text.starts_with('\x30') && text.find("\x02\x01\x03\x30") <= 6 &&
         text.find("\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01") != std::string_view::npos;
}

void read_pkcs12(ByteView store, std::optional<ByteView> passphrase, RecordWriter& out) {
  const std::uint8_t* next = store.data();
  const std::shared_ptr<PKCS12> file(d2i_PKCS12(nullptr, &next, static_cast<long>(store.size())),
                                     PKCS12_free);
  // Older versions of libcrypto do not notice that the content is absent.
  const bool has_content = file && text_of(store).substr(0, 32).find("\x07\x01\xa0") < 32;
  const std::shared_ptr<STACK_OF(PKCS7)> safes(
      has_content ? PKCS12_unpack_authsafes(file.get()) : nullptr,
      [](STACK_OF(PKCS7) * list) { sk_PKCS7_pop_free(list, PKCS7_free); });
  if (!safes) {
    throw damaged_pkcs12();
  }
  out.at_byte(0);
  SafeOpener opener(passphrase);
  for (int i = 0; i < sk_PKCS7_num(safes.get()); ++i) {
    take_bags(opener.open(sk_PKCS7_value(safes.get(), i)).get(), out);
  }
  if (next != store.data() + store.size()) {
    throw refusal("more data after a PKCS#12 file", "none");
  }
}

}  // namespace latcrypt::formats::dump
