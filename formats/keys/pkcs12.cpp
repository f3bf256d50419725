#include "formats/keys/pkcs12.h"

#include <openssl/err.h>
#include <openssl/pkcs12.h>
#include <openssl/provider.h>

#include "formats/encoding/der.h"
#include "formats/error.h"
#include "formats/keys/spellings.h"

namespace latcrypt::formats::pkcs12 {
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

template <class Object, class Out = Bytes>
Out encoding_of(const Object* object, int (*encode)(const Object*, std::uint8_t**)) {
  Out bytes(static_cast<std::size_t>(std::max(encode(object, nullptr), 0)));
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

using Passphrases = std::vector<std::string_view>;  // a null one differs from an empty one

class Store {
 public:
  explicit Store(ByteView bytes) {
    const std::uint8_t* next = bytes.data();
    file_.reset(d2i_PKCS12(nullptr, &next, static_cast<long>(bytes.size())), PKCS12_free);
    // Older versions of libcrypto do not notice that the content is absent.
    const bool has_content = file_ && text_of(bytes).substr(0, 32).find("\x07\x01\xa0") < 32;
    safes_.reset(has_content ? PKCS12_unpack_authsafes(file_.get()) : nullptr,
                 [](STACK_OF(PKCS7) * list) { sk_PKCS7_pop_free(list, PKCS7_free); });
    if (!safes_) {
      throw damaged_pkcs12();
    }
    has_more_ = next != bytes.data() + bytes.size();
  }

  using Visit = std::function<void(const PKCS12_SAFEBAG*)>;

  // Says whether it could open every safe. It stops at the first that it cannot, unless it is
  // given no passphrases, and so is asked for the plain ones.
  bool each_bag(const Passphrases& passphrases, const Visit& visit) {
    for (int i = 0; i < sk_PKCS7_num(safes_.get()); ++i) {
      if (const auto bags = open(sk_PKCS7_value(safes_.get(), i), passphrases)) {
        visit_all(bags->get(), visit);
      } else if (!passphrases.empty()) {
        return false;
      }
    }
    if (has_more_) {
      throw refusal("more data after a PKCS#12 file", "none");
    }
    return true;
  }

  // Null if it is under another passphrase.
  std::shared_ptr<PKCS8_PRIV_KEY_INFO> open_key(const PKCS12_SAFEBAG* bag,
                                                std::string_view passphrase) {
    const X509_ALGOR* algorithm = nullptr;
    X509_SIG_get0(PKCS12_SAFEBAG_get0_pkcs8(bag), &algorithm, nullptr);
    spend(iterations_of(algorithm));
    PKCS8_PRIV_KEY_INFO* key =
        PKCS12_decrypt_skey_ex(bag, passphrase.data(), static_cast<int>(passphrase.size()),
                               with_legacy_ciphers(), nullptr);
    ERR_clear_error();
    return {key, PKCS8_PRIV_KEY_INFO_free};
  }

  // False only if it has a MAC of the usual kind that this passphrase does not give.
  bool passes_mac(std::string_view passphrase) {
    const X509_ALGOR* algorithm = nullptr;
    const ASN1_INTEGER* iterations = nullptr;
    PKCS12_get0_mac(nullptr, &algorithm, nullptr, &iterations, file_.get());
    if (algorithm == nullptr || EVP_get_digestbyobj(algorithm->algorithm) == nullptr) {
      return true;
    }
    spend(iterations != nullptr ? static_cast<std::uint64_t>(ASN1_INTEGER_get(iterations)) : 1);
    const bool good =
        PKCS12_verify_mac(file_.get(), passphrase.data(), static_cast<int>(passphrase.size())) == 1;
    ERR_clear_error();
    return good;
  }

 private:
  void spend(std::uint64_t iterations) {
    if (iterations > iterations_left_) {
      throw LimitError("opening the PKCS#12 file passes the limit of " +
                       std::to_string(limits::pbkdf2_iterations) + " iterations");
    }
    iterations_left_ -= iterations;
  }

  std::optional<Bags> open(PKCS7* safe, const Passphrases& passphrases) {
    if (PKCS7_type_is_data(safe) && safe->d.data != nullptr) {
      return owned_bags(PKCS12_unpack_p7data(safe));
    }
    if (!PKCS7_type_is_encrypted(safe) || safe->d.encrypted == nullptr ||
        safe->d.encrypted->enc_data->enc_data == nullptr) {
      throw damaged_pkcs12();
    }
    const PKCS7_ENC_CONTENT& content = *safe->d.encrypted->enc_data;
    for (const std::string_view passphrase : passphrases) {
      spend(iterations_of(content.algorithm));
      Bags bags = owned_bags(
          PKCS12_item_decrypt_d2i_ex(content.algorithm, ASN1_ITEM_rptr(PKCS12_SAFEBAGS),
                                     passphrase.data(), static_cast<int>(passphrase.size()),
                                     content.enc_data, 1, with_legacy_ciphers(), nullptr));
      ERR_clear_error();
      if (bags) {
        return bags;
      }
    }
    return std::nullopt;
  }

  // libcrypto bounds how deep bags may nest.
  static void visit_all(const STACK_OF(PKCS12_SAFEBAG) * bags, const Visit& visit) {
    if (bags == nullptr) {
      throw damaged_pkcs12();
    }
    for (int i = 0; i < sk_PKCS12_SAFEBAG_num(bags); ++i) {
      const PKCS12_SAFEBAG* bag = sk_PKCS12_SAFEBAG_value(bags, i);
      if (PKCS12_SAFEBAG_get_nid(bag) == NID_safeContentsBag) {
        visit_all(PKCS12_SAFEBAG_get0_safes(bag), visit);
      } else {
        visit(bag);
      }
      ERR_clear_error();
    }
  }

  std::shared_ptr<PKCS12> file_;
  std::shared_ptr<STACK_OF(PKCS7)> safes_;
  bool has_more_ = false;
  std::uint64_t iterations_left_ = limits::pbkdf2_iterations;
};

Passphrases views_of(const std::vector<SecretBytes>& spellings) {
  Passphrases views(spellings.size());
  std::ranges::transform(spellings, views.begin(),
                         [](const SecretBytes& one) { return text_of(one); });
  return views;
}

// Nothing if this is not the passphrase. Keys are seldom in the encrypted safes, which come last.
std::optional<std::vector<SecretBytes>> keys_under(Store& store, std::string_view passphrase) {
  std::vector<SecretBytes> keys;
  bool opens = store.passes_mac(passphrase);
  const auto take = [&](const PKCS12_SAFEBAG* bag) {
    std::shared_ptr<PKCS8_PRIV_KEY_INFO> opened;
    if (opens && PKCS12_SAFEBAG_get_nid(bag) == NID_pkcs8ShroudedKeyBag) {
      opened = store.open_key(bag, passphrase);
      opens = opened != nullptr;
    }
    if (const PKCS8_PRIV_KEY_INFO* key = opened ? opened.get() : PKCS12_SAFEBAG_get0_p8inf(bag)) {
      keys.push_back(encoding_of<PKCS8_PRIV_KEY_INFO, SecretBytes>(key, i2d_PKCS8_PRIV_KEY_INFO));
    }
  };
  store.each_bag({}, std::cref(take));
  const bool whole = !opens || !keys.empty() || store.each_bag({passphrase}, std::cref(take));
  return opens && whole ? std::optional(std::move(keys)) : std::nullopt;
}

}  // namespace

void each_certificate_and_crl(ByteView store, std::optional<ByteView> passphrase,
                              const std::function<void(ByteView der, bool is_crl)>& take) {
  const auto spellings =
      passphrase ? spellings_of(*passphrase, SIZE_MAX) : std::vector<SecretBytes>();
  Passphrases passphrases = views_of(spellings);
  // Java's tools suggest the last.
  passphrases.insert(passphrases.begin() + (passphrase ? 1 : 0),
                     {"", std::string_view(), "changeit"});
  const bool opened = Store(store).each_bag(passphrases, [&](const PKCS12_SAFEBAG* bag) {
    if (const int kind = PKCS12_SAFEBAG_get_nid(bag); kind == NID_certBag) {
      const std::shared_ptr<X509> certificate(PKCS12_SAFEBAG_get1_cert(bag), X509_free);
      take(encoding_of<X509>(certificate.get(), i2d_X509), false);
    } else if (kind == NID_crlBag) {
      const std::shared_ptr<X509_CRL> crl(PKCS12_SAFEBAG_get1_crl(bag), X509_CRL_free);
      take(encoding_of<X509_CRL>(crl.get(), i2d_X509_CRL), true);
    }
  });
  if (!opened) {
    throw passphrase
        ? FormatError("the passphrase does not open this PKCS#12 file, or it is damaged")
        : FormatError("the certificates of this PKCS#12 file are under a passphrase",
                      "give it with --passphrase-file FILE");
  }
}

std::vector<SecretBytes> read_keys(ByteView store, const std::function<ByteView()>& passphrase) {
  Store file(store);
  for (const std::string_view none : {std::string_view(""), std::string_view()}) {
    if (auto keys = keys_under(file, none)) {
      return std::move(*keys);
    }
  }
  for (const SecretBytes& spelling : spellings_of(passphrase(), SIZE_MAX)) {
    if (auto keys = keys_under(file, text_of(spelling))) {
      return std::move(*keys);
    }
  }
  throw FormatError("the passphrase does not open this PKCS#12 file",
                    std::string(wrong_passphrase_hint));
}

}  // namespace latcrypt::formats::pkcs12
