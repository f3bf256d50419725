#include "formats/x509/classical_numbers.h"

#include "formats/error.h"
#include "formats/x509/name.h"

namespace latcrypt::formats::x509 {
namespace {

// `number` has at most `size` bytes.
void append_widened(Bytes& out, ByteView number, std::size_t size) {
  out.resize(out.size() + size - number.size());
  append(out, number);
}

std::optional<KeyNumbers> rsa_numbers(ByteView key) {
  constexpr std::size_t exponent_size = 8;
  der::Reader in = der::Reader::whole_sequence(key);
  const ByteView n = in.positive_integer();
  const ByteView e = in.positive_integer();
  in.finish();
  if (n[0] < 0x80 || n.back() % 2 == 0 || e.size() > exponent_size || e.back() % 2 == 0 ||
      (e.size() == 1 && e[0] == 1)) {
    return std::nullopt;
  }
  for (const ClassicalSet set :
       {ClassicalSet::rsa2048, ClassicalSet::rsa3072, ClassicalSet::rsa4096}) {
    if (n.size() == number_size(set)) {
      KeyNumbers numbers{set, copy_of<Bytes>(n)};
      append_widened(numbers.bytes, e, exponent_size);
      return numbers;
    }
  }
  return std::nullopt;
}

bool is_all(ByteView bytes, std::uint8_t value) {
  return bytes.empty() ||
         (bytes[0] == value && equal_vartime(bytes.subspan(1), bytes.first(bytes.size() - 1)));
}

}  // namespace

std::optional<KeyNumbers> key_numbers(ByteView spki) try {
  der::Reader in = der::Reader::whole_sequence(spki);
  const ByteView identifier = in.contents(der::Tag::sequence);
  const Scheme scheme = identify_key(identifier).scheme;
  const ByteView key = in.bit_string();
  if (scheme != Scheme::ecdsa) {
    return scheme == Scheme::rsa ? rsa_numbers(key) : std::nullopt;
  }
  der::Reader parameters(identifier);
  parameters.any();
  const auto set = curve_set(parameters.contents(der::Tag::oid));
  if (!set || !is_uncompressed_point(*set, key)) {
    return std::nullopt;
  }
  return KeyNumbers{*set, copy_of<Bytes>(key.subspan(1))};
} catch (const FormatError&) {
  return std::nullopt;
}

std::optional<ClassicalSet> curve_set(ByteView oid) {
  const std::string name = dotted(text_of(oid));
  return name == "1.2.840.10045.3.1.7" ? std::optional(ClassicalSet::p256)
         : name == "1.3.132.0.34"      ? std::optional(ClassicalSet::p384)
                                       : std::nullopt;
}

bool is_uncompressed_point(ClassicalSet set, ByteView key) {
  return !key.empty() && key[0] == 4 && is_curve_point(set, key.subspan(1));
}

bool append_signature_numbers(ClassicalSet set, ByteView signature, Bytes& out) try {
  const std::size_t size = number_size(set);
  if (is_rsa(set)) {
    append(out, signature.first(signature.size() == size ? size : 0));
    return signature.size() == size;
  }
  der::Reader in = der::Reader::whole_sequence(signature);
  const ByteView r = in.positive_integer();
  const ByteView s = in.positive_integer();
  in.finish();
  if (r.size() > size || s.size() > size) {
    return false;
  }
  append_widened(out, r, size);
  append_widened(out, s, size);
  return true;
} catch (const FormatError&) {
  return false;
}

MessageEncoder::Hash* MessageEncoder::hash(const char* name) {
  if (name == nullptr) {
    return nullptr;
  }
  const auto [row, is_new] = hashes_.try_emplace(name);
  if (const std::string_view oid = is_new ? hash_oid(name) : ""; !oid.empty()) {
    NamedHash function(name);
    const ByteView digest = function.start().finish();
    der::Writer info;
    info.nest(der::Tag::sequence, [&] {
      info.nest(der::Tag::sequence, [&] {
        info.oid(oid);
        info.add(der::Tag::null, {});
      });
      info.octet_string(digest);
    });
    auto head = copy_of<Bytes>(info.take());
    head.resize(head.size() - digest.size());
    row->second.emplace(Hash{std::move(function), std::move(head), digest.size()});
  }
  return row->second ? &*row->second : nullptr;
}

bool MessageEncoder::takes(const SignatureAlgorithm& algorithm) {
  // Some systems have libcrypto refuse what is weak.
  return algorithm.weak.empty() && hash(algorithm.digest) != nullptr &&
         (algorithm.scheme != Scheme::rsa_pss || hash(algorithm.mask_digest) != nullptr);
}

void MessageEncoder::append_hash(const SignatureAlgorithm& algorithm, ClassicalSet set,
                                 ByteView message, Bytes& out) {
  const ByteView digest = hash(algorithm.digest)->function.start().update(message).finish();
  const std::size_t size = hash_row_size(set);
  append_widened(out, digest.first(std::min(digest.size(), size)), size);
}

// RFC 8017, section 9.2. Every byte is compared, and none is parsed.
bool MessageEncoder::is_block_of(const SignatureAlgorithm& algorithm, ByteView row,
                                 std::span<std::uint8_t> block) {
  const auto& [function, head, size] = *hash(algorithm.digest);
  const ByteView digest = row.last(size);
  if (algorithm.scheme == Scheme::rsa_pss) {
    return is_pss_block_of(algorithm, digest, block);
  }
  const std::size_t info = block.size() - digest.size() - head.size();
  return block[0] == 0 && block[1] == 1 && is_all(block.subspan(2, info - 3), 0xff) &&
         block[info - 1] == 0 && equal_vartime(block.subspan(info, head.size()), head) &&
         equal_vartime(block.last(digest.size()), digest);
}

// RFC 8017, section 9.1.2, for a modulus of whole bytes, which leaves one bit of the block unused.
bool MessageEncoder::is_pss_block_of(const SignatureAlgorithm& algorithm, ByteView digest,
                                     std::span<std::uint8_t> block) {
  NamedHash& function = hash(algorithm.digest)->function;
  const auto salt_size = static_cast<std::size_t>(algorithm.salt_size);
  if (block.size() < digest.size() + salt_size + 2 || block.back() != 0xbc || block[0] >= 0x80) {
    return false;
  }
  const auto data = block.first(block.size() - digest.size() - 1);
  const ByteView seed = block.subspan(data.size(), digest.size());
  NamedHash& masking = hash(algorithm.mask_digest)->function;
  std::array<std::uint8_t, 4> counter{};  // MGF1 gets no further than its last byte here
  for (std::size_t at = 0; at < data.size(); ++counter.back()) {
    const ByteView mask = masking.start().update(seed).update(counter).finish();
    for (const std::uint8_t byte : mask.first(std::min(mask.size(), data.size() - at))) {
      data[at++] ^= byte;
    }
  }
  data[0] &= 0x7f;
  const std::size_t zeros = data.size() - salt_size - 1;
  constexpr std::array<std::uint8_t, 8> lead{};
  return is_all(data.first(zeros), 0) && data[zeros] == 1 &&
         equal_vartime(
             seed,
             function.start().update(lead).update(digest).update(data.last(salt_size)).finish());
}

}  // namespace latcrypt::formats::x509
