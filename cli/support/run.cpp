#include "cli/support/run.h"

#include "workflows/io/descriptors.h"

namespace latcrypt::cli {
namespace {

Engine start_engine(const Arguments& arguments, Form form) {
  prefer_quick_gpu_start();
  EngineOptions options = engine_options(arguments);
  options.threads = 1;
  if (form == Form::single && options.device == Device::automatic) {
    options.device = Device::cpu;
  }
  return Engine(options);
}

}  // namespace

Run::Run(const Arguments& given, Form command_form)
    : arguments(given),
      form(command_form),
      threads(workers_within_file_limit(chosen_threads(given))),
      engine(start_engine(given, command_form)),
      report(given) {}

Outcome Run::finish(std::string_view verb, std::string_view noun, std::string_view remark) const {
  if (form == Form::batch || report.total() > 1) {
    report.summarise(verb, noun, engine, remark);
  }
  return report.worst();
}

Failure nothing_to_process(const std::string& passed_over) {
  return {"", "found no files to process, wanted at least one",
          passed_over.empty() ? "the folders, list or manifest that you named hold none"
                              : "the walk " + passed_over};
}

}  // namespace latcrypt::cli
