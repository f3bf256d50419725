// Loading a certificate's key.
#include <openssl/rsa.h>

#include <atomic>

#include "formats/error.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/classical_numbers.h"
#include "formats/x509/composite.h"
#include "formats/x509/libcrypto_key.h"

namespace latcrypt::formats::x509 {

struct SubjectKey::Classical {
  explicit Classical(ByteView spki) : library(spki), numbers(key_numbers(spki)) {}

  LibcryptoKey library;
  std::optional<KeyNumbers> numbers;
  std::atomic<unsigned> uses{0};
  std::once_flag preparing;
  std::optional<ClassicalKey> prepared;
};

Key read_subject_key(ByteView spki) {
  der::Reader in = der::Reader::whole_sequence(spki);
  const Identifier identifier = identify_key(in.contents(der::Tag::sequence));
  if (identifier.composite != nullptr) {
    return read_spki(spki);
  }
  if (identifier.scheme != Scheme::lattice) {
    throw foreign("a certificate for a key of the kind " + identifier.name,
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
  classical_ = std::make_shared<Classical>(spki);
  const LibcryptoKey& key = classical_->library;
  if (!key.is_readable()) {
    classical_->numbers.reset();
    identifier_.unsupported = "libcrypto cannot read this " + identifier_.name + " key";
    return;
  }
  if (scheme == Scheme::ecdsa && !key.is_for_ecdsa()) {
    identifier_.unsupported = "libcrypto has no ECDSA on this curve";  // SM2's
    return;
  }
  const int bits = key.bits();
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
  return classical_ ? classical_->library.verify(algorithm, message, signature)
                    : Verification{false, "no reason given"};
}

const ClassicalKey* SubjectKey::for_batches() const {
  if (!classical_ || !classical_->numbers) {
    return nullptr;
  }
  Classical& key = *classical_;
  // By then, libcrypto has spent on the key about what preparing it costs.
  const unsigned enough = is_rsa(key.numbers->set) ? 8 : 64;
  if (key.uses.load(std::memory_order_relaxed) < enough) {
    ++key.uses;
    return nullptr;
  }
  std::call_once(key.preparing, [&] {
    if (!key.prepared.emplace(key.numbers->set, key.numbers->bytes).is_prepared()) {
      key.prepared.reset();
    }
  });
  return key.prepared ? &*key.prepared : nullptr;
}

}  // namespace latcrypt::formats::x509
