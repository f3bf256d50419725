#include "formats/keys/raw_key.h"

#include "formats/algorithm_table.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"
#include "latcrypt/key_parts.h"

namespace latcrypt::formats {
namespace {

bool has_secret_size(const Algorithm& algorithm, ByteView bytes) {
  if (algorithm.is_composite) {
    constexpr std::size_t shortest = 64;
    return bytes.size() >= shortest && bytes.size() <= algorithm.secret_key_size &&
           own_part(algorithm, bytes).size() == bytes.size();
  }
  return bytes.size() == algorithm.secret_key_size || bytes.size() == algorithm.expanded_key_size;
}

}  // namespace

std::optional<Key> read_raw_key(const Algorithm& algorithm, ByteView bytes) {
  if (bytes.size() == algorithm.public_key_size) {
    return Key{PublicKey(algorithm, bytes)};
  }
  return has_secret_size(algorithm, bytes) ? std::optional(read_raw_secret_key(algorithm, bytes))
                                           : std::nullopt;
}

Key read_raw_secret_key(const Algorithm& algorithm, ByteView bytes) {
  const SecretKey key(algorithm, bytes);
  const std::string_view form = bytes.size() == algorithm.seed_size ? "seed" : "expanded";
  return {key.public_key(), key, Prehash::none,
          algorithm.secret_key_size == algorithm.expanded_key_size ? "raw" : form};
}

std::vector<Key> raw_key_readings(ByteView bytes, KeyUse use) {
  std::vector<Key> readings;
  if (is_utf8(text_of(bytes)) && std::ranges::count(bytes, 0) == 0) {
    return readings;
  }
  bool size_is_taken = false;
  for (const bool for_use : {true, false}) {
    for (const Algorithm* set : algorithms()) {
      if (for_use != is_for_use(*set) || (size_is_taken && !for_use) ||
          (bytes.size() != set->public_key_size && !has_secret_size(*set, bytes))) {
        continue;
      }
      size_is_taken = size_is_taken || (for_use && !set->is_composite);
      try {
        if (use == KeyUse::any || (use == KeyUse::signatures) == (set->kind == "signature")) {
          readings.push_back(read_raw_key(*set, bytes).value());
        }
      } catch (const Error&) {
        continue;  // the size alone was that set's
      }
    }
    size_is_taken = size_is_taken || !readings.empty();
  }
  // Other bytes never pass ML-KEM's check of a public key, while any pass that of some sets.
  const auto proven = std::ranges::find_if(readings, [](const Key& key) {
    return !key.secret_key && key.public_key.algorithm().name.starts_with("ml-kem");
  });
  return proven != readings.end() ? std::vector{*proven} : readings;
}

const Key& only_reading(const std::vector<Key>& readings) {
  if (readings.size() == 1) {
    return readings[0];
  }
  std::string names;
  for (const Key& key : readings) {
    names.append(names.empty()              ? ""
                 : &key == &readings.back() ? " or "
                                            : ", ")
        .append(key.public_key.algorithm().name);
  }
  throw refusal("a raw key that could be of " + names, "one that names its set",
                "choose with --algorithm, here or in 'latcrypt convert --to pem'");
}

}  // namespace latcrypt::formats
