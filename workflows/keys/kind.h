// Refusing a key of the wrong kind.
#pragma once

#include <string_view>

#include "latcrypt/latcrypt.h"

namespace latcrypt::workflows {

void require_signing_key(std::string_view path, const Algorithm& algorithm);
void require_encryption_key(std::string_view path, const Algorithm& algorithm);

}  // namespace latcrypt::workflows
