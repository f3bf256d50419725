// One client's requests on their way to replies, a parcel of lines at a time. It has no socket.
#pragma once

#include "workflows/jobs/replies.h"
#include "workflows/service/batcher.h"
#include "workflows/service/long_message.h"
#include "workflows/service/use_log.h"

namespace latcrypt::workflows {

// What all clients share.
struct ServiceParts {
  Answering& answering;
  Statistics& statistics;
  UseLog& log;
  Batcher& batcher;
};

class Conversation {
 public:
  Conversation(const ServiceParts& service, const ucred& peer)
      : service_(service), peer_(peer), long_message_(service.answering) {}

  // The lines must stay until `reply`, which may be called once `on_done` has been, and needs the
  // outputs that that was given.
  void start(RequestLines& lines, Batcher::OnDone on_done);
  void reply(ReplyLines& replies);

 private:
  ServiceParts service_;
  ucred peer_;
  LongMessage long_message_;
  Statistics::Clock::time_point arrival_;
  std::uint64_t answered_ = 0;
  std::optional<Admission> admission_;
  std::vector<Job> jobs_;
};

}  // namespace latcrypt::workflows
