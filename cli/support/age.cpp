#include "cli/support/age.h"

#include <unistd.h>

#include "formats/encoding/text.h"
#include "workflows/io/output.h"

namespace latcrypt::cli {
namespace {

Paths single_path(const Arguments& arguments) {
  const std::vector<std::string>& names = arguments.operands();
  if (names.size() > 1) {
    throw complaint("",
                    formats::found_wanted(formats::counted(names.size(), "file"), "at most one"),
                    "'latcrypt batch encrypt' and 'latcrypt batch decrypt' take many");
  }
  return {.names = {names.empty() ? "-" : names[0]}};
}

}  // namespace

AgeFiles chosen_age_files(const Arguments& arguments, Run& run, bool binary) {
  arguments.refuse_together({option::age_out_dir, option::update}, {option::age_out});
  const bool single = run.form == Form::single;
  AgeFiles files{.paths = single ? single_path(arguments) : required_paths(arguments),
                 .out = arguments.value(option::age_out),
                 .out_dir = arguments.nonempty(option::age_out_dir),
                 .force = arguments.has(option::force)};
  if (single && !files.out) {
    files.out = "-";
  }
  if ((single && !arguments.has(option::json)) ||
      (files.out && workflows::names_standard_output(*files.out))) {
    run.report.yield_standard_output();
  }
  // A bar would be drawn over what is typed or shown.
  const bool typed =
      !files.paths.names.empty() && files.paths.names[0] == "-" && isatty(STDIN_FILENO) != 0;
  files.on_out_opened = [&run, binary, typed](int descriptor) {
    const bool shown = isatty(descriptor) != 0;
    if (shown && binary) {
      throw complaint("", "binary ciphertext is not written to a terminal",
                      "add --armor for text, or -o FILE");
    }
    if (shown || typed) {
      run.report.hide_progress();
    }
  };
  return files;
}

}  // namespace latcrypt::cli
