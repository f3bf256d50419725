#include "workflows/keys/kind.h"

#include "formats/age/keys.h"
#include "latcrypt/keys.h"

namespace latcrypt::workflows {

void require_signing_key(std::string_view path, const Algorithm& algorithm) {
  if (algorithm.kind != "signature") {
    throw Failure({cause::not_a_signing_key, std::string(path), std::string(algorithm.name)});
  }
}

void require_encryption_key(std::string_view path, const Algorithm& algorithm) {
  if (algorithm.kind == "signature") {
    throw Failure({cause::not_an_encryption_key, std::string(path), std::string(algorithm.name),
                   std::string(formats::age::hybrid_name)});
  }
}

}  // namespace latcrypt::workflows
