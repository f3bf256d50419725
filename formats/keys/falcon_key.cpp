// The private keys of Falcon. oqs-provider and Bouncy Castle cannot read each other's.
#include <array>
#include <bit>

#include "formats/algorithm_table.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats {
namespace {

using der::Tag;
using Parsed = PrivateKeyLayout::Parsed;

// Falcon's secret key is a header byte, f, g and F. Its public key is a header byte and h.
struct Fields {
  std::size_t degree;
  std::size_t small_size;  // of f, and of g

  explicit Fields(const Algorithm& algorithm)
      : degree((algorithm.public_key_size - 1) * 8 / 14),
        small_size((algorithm.secret_key_size - 1 - degree) / 2) {}

  [[nodiscard]] std::array<std::size_t, 3> sizes() const {
    return {small_size, small_size, degree};
  }
};

// SEQUENCE { 0, f, g, F, SEQUENCE { h } }, without header bytes.
Parsed read_bouncy_castle(const Algorithm& algorithm, der::Reader in) {
  const Fields fields(algorithm);
  if (const std::uint64_t version = in.integer(); version != 0) {
    throw refusal("version " + std::to_string(version) + " of Bouncy Castle's Falcon key", "0");
  }
  SecretBytes encoded{static_cast<std::uint8_t>(0x50 + std::countr_zero(fields.degree))};
  for (const std::size_t size : fields.sizes()) {
    append(encoded, sized(in.octet_string(), size, "a polynomial"));
  }
  const SecretKey key(algorithm, encoded);
  if (!in.empty()) {
    der::Reader public_part = in.sequence();
    require_own_public_key(key.public_key().bytes().subspan(1), public_part.octet_string());
    public_part.finish();
  }
  in.finish();
  return {key, "bouncy-castle"};
}

// The secret key, with or without the public key after it.
Parsed read_joined(const Algorithm& algorithm, ByteView bytes) {
  const std::size_t size = algorithm.secret_key_size;
  if (bytes.size() != size + algorithm.public_key_size) {
    return {SecretKey(algorithm, sized(bytes, size, "a secret key")), "raw"};
  }
  const SecretKey key(algorithm, bytes.first(size));
  require_own_public_key(key.public_key().bytes(), bytes.subspan(size));
  return {key, "oqs"};
}

// A bare key's header byte is neither of the tags.
Parsed read_falcon(const Algorithm& algorithm, ByteView contents) {
  der::Reader in(contents);
  if (!in.next_is(Tag::sequence) && !in.next_is(Tag::octet_string)) {
    return read_joined(algorithm, contents);
  }
  Parsed parsed = in.next_is(Tag::sequence) ? read_bouncy_castle(algorithm, in.sequence())
                                            : read_joined(algorithm, in.octet_string());
  in.finish();
  return parsed;
}

void write_falcon(const Algorithm& /*algorithm*/, ByteView secret_key, ByteView public_key,
                  der::Writer& out) {
  auto joined = copy_of<SecretBytes>(secret_key);
  append(joined, public_key);
  out.octet_string(joined);
}

void write_bouncy_castle(const Algorithm& algorithm, ByteView secret_key, ByteView public_key,
                         der::Writer& out) {
  out.nest(Tag::sequence, [&] {
    out.integer(0);
    ByteView rest = secret_key.subspan(1);
    for (const std::size_t size : Fields(algorithm).sizes()) {
      out.octet_string(rest.first(size));
      rest = rest.subspan(size);
    }
    out.nest(Tag::sequence, [&] { out.octet_string(public_key.subspan(1)); });
  });
}

}  // namespace

const PrivateKeyLayout falcon_layout{read_falcon, write_falcon, write_bouncy_castle};

}  // namespace latcrypt::formats
