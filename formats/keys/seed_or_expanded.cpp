// The private keys of schemes that have both a seed and an expanded encoding.
#include <sodium.h>

#include "formats/algorithm_table.h"
#include "formats/error.h"

namespace latcrypt::formats {
namespace {

using der::Tag;
using Parsed = PrivateKeyLayout::Parsed;

Parsed read_both(const Algorithm& algorithm, der::Reader both) {
  const ByteView seed = sized(both.octet_string(), algorithm.seed_size, "a seed");
  const ByteView expanded =
      sized(both.octet_string(), algorithm.expanded_key_size, "an expanded key");
  both.finish();
  const SecretKey key = SecretKey::from_seed(algorithm, seed);
  if (sodium_memcmp(key.expanded().data(), expanded.data(), expanded.size()) != 0) {
    throw refusal("an expanded key that does not follow from the seed", "a consistent key");
  }
  return {key, "both"};
}

// Early versions of oqs-provider put the public key after the expanded one.
Parsed read_expanded(const Algorithm& algorithm, ByteView bytes) {
  const std::size_t size = algorithm.expanded_key_size;
  if (bytes.size() != size + algorithm.public_key_size) {
    return {SecretKey(algorithm, sized(bytes, size, "an expanded key")), "expanded"};
  }
  const SecretKey key(algorithm, bytes.first(size));
  require_own_public_key(key.public_key().bytes(), bytes.subspan(size));
  return {key, "expanded-and-public"};
}

Parsed read_tagged(const Algorithm& algorithm, der::Reader& in) {
  if (in.next_is(Tag::primitive_0)) {
    const ByteView seed = sized(in.contents(Tag::primitive_0), algorithm.seed_size, "a seed");
    return {SecretKey::from_seed(algorithm, seed), "seed"};
  }
  if (in.next_is(Tag::sequence)) {
    return read_both(algorithm, in.sequence());
  }
  if (in.next_is(Tag::octet_string)) {
    return read_expanded(algorithm, in.octet_string());
  }
  throw refusal("a private key in an unknown form", "a seed, an expanded key or both");
}

Parsed read_choice(const Algorithm& algorithm, ByteView contents) {
  // The bare forms go by their length, since their first byte can look like any tag.
  if (contents.size() == algorithm.seed_size) {
    return {SecretKey::from_seed(algorithm, contents), "bare-seed"};
  }
  if (contents.size() == algorithm.expanded_key_size) {
    return {SecretKey(algorithm, contents), "bare-expanded"};
  }
  der::Reader in(contents);
  Parsed parsed = read_tagged(algorithm, in);
  in.finish();
  return parsed;
}

void write_choice(const Algorithm& algorithm, ByteView stored_key, ByteView /*public_key*/,
                  der::Writer& out) {
  const bool seed = stored_key.size() == algorithm.seed_size;
  out.add(seed ? Tag::primitive_0 : Tag::octet_string, stored_key);
}

}  // namespace

const PrivateKeyLayout seed_or_expanded_layout{read_choice, write_choice};

}  // namespace latcrypt::formats
