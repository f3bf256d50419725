// The private keys of X-Wing, as its draft has them, and of NTRU, NTRU Prime and Saber, as Bouncy
// Castle has them.
#include <array>

#include "formats/algorithm_table.h"

namespace latcrypt::formats {
namespace {

using Parsed = PrivateKeyLayout::Parsed;

Parsed read_bare_seed(const Algorithm& algorithm, ByteView contents) {
  return {SecretKey(algorithm, sized(contents, algorithm.secret_key_size, "a seed")), "seed"};
}

Parsed read_whole(const Algorithm& algorithm, ByteView contents) {
  der::Reader in(contents);
  const ByteView key = sized(in.octet_string(), algorithm.secret_key_size, "a secret key");
  in.finish();
  return {SecretKey(algorithm, key), "raw"};
}

void write_whole(const Algorithm& /*algorithm*/, ByteView secret_key, ByteView /*public_key*/,
                 der::Writer& out) {
  out.octet_string(secret_key);
}

constexpr std::size_t hash_size = 32;

// f, 1/g, the public key, rho and the key's hash.
std::array<std::size_t, 5> sntrup_fields(const Algorithm& algorithm) {
  const std::size_t small = (algorithm.secret_key_size - algorithm.public_key_size - hash_size) / 3;
  return {small, small, algorithm.public_key_size, small, hash_size};
}

// a, the public key, rho and the key's hash.
std::array<std::size_t, 4> ntrulpr_fields(const Algorithm& algorithm) {
  constexpr std::size_t rho_size = 32;
  return {algorithm.secret_key_size - algorithm.public_key_size - rho_size - hash_size,
          algorithm.public_key_size, rho_size, hash_size};
}

// A SEQUENCE of the secret key's fields, in their order.
template <auto Fields>
Parsed read_fields(const Algorithm& algorithm, ByteView contents) {
  der::Reader in = der::Reader::whole_sequence(contents);
  SecretBytes key;
  for (const std::size_t size : Fields(algorithm)) {
    append(key, sized(in.octet_string(), size, "a part of the secret key"));
  }
  in.finish();
  return {SecretKey(algorithm, key), "fields"};
}

template <auto Fields>
void write_fields(const Algorithm& algorithm, ByteView secret_key, ByteView /*public_key*/,
                  der::Writer& out) {
  out.nest(der::Tag::sequence, [&] {
    for (const std::size_t size : Fields(algorithm)) {
      out.octet_string(secret_key.first(size));
      secret_key = secret_key.subspan(size);
    }
  });
}

}  // namespace

const PrivateKeyLayout bare_seed_layout{read_bare_seed, nullptr};
const PrivateKeyLayout octet_string_layout{read_whole, write_whole};
const PrivateKeyLayout sntrup_layout{read_fields<sntrup_fields>, write_fields<sntrup_fields>};
const PrivateKeyLayout ntrulpr_layout{read_fields<ntrulpr_fields>, write_fields<ntrulpr_fields>};

}  // namespace latcrypt::formats
