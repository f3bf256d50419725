// What a manifest says of itself, for a command to show once its items have gone by.
#pragma once

#include "cli/support/run.h"
#include "latcrypt/manifest.h"

namespace latcrypt::cli {

// Runs a job on a manifest or a list, and then prints its terms and the summary.
Outcome run_on_tree(const Arguments& arguments, Run& run, std::string_view verb,
                    const std::function<Tally(const OnTerms&)>& job);

}  // namespace latcrypt::cli
