#include "workflows/keys/pasted.h"

#include "workflows/io/file.h"

namespace latcrypt::workflows {

std::optional<Pasted> pasted_in_place_of_name(std::string_view word) {
  const auto has = [&](std::string_view mark) { return word.find(mark) != word.npos; };
  const bool secret = has("PRIVATE KEY-----") || has("AGE-SECRET-KEY-") || has("\"priv\"");
  if ((!secret && !has("-----BEGIN")) || examine(std::string(word), Links::keep)) {
    return std::nullopt;
  }
  return secret ? Pasted::secret_key : Pasted::other_pem;
}

}  // namespace latcrypt::workflows
