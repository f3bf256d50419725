#include "workflows/service/conversation.h"

namespace latcrypt::workflows {

void Conversation::start(RequestLines& lines, Batcher::OnDone on_done) {
  arrival_ = Statistics::Clock::now();
  admission_.emplace(service_.answering.rules).admit(lines, jobs_);
  long_message_.take(jobs_);
  for (Job& job : jobs_) {
    if (job.undecided() && job.request.op == formats::JobOp::stats) {
      job.outcome = Outcome::ok;
    }
  }
  service_.batcher.submit(jobs_, std::move(on_done));
}

void Conversation::reply(ReplyLines& replies) {
  if (!service_.log.record(peer_, jobs_)) {
    long_message_.drop();
  }
  service_.statistics.add_replies(jobs_, arrival_);
  std::string figures;
  for (Job& job : jobs_) {
    if (job.outcome == Outcome::ok && job.request.op == formats::JobOp::stats) {
      job.facts =
          figures.empty() ? figures = service_.statistics.json(service_.answering.engine) : figures;
    }
  }
  replies.format(jobs_, answered_, service_.answering.rules.words_for);
  answered_ += jobs_.size();
  jobs_.clear();
  admission_.reset();
  long_message_.forget_ended();
}

}  // namespace latcrypt::workflows
