// Takes some lines of the stream from requests to replies.
#pragma once

#include <atomic>

#include "workflows/jobs/answering.h"
#include "workflows/jobs/replies.h"
#include "workflows/jobs/source.h"
#include "workflows/pipeline/pipeline.h"
#include "workflows/pipeline/progress.h"

namespace latcrypt::workflows {

// What the chunks share of one input and its output.
struct JobStream {
  static constexpr std::size_t fewest_chunk_lines = 1024;
  // In flight. The engine spreads any one of them over all cores, so memory, at most about 60 MB a
  // chunk, does not grow with the number of threads. Behind a GPU, the work is in the replies.
  static constexpr unsigned most_chunks = 8;
  static constexpr unsigned most_chunks_for_gpu = 16;
  // Pinning and mapping the memory of a GPU's chunks takes 0.2 s, which about so many jobs repay.
  static constexpr std::uint64_t fewest_jobs_to_widen = 1'000'000;

  JobStream(File& input, File& output, unsigned threads, Progress& its_progress)
      : gate(input, output, std::min(threads, most_chunks)),
        source(input, gate),
        sink(output),
        progress(its_progress) {}

  Gate gate;
  RequestSource source;
  ReplySink sink;
  Progress& progress;
  std::atomic<std::size_t> chunk_lines = fewest_chunk_lines;
  Tally tally;
};

class JobChunk : public Chunk {
 public:
  JobChunk(Answering& answering, JobStream& stream) : answering_(answering), stream_(stream) {}

  bool fill() override;
  void work() override;
  void drain() override;

 private:
  void answer();

  Answering& answering_;
  JobStream& stream_;
  RequestLines lines_;
  std::uint64_t known_jobs_ = 0;  // of the whole stream: those so far, and a guess at the rest
  std::vector<Job> jobs_;
  ReplyLines replies_;
};

}  // namespace latcrypt::workflows
