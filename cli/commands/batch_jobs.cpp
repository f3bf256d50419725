// latcrypt batch jobs
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/support/keygen.h"
#include "workflows/jobs/stream.h"

namespace latcrypt::cli::batch_jobs_command {
namespace {

constexpr Option keys{"", "--keys", "DIR", R"(where "key":"NAME" finds NAME.key and NAME.pub)"};

// Left alone, glibc comes to keep freed buffers of up to 32 MiB in each thread's heap, and a stream
// of the longest lines then takes 880 MiB.
void return_large_buffers() {
#ifdef __GLIBC__
  constexpr int large = 8 << 20;
  mallopt(M_MMAP_THRESHOLD, large);
  mallopt(M_TRIM_THRESHOLD, 2 * large);
#endif
}

Outcome run(const Arguments& arguments) {
  arguments.refuse_without({option::passphrase_file}, keys);
  const std::vector<std::string>& operands = arguments.operands();
  arguments.limit_files(1);
  const workflows::JobSettings settings{.requests = operands.empty() ? "-" : operands[0],
                                        .key_folder = arguments.value(keys),
                                        .passphrase_file = arguments.value(option::passphrase_file),
                                        .allow_research = arguments.has(option::allow_research),
                                        .words_for = words_for};
  return_large_buffers();
  prefer_quick_gpu_start();
  Engine engine(engine_options(arguments));
  Report report(arguments, "job");
  report.hide_progress();
  Runner runner({.threads = chosen_threads(arguments), .observer = &report, .engine = &engine});
  // Not through `print`, whose buffer is not wiped.
  workflows::File replies(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "standard output");
  const Tally tally = answer_requests(runner, settings, replies);
  report.summarise("did", tally, engine);
  return tally.outcome();
}

}  // namespace

Command describe() {
  return {"batch jobs",
          "Answer a stream of JSON requests",
          "[FILE]",
          {keys, option::passphrase_file, option::allow_research, option::json, option::quiet,
           option::device, option::threads},
          run};
}

}  // namespace latcrypt::cli::batch_jobs_command
