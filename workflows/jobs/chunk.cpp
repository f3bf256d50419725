#include "workflows/jobs/chunk.h"

#include <algorithm>

#include "latcrypt/gpu.h"

namespace latcrypt::workflows {
namespace {

// The reader may be waiting for input that never comes, and the run cannot end until it returns.
template <class Step>
void or_stop(Gate& gate, const Step& step) {
  try {
    step();
  } catch (...) {
    gate.stop();
    throw;
  }
}

}  // namespace

bool JobChunk::fill() {
  lines_.sizes.clear();
  const bool more = stream_.source.next(lines_, stream_.chunk_lines);
  const std::uint64_t ahead = lines_.sizes.size() + stream_.source.guess_rest();
  answering_.engine.expect(ahead);
  known_jobs_ = lines_.first_index + ahead;
  return more;
}

void JobChunk::work() {
  or_stop(stream_.gate, [this] { answer(); });
  recycle(lines_.text);
}

void JobChunk::drain() {
  or_stop(stream_.gate, [this] {
    stream_.sink.write(replies_.text(), replies_.give_secret());
    stream_.progress.add_items(jobs_.size());
  });
  replies_.clear();
  for (const Job& job : jobs_) {
    stream_.tally.add(job.outcome);
  }
  stream_.gate.chunk_written();
}

void JobChunk::answer() {
  Admission admission(answering_.rules);
  admission.admit(lines_, jobs_);
  std::vector<Job*> admitted;
  for (Job& job : jobs_) {
    if (job.undecided()) {
      admitted.push_back(&job);
    }
  }
  const JobOutputs outputs = run_batches(admitted, answering_.engine, answering_.keys);
  const std::size_t room = replies_.format(jobs_, lines_.first_index, answering_.rules.words_for);
  const bool for_gpu =
      known_jobs_ >= JobStream::fewest_jobs_to_widen && is_gpu_running(answering_.engine);
  if (for_gpu) {
    stream_.gate.widen(std::min(answering_.engine.threads(), JobStream::most_chunks_for_gpu));
  }
  // Long replies make chunks shorter, so that their buffers are reused rather than mapped afresh.
  if (room != 0) {
    const std::size_t bytes = for_gpu ? ReplyLines::bytes_for_gpu : ReplyLines::usual_bytes;
    stream_.chunk_lines = std::clamp(jobs_.size() * bytes / room, JobStream::fewest_chunk_lines,
                                     RequestLines::most_lines);
  }
}

}  // namespace latcrypt::workflows
