#include "cli/support/run.h"

namespace latcrypt::cli {
namespace {

RunnerOptions runner_options(const Arguments& arguments, Form form, Observer& observer) {
  arguments.refuse_together({option::device}, {option::via});
  prefer_quick_gpu_start();
  const Device device = arguments.has(option::via) ? Device::cpu : chosen_device(arguments);
  return {.device = form == Form::single && device == Device::automatic ? Device::cpu : device,
          .threads = chosen_threads(arguments),
          .observer = &observer,
          .via = arguments.nonempty(option::via).value_or("")};
}

}  // namespace

Run::Run(const Arguments& arguments, Form command_form, const std::string& noun)
    : form(command_form),
      report(arguments, noun),
      runner(runner_options(arguments, form, report)) {}

Outcome Run::finish(std::string_view verb, const Tally& tally) {
  require_files(tally);
  if (form == Form::batch || tally.total() > 1) {
    report.summarise(verb, tally, runner.engine());
  }
  return tally.outcome();
}

void require_files(const Tally& tally) {
  if (tally.found_nothing()) {
    throw complaint("", "found no files to process, wanted at least one",
                    tally.passed_over.empty()
                        ? "the folders, list or manifest that you named hold none"
                        : "the walk " + passed_over(tally));
  }
}

}  // namespace latcrypt::cli
