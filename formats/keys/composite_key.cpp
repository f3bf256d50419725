// A composite's privateKey is its two halves, with nothing around them.
#include "formats/algorithm_table.h"
#include "formats/error.h"
#include "latcrypt/key_parts.h"

namespace latcrypt::formats {
namespace {

PrivateKeyLayout::Parsed read_halves(const Algorithm& algorithm, ByteView contents) {
  if (own_part(algorithm, contents).size() != contents.size()) {
    throw refusal("more data after the classical half", "none");
  }
  return {SecretKey(algorithm, contents), "raw"};
}

void write_halves(const Algorithm& algorithm, ByteView secret_key, ByteView /*public_key*/,
                  der::Writer& out) {
  out.element(own_part(algorithm, secret_key));
}

}  // namespace

const PrivateKeyLayout composite_layout{read_halves, write_halves};

}  // namespace latcrypt::formats
