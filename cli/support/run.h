// What every command that works through items has: an engine, workers and a report.
#pragma once

#include "cli/support/options.h"
#include "cli/support/report.h"

namespace latcrypt::cli {

// Whether a command is `sign` or `batch sign`, and likewise for the others.
enum class Form : bool { single, batch };

struct Run {
  Run(const Arguments& given, Form command_form);

  // Prints the summary, unless a single form had a single item, and gives the exit status.
  [[nodiscard]] Outcome finish(std::string_view verb, std::string_view noun,
                               std::string_view remark = {}) const;
  [[nodiscard]] bool wants_progress() const { return !arguments.has(option::quiet); }

  const Arguments& arguments;
  Form form;
  unsigned threads;  // of the pipeline; each calls the engine, which adds none of its own
  Engine engine;
  Report report;
};

Failure nothing_to_process(const std::string& passed_over = {});

}  // namespace latcrypt::cli
