// What the commands that encrypt and decrypt share.
#pragma once

#include "cli/support/passphrase.h"
#include "cli/support/paths.h"
#include "cli/support/run.h"
#include "latcrypt/age.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option age_out{"-o", "--out", "OUT", "for one file; - is standard output"};
inline constexpr Option age_out_dir{"", "--out-dir", "DIR",
                                    "write under DIR, not beside each file"};
inline constexpr Option update{"", "--update", "", "encrypt only what is new or has changed"};
}  // namespace option

// It also keeps the report out of the data's way. `binary` output is refused a terminal.
AgeFiles chosen_age_files(const Arguments& arguments, Run& run, bool binary = false);

}  // namespace latcrypt::cli
