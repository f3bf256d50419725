#include "workflows/keys/kind.h"

#include "workflows/io/failure.h"
#include "formats/age/keys.h"

namespace latcrypt::workflows {

void require_signing_key(std::string_view path, const Algorithm& algorithm) {
  if (algorithm.kind != "signature") {
    throw Failure(path,
                  formats::found_wanted("an encryption key (" + std::string(algorithm.name) + ")",
                                        "a signing key"),
                  "make one with 'latcrypt keygen -o NAME'");
  }
}

void require_encryption_key(std::string_view path, const Algorithm& algorithm) {
  if (algorithm.kind == "signature") {
    throw Failure(path,
                  formats::found_wanted("a signing key (" + std::string(algorithm.name) + ")",
                                        "an encryption key"),
                  "make one with 'latcrypt keygen -a " + std::string(formats::age::hybrid_name) +
                      " -o NAME'");
  }
}

}  // namespace latcrypt::workflows
