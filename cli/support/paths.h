// The options that say which files a command takes.
#pragma once

#include "cli/support/command.h"
#include "latcrypt/paths.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option files_from{"", "--files-from", "FILE", "read more paths, one a line"};
inline constexpr Option null{"-0", "--null", "", "paths in that file end in NUL, not newline"};
inline constexpr Option shard{"", "--shard", "I/N", "take every Nth item, starting at the Ith"};
}  // namespace option

// The operands, with those options.
Paths chosen_paths(const Arguments& arguments);
// The same, which must name something.
Paths required_paths(const Arguments& arguments);

// For a job that derives a second name from each file's, as in "add .sig to". The option `override`
// gives that name for exactly one file, and standard input needs it. Calls `job`, and makes a usage
// error of its failure on either count.
Tally with_derived_names(const Arguments& arguments, const Option& override,
                         std::string_view derivation, const std::function<Tally()>& job);

}  // namespace latcrypt::cli
