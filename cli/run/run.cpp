#include "cli/run/run.h"

#include <sys/resource.h>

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
      threads(chosen_threads(given)),
      engine(start_engine(given, command_form)),
      report(given) {
  // Each worker keeps a group of files open, and the usual soft limit is only 1024.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

Outcome Run::finish(std::string_view verb, std::string_view noun) const {
  if (form == Form::batch || report.total() > 1) {
    report.summarise(verb, noun, engine);
  }
  return report.worst();
}

Failure nothing_to_process() {
  return {"", "found no files to process, wanted at least one",
          "the folders, list or manifest that you named hold none"};
}

}  // namespace latcrypt::cli
