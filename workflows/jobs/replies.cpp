#include "workflows/jobs/replies.h"

#include <map>

#include "formats/jobs/job_reply.h"
#include "workflows/io/output.h"
#include "workflows/jobs/line_cutter.h"

namespace latcrypt::workflows {
namespace {

// Jobs that fail alike share their Reason, which is then put into words once.
using WordsByReason = std::map<const Reason*, std::string>;

formats::JobReply reply_to(const Job& job, std::uint64_t index, const WordsByReason& words) {
  return {.index = index,
          .id = job.request.id,
          .status = name_of(job.outcome),
          .reason = job.reason ? words.at(job.reason.get()) : std::string_view(),
          .public_key = job.public_key,
          .secret_key = job.secret_key,
          .signature = job.signature,
          .ciphertext = job.ciphertext,
          .shared_secret = job.shared_secret,
          .message = job.message,
          .facts = job.facts};
}

bool gives_secret(const Job& job) {
  return !job.secret_key.empty() || !job.shared_secret.empty() || job.message;
}

}  // namespace

std::size_t ReplyLines::format(std::span<const Job> jobs, std::uint64_t first_index,
                               const WordsFor& words_for) {
  WordsByReason words;
  std::size_t room = 0;
  for (const Job& job : jobs) {
    if (job.reason && !words.contains(job.reason.get())) {
      words.emplace(job.reason.get(), words_for(*job.reason));
    }
    room += reply_to(job, 0, words).longest();
  }
  give_secret_ = std::ranges::any_of(jobs, gives_secret);
  give_reason_ = !words.empty();
  text_.reserve(room);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    formats::append_reply(reply_to(jobs[i], first_index + i, words), text_);
  }
  return room;
}

// Signatures and ciphertexts are the long replies, and wiping those would hold up the next.
void ReplyLines::clear() {
  constexpr std::size_t most_kept = 2 * bytes_for_gpu;
  if (give_secret_ || give_reason_ || text_.size() > most_kept) {
    recycle(text_, most_kept);
  } else {
    text_.clear();
  }
}

void ReplySink::write(std::string_view lines, bool give_secret) {
  if (!is_private_ && give_secret) {
    make_private(output_.descriptor(), output_.name());
    is_private_ = true;
  }
  output_.write(lines);
}

}  // namespace latcrypt::workflows
