// Good inputs for each parser, from which its mutations start.
#pragma once

#include <string>
#include <vector>

#include "latcrypt/latcrypt.h"

namespace latcrypt::fuzz::samples {

using List = std::vector<std::string>;

// The one that the samples of its algorithm use.
const SecretKey& key_for(const Algorithm& algorithm);

List pem();
List base64();
List keys();
List signatures();
List certificates();
List revocation_data();
List dumps();
List manifests();
List jobs();
List age_files();
List known_answers();

}  // namespace latcrypt::fuzz::samples
