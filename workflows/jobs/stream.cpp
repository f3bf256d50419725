#include "workflows/jobs/stream.h"

#include <fcntl.h>

#include <algorithm>

#include "workflows/io/input.h"
#include "workflows/jobs/chunk.h"
#include "workflows/via/relay.h"

namespace latcrypt::workflows {
namespace {

// With a larger pipe, the program at its other end runs ahead instead of taking turns with us.
// Whatever is not a pipe, or may not grow, works as it is.
void enlarge_pipe(const File& file) {
  constexpr int size = 1 << 20;  // the default of /proc/sys/fs/pipe-max-size
  if (fcntl(file.descriptor(), F_GETPIPE_SZ) < size) {
    fcntl(file.descriptor(), F_SETPIPE_SZ, size);
  }
}

Tally answer_here(Runner& runner, const JobSettings& settings, File& input, File& output,
                  Progress& progress) {
  Answering answering(runner, settings, false);
  const unsigned chunks = std::min(runner.threads(), JobStream::most_chunks_for_gpu);
  JobStream stream(input, output, chunks, progress);
  // One more worker reads ahead while the others are busy.
  run_pipeline(chunks + 1, runner.observer(),
               [&] { return std::make_unique<JobChunk>(answering, stream); });
  return stream.tally;
}

}  // namespace

Tally answer_requests(Runner& runner, const JobSettings& settings, const std::string& requests,
                      File& output) {
  File input = runner.inputs().open(requests);
  if (output.info().type == FileType::regular && output.info().id == input.info().id) {
    throw Failure({cause::requests_are_replies, input.name()});
  }
  enlarge_pipe(input);
  enlarge_pipe(output);

  Progress progress(runner, [](const std::stop_token&) { return Amount{}; });
  Tally tally = runner.service() != nullptr
                    ? relay_requests(*runner.service(), input, output, progress)
                    : answer_here(runner, settings, input, output, progress);
  if (tally.total() == 0) {
    throw Failure({.cause = cause::no_requests,
                   .file = input.name(),
                   .detail = R"({"op":"keygen","algorithm":"ml-dsa-65"})"});
  }
  return tally;
}

}  // namespace latcrypt::workflows
