// What the commands that write keys share.
#pragma once

#include "cli/support/passphrase.h"
#include "cli/support/run.h"
#include "latcrypt/key_files.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option key_format{"", "--format", "pem|json|der|age", "default: pem"};
inline constexpr Option seed{"", "--seed", "HEX", "derive the key from a seed; for tests only"};
inline constexpr Option allow_research{"", "--allow-research", "",
                                       "allow a research, weak or insecure set"};
}  // namespace option

// `own`, followed by the options of keygen and batch keygen.
std::vector<Option> with_keygen_options(std::vector<Option> own);
KeygenSettings chosen_keygen_settings(const Arguments& arguments, Runner& runner);

}  // namespace latcrypt::cli
