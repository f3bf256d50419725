// What every command that works through items has: a report, and a runner that it observes.
#pragma once

#include "cli/support/options.h"
#include "cli/support/report.h"

namespace latcrypt::cli {

struct Run {
  Run(const Arguments& arguments, Form command_form, const std::string& noun = "file");

  // Prints the summary, unless a single form had a single item, and gives the exit status.
  [[nodiscard]] Outcome finish(std::string_view verb, const Tally& tally);

  Form form;
  Report report;
  Runner runner;
};

// Throws if the job found no files.
void require_files(const Tally& tally);

}  // namespace latcrypt::cli
