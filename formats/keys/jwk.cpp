#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/foreign.h"
#include "formats/keys/raw_key.h"
#include "latcrypt/key_parts.h"

namespace latcrypt::formats {
namespace {

// The JSON parser neither wipes its buffers nor runs in constant time. So the value of "priv" is
// blanked in `text` before it is parsed, and read from `original`, to which this returns a view.
std::string_view blank_secret(std::string_view original, SecretText& text) {
  constexpr std::string_view name = "\"priv\"";
  const std::size_t member = original.find(name);
  if (member == std::string_view::npos) {
    return {};
  }
  std::string_view rest = original.substr(member + name.size());
  for (const char expected : {':', '"'}) {
    rest = trim(rest);
    if (!rest.starts_with(expected)) {
      return {};
    }
    rest.remove_prefix(1);
  }
  const std::string_view value = rest.substr(0, rest.find('"'));
  if (value.find('\\') != std::string_view::npos) {
    return {};
  }
  std::fill_n(text.begin() + (value.data() - original.data()), value.size(), '*');
  return value;
}

SecretBytes decode_member(std::string_view member, std::string_view text, std::size_t size,
                          bool or_less) {
  auto bytes = from_base64(text, Base64::url);
  if (!bytes) {
    throw refusal("other text in " + quote(member), "unpadded base64url");
  }
  if (bytes->size() > size || (bytes->size() < size && !or_less)) {
    throw refusal(counted(bytes->size(), "byte") + " in " + quote(member), std::to_string(size));
  }
  return std::move(*bytes);
}

}  // namespace

// RFC 7517, section 4: members that we do not know, such as "kid", are ignored.
Key read_jwk(std::string_view text) {
  SecretText blanked(text);
  const std::string_view lifted = blank_secret(text, blanked);
  const Json jwk = Json::parse(blanked);
  if (const std::string& type = jwk.at("kty").string(); type != "AKP") {
    const Json* algorithm = jwk.find("alg");
    throw foreign(describe_foreign_algorithm(
                      type == "LWE" && algorithm != nullptr ? algorithm->string() : type) +
                      " in JSON",
                  "the JWK key type \"AKP\"");
  }
  const Algorithm& algorithm = algorithm_from_jwk(jwk.at("alg").string());
  const SecretBytes public_key = decode_member("pub", jwk.at("pub").string(),
                                               algorithm.public_key_size, algorithm.is_composite);
  const Json* priv = jwk.find("priv");
  if (priv == nullptr) {
    return {PublicKey(algorithm, public_key)};
  }
  const std::string_view parsed = priv->string();
  const std::string_view secret = parsed.starts_with('*') ? lifted : parsed;
  const SecretBytes own =
      decode_member("priv", secret, own_part_size(algorithm), algorithm.is_composite);
  Key key = read_raw_secret_key(algorithm, join_key_parts(algorithm, own, public_key));
  if (!equal_vartime(key.public_key.bytes(), public_key)) {
    throw refusal(R"(a "pub" that does not belong to "priv")", "a consistent key");
  }
  return key;
}

SecretText write_jwk(const KeyView& key) {
  const Algorithm& algorithm = *key.identifier.algorithm;
  if (key.identifier.only_prehash != Prehash::none) {
    throw FormatError("a JSON key cannot say that it is for pre-hashing only", "use PEM or DER");
  }
  SecretText text = R"({"kty":"AKP","alg":")";
  text.append(row_of(algorithm).jwk_name);
  text.append(R"(","pub":")").append(to_base64(key.public_key, Base64::url));
  if (!key.secret_key.empty()) {
    if (key.secret_key.size() != algorithm.secret_key_size && !algorithm.is_composite) {
      throw refusal("an expanded key without its seed", "the seed, which a JSON key holds",
                    "use PEM or DER; the seed cannot be recovered");
    }
    text.append(R"(","priv":")")
        .append(to_base64(own_part(algorithm, key.secret_key), Base64::url));
  }
  text.append("\"}\n");
  return text;
}

}  // namespace latcrypt::formats
