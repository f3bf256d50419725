// Loading a key into libcrypto costs more than checking a signature, so the common kinds are
// checked in place.
#include "formats/x509/key_check.h"

#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/objects.h>
#include <openssl/x509.h>

#include <functional>

#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/memo.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/classical_numbers.h"
#include "formats/x509/composite.h"
#include "formats/x509/name.h"
#include "latcrypt/key_parts.h"

namespace latcrypt::formats::x509 {
namespace {

using der::Reader;
using der::Tag;

struct ForbiddenKey : Error {
  using Error::Error;
};

// Takes the whole SubjectPublicKeyInfo and its BIT STRING's bytes. Throws Error.
using Check = std::function<void(ByteView spki, ByteView key)>;

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* pointer, void (*release)(T*)) {
  if (pointer == nullptr) {
    throw std::bad_alloc();
  }
  return {pointer, release};
}

void require(bool holds, std::string_view found, std::string_view wanted) {
  if (!holds) {
    ERR_clear_error();
    throw refusal(found, wanted);
  }
}

// FIPS 203, section 7.2. Three bytes hold two coefficients, and a seed of 32 follows them all.
bool passes_modulus_check(ByteView key) {
  constexpr int q = 3329;
  int largest = 0;
  for (std::size_t i = 0; i < key.size() - 32; i += 3) {
    largest =
        std::max({largest, key[i] | (key[i + 1] & 0xf) << 8, key[i + 1] >> 4 | key[i + 2] << 4});
  }
  return largest < q;
}

void check_ours(const Algorithm& algorithm, ByteView spki, ByteView key) {
  if (row_of(algorithm).public_layout != PublicKeyLayout::raw) {
    read_spki(spki);  // only KEMs wrap their keys, and those are checked as they load
    return;
  }
  sized(key, algorithm.public_key_size, "a key");
  // Preparing would expand the matrix of ML-DSA or ML-KEM. Any bytes are a key of the former.
  require(algorithm.name.starts_with("ml-dsa") ||
              (algorithm.name.starts_with("ml-kem") ? passes_modulus_check(key)
                                                    : is_public_key(algorithm, key)),
          "a header, a coefficient or a spare bit out of range", "a proper key");
}

void check_integer(ByteView /*spki*/, ByteView key) {
  Reader in(key);
  in.positive_integer();
  in.finish();
}

// RFC 8017, section 3.1.
void check_rsa(ByteView /*spki*/, ByteView key) {
  Reader in = Reader::whole_sequence(key);
  const ByteView n = in.positive_integer();
  const ByteView e = in.positive_integer();
  in.finish();
  require(n.back() % 2 == 1, "an even RSA modulus", "an odd one");
  const bool below_n =
      e.size() != n.size() ? e.size() < n.size() : std::ranges::lexicographical_compare(e, n);
  require(e.back() % 2 == 1 && (e.size() > 1 || e[0] >= 3) && below_n,
          "an RSA exponent that is even or out of range", "an odd one from 3 to below the modulus");
}

void check_by_loading(ByteView spki, ByteView /*key*/) {
  const std::uint8_t* next = spki.data();
  EVP_PKEY* loaded = d2i_PUBKEY(nullptr, &next, static_cast<long>(spki.size()));
  const bool readable = loaded != nullptr;
  EVP_PKEY_free(loaded);
  require(readable, "one that libcrypto cannot read", "a proper key");
}

// Null if libcrypto does not know it.
std::shared_ptr<EC_GROUP> named_curve(ByteView oid) {
  const std::shared_ptr<EC_GROUP> group(
      EC_GROUP_new_by_curve_name(OBJ_txt2nid(dotted(text_of(oid)).c_str())), EC_GROUP_free);
  ERR_clear_error();
  return group;
}

// RFC 5480, section 2.2.
Check check_on_curve(ByteView oid) {
  const std::shared_ptr<EC_GROUP> group = named_curve(oid);
  if (!group) {
    return {};
  }
  return [group, set = curve_set(oid)](ByteView /*spki*/, ByteView key) {
    if (set && is_uncompressed_point(*set, key)) {
      return;
    }
    const auto point = owned(EC_POINT_new(group.get()), EC_POINT_free);
    require(!key.empty() && key[0] >= 2 && key[0] <= 4 &&
                EC_POINT_oct2point(group.get(), point.get(), key.data(), key.size(), nullptr) == 1,
            "no point of its curve", "one, compressed or uncompressed");
  };
}

// RFC 8032, sections 5.1.3 and 5.2.3: y is below p, and x^2 = (y^2 - 1) / (d y^2 - a) has a root.
// That is so if (1 - y^2)(u y^2 + v) is a square, where the curve's constants are scaled to
// integers. x = 0 is refused too: those two points are no one's key.
Check check_edwards(std::size_t size, const char* prime, const char* u, const char* v) {
  const auto number = [](const char* text) {
    BIGNUM* value = nullptr;
    BN_asc2bn(&value, text);
    return std::shared_ptr<BIGNUM>(owned(value, BN_free));
  };
  return [size, p = number(prime), u = number(u), v = number(v)](ByteView /*spki*/, ByteView key) {
    auto bytes = copy_of<Bytes>(sized(key, size, "a key"));
    bytes.back() &= 0x7f;  // the sign of x
    const auto context = owned(BN_CTX_new(), BN_CTX_free);
    const auto y = owned(BN_lebin2bn(bytes.data(), static_cast<int>(size), nullptr), BN_free);
    const auto factor = owned(BN_new(), BN_free);
    require(BN_cmp(y.get(), p.get()) < 0 && BN_sqr(y.get(), y.get(), context.get()) == 1 &&
                BN_mul(factor.get(), y.get(), u.get(), context.get()) == 1 &&
                BN_add(factor.get(), factor.get(), v.get()) == 1 &&
                BN_sub(y.get(), BN_value_one(), y.get()) == 1 &&
                BN_mod_mul(y.get(), y.get(), factor.get(), p.get(), context.get()) == 1 &&
                BN_kronecker(y.get(), p.get(), context.get()) == 1,
            "no point of its curve", "one");
  };
}

Check check_size(std::size_t size) {
  return [size](ByteView /*spki*/, ByteView key) { sized(key, size, "a key"); };
}

Check check_composite(const Composite& composite) {
  return [&composite](ByteView /*spki*/, ByteView key) {
    if (const auto fault = check_key(composite.classical_key(key))) {
      throw FormatError(fault->reason);
    }
    if (const std::string form = composite.forbidden_form(key); !form.empty()) {
      throw ForbiddenKey(form);
    }
  };
}

// What an AlgorithmIdentifier asks of a key.
struct Rule {
  Check check{};
  std::optional<KeyFault> fault{};  // of any key that passes the check
  KeySummary summary{};
  bool has_modulus = false;
};

Rule rule_for(ByteView identifier) {
  const Identifier known = identify_key(identifier);
  Reader parameters(identifier);
  const std::string oid = dotted(text_of(parameters.contents(Tag::oid)));
  if (known.scheme == Scheme::ecdsa) {
    if (parameters.next_is(Tag::oid)) {
      return {check_on_curve(parameters.contents(Tag::oid))};
    }
    return {{},
            parameters.next_is(Tag::sequence)
                ? KeyFault{false, known.unsupported}
                : KeyFault{true, found_wanted("no curve", "a named one")}};
  }
  if (known.name == "dsa") {  // without parameters, it has its issuer's
    return {parameters.empty() ? check_integer : check_by_loading};
  }
  if (known.scheme == Scheme::rsa_pss && !parameters.empty()) {
    return {[](ByteView spki, ByteView key) {
      check_rsa(spki, key);
      check_by_loading(spki, key);
    }};
  }

  // The rest have no parameters.
  Rule rule;
  std::string name = known.name;
  if (const Algorithm* ours = find_by_oid(oid)) {
    name = ours->name;
    rule.check = [ours](ByteView spki, ByteView key) { check_ours(*ours, spki, key); };
  } else if (known.scheme == Scheme::rsa || known.scheme == Scheme::rsa_pss) {
    rule.check = check_rsa;
  } else if (known.scheme == Scheme::ed25519) {  // a = -1, d = -121665 / 121666; 121666 is a square
    rule.check =
        check_edwards(32, "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
                      "121665", "-121666");
  } else if (known.scheme == Scheme::ed448) {  // a = 1, d = -39081
    rule.check = check_edwards(57,
                               "0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffe"
                               "ffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
                               "39081", "1");
  } else if (known.composite != nullptr) {
    rule.check = check_composite(*known.composite);
  } else if (known.slh_dsa) {
    rule.check = check_size(known.slh_dsa->key_size());
  } else if (name == "x25519" || name == "x448") {
    rule.check = check_size(name == "x448" ? 56 : 32);
  } else {
    return {};
  }
  if (!parameters.empty()) {
    if (const der::Element given = parameters.any();
        given.tag != Tag::null || !given.contents.empty()) {
      rule.fault = {true, found_wanted("parameters for " + name, "none")};
    } else if (known.scheme != Scheme::rsa) {
      rule.fault = {false, "NULL parameters, which must be absent for " + name};
    }
  }
  if (!rule.fault && !known.forbidden.empty()) {
    rule.fault = {false, known.forbidden};
  }
  return rule;
}

void summarize(ByteView identifier, Rule& rule) {
  const Identifier known = identify_key(identifier);
  Reader parameters(identifier);
  const Algorithm* ours = find_by_oid(dotted(text_of(parameters.contents(Tag::oid))));
  rule.summary = {known.name, 0, known.quantum_safe};
  rule.has_modulus = known.scheme == Scheme::rsa || known.scheme == Scheme::rsa_pss;
  if (ours != nullptr && ours->kind != "signature") {
    rule.summary = {std::string(ours->name), 0, ours->status != "research"};
  } else if (known.scheme == Scheme::ecdsa && parameters.next_is(Tag::oid)) {
    const auto curve = named_curve(parameters.contents(Tag::oid));
    rule.summary.bits = curve ? static_cast<std::size_t>(EC_GROUP_get_degree(curve.get())) : 0;
  } else if (known.scheme == Scheme::dsa && parameters.next_is(Tag::sequence)) {
    try {
      rule.summary.bits = modulus_bits(parameters.any().whole);
    } catch (const FormatError&) {
      rule.summary.bits = 0;
    }
  }
}

// A dump has few identifiers, and a rule costs more than most keys do. It is shared, since the
// check of a composite key looks up another.
std::shared_ptr<const Rule> remembered_rule(ByteView identifier) {
  thread_local Memo<std::shared_ptr<const Rule>> rules;
  return rules.get(identifier, [](ByteView unknown) {
    auto rule = std::make_shared<Rule>(rule_for(unknown));
    summarize(unknown, *rule);
    return rule;
  });
}

}  // namespace

std::optional<KeyFault> check_key(ByteView spki) {
  Reader in = Reader::whole_sequence(spki);
  const auto rule = remembered_rule(in.contents(Tag::sequence));
  try {
    if (rule->check) {
      rule->check(spki, in.bit_string());
    }
  } catch (const Error& error) {
    return KeyFault{dynamic_cast<const ForbiddenKey*>(&error) == nullptr, error.what()};
  }
  return rule->fault;
}

KeySummary summarize_key(ByteView spki) {
  Reader in = Reader::whole_sequence(spki);
  const auto rule = remembered_rule(in.contents(Tag::sequence));
  KeySummary summary = rule->summary;
  try {
    if (rule->has_modulus) {
      summary.bits = modulus_bits(in.bit_string());
    } else if (summary.algorithm != "ec" && summary.algorithm != "dsa") {
      summary.bits = 8 * in.bit_string().size();
    }
  } catch (const FormatError&) {
    summary.bits = 0;
  }
  return summary;
}

}  // namespace latcrypt::formats::x509
