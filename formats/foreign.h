// The names of keys and signatures that people try, and that we cannot use.
#pragma once

#include <string>

#include "formats/error.h"

namespace latcrypt::formats {

// Each gives words such as "an SSH key". The first three are empty for what they do not know.
std::string_view describe_foreign_text(std::string_view text);
std::string_view describe_foreign_binary(ByteView bytes);
// By the size alone, and so only for one that fits no key at hand.
std::string_view describe_foreign_signature(std::size_t size);
std::string describe_foreign_label(std::string_view pem_label);
std::string describe_foreign_key(const std::string& oid);
std::string describe_foreign_algorithm(std::string_view jwk_name);

ForeignError foreign_algorithm(std::string_view found);
ForeignError foreign_signature(std::string_view found);

}  // namespace latcrypt::formats
