// A message that one client sends in parts: sign_begin, any number of sign_update, and sign_end.
#pragma once

#include <list>

#include "workflows/jobs/answering.h"

namespace latcrypt::workflows {

class LongMessage {
 public:
  explicit LongMessage(Answering& answering) : answering_(answering) {}

  // Takes a client's next jobs, once they are admitted. It decides each part but the last, which
  // becomes a job to sign the digest. That points into this until `forget_ended`.
  void take(std::span<Job> jobs);
  void forget_ended() { ended_.clear(); }
  // For a part that was answered with an error after all.
  void drop() { open_.clear(); }

 private:
  struct State {
    Hasher hasher;
    const Algorithm* algorithm;
    SecretText key;
    std::optional<KeyIdentity> named;
    bool deterministic;
    std::string head{};  // as far as a manifest's prefix goes
    std::string digest{};
  };

  void begin(Job& job);
  void add(Job& job);
  void end(Job& job);

  Answering& answering_;
  std::list<State> open_;  // one at most
  std::list<State> ended_;
};

}  // namespace latcrypt::workflows
