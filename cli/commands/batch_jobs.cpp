// latcrypt batch jobs
#include <fcntl.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/support/jobs.h"
#include "workflows/jobs/stream.h"

namespace latcrypt::cli::batch_jobs_command {
namespace {

Outcome run(const Arguments& arguments) {
  arguments.refuse_together({option::keys, option::allow_research, option::allow_digests,
                             option::device, option::threads},
                            {option::via});
  arguments.limit_files(1);
  JobRun run(arguments);
  // Not through `print`, whose buffer is not wiped.
  workflows::File replies(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "standard output");
  const Tally tally =
      answer_requests(run.runner, run.settings,
                      arguments.operands().empty() ? "-" : arguments.operands()[0], replies);
  run.report.summarise("did", tally, run.engine);
  return tally.outcome();
}

}  // namespace

Command describe() {
  return {"batch jobs",
          "Answer a stream of JSON requests",
          "[FILE]",
          {option::keys, option::passphrase_file, option::allow_research, option::allow_digests,
           option::via, option::json, option::quiet, option::device, option::threads},
          run};
}

}  // namespace latcrypt::cli::batch_jobs_command
