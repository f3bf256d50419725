#include "formats/reports/algorithm_facts.h"

#include "latcrypt/key_parts.h"

namespace latcrypt::formats {

FactList facts_of(const Algorithm& algorithm) {
  FactList facts;
  facts.add("name", algorithm.name).add("kind", algorithm.kind).add("status", algorithm.status);
  for (const auto& [member, size] :
       {std::pair{"public_key_size", algorithm.public_key_size},
        {"secret_key_size", own_part_size(algorithm)},
        {"expanded_key_size", algorithm.is_composite ? 0 : algorithm.expanded_key_size},
        {"signature_size", algorithm.signature_size},
        {"ciphertext_size", algorithm.ciphertext_size},
        {"shared_secret_size", algorithm.shared_secret_size},
        {"message_size", algorithm.message_size}}) {
    if (size != 0) {
      facts.add(member, size);
    }
  }
  return facts;
}

}  // namespace latcrypt::formats
