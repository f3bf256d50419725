// Answers a stream of requests, as latcrypt-batch-jobs(1) describes them.
#pragma once

#include "workflows/io/file.h"
#include "workflows/jobs/answering.h"

namespace latcrypt::workflows {

// Writes a reply for each request of the file `requests`, in order, until it ends. Only a few
// chunks are in flight, so give the runner an engine with threads of its own. If the runner has a
// service, that answers, by its own settings.
Tally answer_requests(Runner& runner, const JobSettings& settings, const std::string& requests,
                      File& output);

}  // namespace latcrypt::workflows
