// Loading a certificate's key, and the classical signatures, which libcrypto checks.
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>

#include "formats/error.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/composite.h"

namespace latcrypt::formats::x509 {
namespace {

bool set_pss(EVP_PKEY_CTX* context, const SignatureAlgorithm& algorithm) {
  return EVP_PKEY_CTX_set_rsa_padding(context, RSA_PKCS1_PSS_PADDING) > 0 &&
         EVP_PKEY_CTX_set_rsa_mgf1_md_name(context, algorithm.mask_digest, nullptr) > 0 &&
         EVP_PKEY_CTX_set_rsa_pss_saltlen(context, algorithm.salt_size) > 0;
}

// Empties libcrypto's queue of errors. It fails in the same way for a wrong signature and for a key
// that it will not compute with, and only the queue tells them apart.
const char* take_refusal(bool all_are_refusals) {
  const char* refusal = nullptr;
  while (const unsigned long error = ERR_get_error()) {
    const int library = ERR_GET_LIB(error);
    const int reason = ERR_GET_REASON(error);
    const bool refused = all_are_refusals || ERR_FATAL_ERROR(error) != 0 ||
                         reason == ERR_R_UNSUPPORTED || library == ERR_LIB_BN ||
                         (library == ERR_LIB_DSA && reason != ERR_R_ASN1_LIB) ||
                         (library == ERR_LIB_RSA &&
                          (reason == RSA_R_BAD_E_VALUE || reason == RSA_R_MODULUS_TOO_LARGE));
    if (refused && refusal == nullptr) {
      refusal = ERR_reason_error_string(error);
      all_are_refusals = true;
    }
  }
  return refusal == nullptr && all_are_refusals ? "no reason given" : refusal;
}

}  // namespace

Key read_subject_key(ByteView spki) {
  der::Reader in = der::Reader::whole_sequence(spki);
  const Identifier identifier = identify_key(in.contents(der::Tag::sequence));
  if (identifier.scheme != Scheme::lattice) {
    throw refusal("a certificate for a key of the kind " + identifier.name,
                  "one of latcrypt's signature algorithms", "'latcrypt algorithms' lists them");
  }
  return {.public_key = PublicKey(*identifier.lattice.algorithm, in.bit_string()),
          .only_prehash = identifier.lattice.only_prehash};
}

SubjectKey::SubjectKey(ByteView spki) {
  der::Reader in = der::Reader::whole_sequence(spki);
  identifier_ = identify_key(in.contents(der::Tag::sequence));
  const ByteView bits = in.contents(der::Tag::bit_string);
  if (identifier_.scheme == Scheme::lattice) {
    const Algorithm& algorithm = *identifier_.lattice.algorithm;
    if (bits.size() == algorithm.public_key_size + 1 && bits[0] == 0) {
      lattice_.emplace(algorithm, bits.subspan(1));
    }
  } else if (!identifier_.unsupported.empty()) {
    return;
  } else if (identifier_.composite == nullptr && !identifier_.slh_dsa) {
    load_classical(spki, identifier_.scheme);
  } else if (bits.empty() || bits[0] != 0) {
    identifier_.unsupported = found_wanted("a key with unused bits", "whole bytes");
  } else if (identifier_.slh_dsa) {
    slh_dsa_ = copy_of<Bytes>(bits.subspan(1));
  } else {
    load_composite(bits.subspan(1));
  }
}

void SubjectKey::load_composite(ByteView key) {
  const Composite& composite = *identifier_.composite;
  try {
    load_classical(composite.classical_key(key), composite.classical_signature().scheme);
    if (std::string form = composite.forbidden_form(key); !form.empty()) {
      identifier_.forbidden = std::move(form);
    }
    lattice_.emplace(composite.lattice(), key.first(composite.lattice().public_key_size));
  } catch (const FormatError& error) {
    identifier_.unsupported = error.what();
  }
}

void SubjectKey::load_classical(ByteView spki, Scheme scheme) {
  const std::uint8_t* next = spki.data();
  classical_.reset(d2i_PUBKEY(nullptr, &next, static_cast<long>(spki.size())), EVP_PKEY_free);
  if (!classical_) {
    ERR_clear_error();
    identifier_.unsupported = "libcrypto cannot read this " + identifier_.name + " key";
    return;
  }
  if (scheme == Scheme::ecdsa && EVP_PKEY_is_a(classical_.get(), "EC") != 1) {
    identifier_.unsupported = "libcrypto has no ECDSA on this curve";  // SM2's
    return;
  }
  const int bits = EVP_PKEY_get_bits(classical_.get());
  const bool rsa = scheme == Scheme::rsa || scheme == Scheme::rsa_pss;
  const std::string found = (rsa ? "RSA of " : "a curve of ") + std::to_string(bits) + " bits";
  if (rsa && bits > OPENSSL_RSA_MAX_MODULUS_BITS) {
    identifier_.unsupported =
        found_wanted(found, "at most " + std::to_string(OPENSSL_RSA_MAX_MODULUS_BITS));
  } else if (const int least = rsa ? 2048 : 224; bits < least && scheme != Scheme::dsa) {
    identifier_.weak = found_wanted(found, std::to_string(least) + " or more");
  }
}

bool SubjectKey::could_make(const SignatureAlgorithm& algorithm) const {
  if (algorithm.scheme == Scheme::lattice) {
    return identifier_.scheme == Scheme::lattice && lattice_ &&
           &lattice_->algorithm() == algorithm.lattice.algorithm;
  }
  if (algorithm.scheme == Scheme::composite || algorithm.scheme == Scheme::slh_dsa) {
    return identifier_.name == algorithm.name;
  }
  return identifier_.scheme == algorithm.scheme ||
         (identifier_.scheme == Scheme::rsa && algorithm.scheme == Scheme::rsa_pss);
}

Verification SubjectKey::verify(const SignatureAlgorithm& algorithm, ByteView message,
                                ByteView signature) const {
  if (algorithm.slh_dsa) {
    return {algorithm.slh_dsa->verify(slh_dsa_, message, signature)};
  }
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(),
                                                                   EVP_MD_CTX_free);
  if (!context) {
    throw std::bad_alloc();
  }
  EVP_PKEY_CTX* operation = nullptr;
  ERR_clear_error();
  const bool ready = classical_ &&
                     EVP_DigestVerifyInit_ex(context.get(), &operation, algorithm.digest, nullptr,
                                             nullptr, classical_.get(), nullptr) == 1 &&
                     (algorithm.scheme != Scheme::rsa_pss || set_pss(operation, algorithm));
  if (ready && EVP_DigestVerify(context.get(), signature.data(), signature.size(), message.data(),
                                message.size()) == 1) {
    return {true};
  }
  return {false, take_refusal(!ready)};
}

}  // namespace latcrypt::formats::x509
