// On the way from a job to whoever hears of its items.
#pragma once

#include "latcrypt/verdict.h"
#include "workflows/io/spool.h"

namespace latcrypt::workflows {

// Counts each verdict, and passes it on.
struct VerdictSink {
  void add(const Verdict& verdict);

  const OnVerdict& on_verdict;
  Tally tally{};
};

// Verdicts that cannot be given until the last item is done.
class HeldVerdicts {
 public:
  void add(const Verdict& verdict);
  void replay(const std::function<void(Verdict&)>& take) const;

 private:
  Spool spool_;
  std::string record_;
};

}  // namespace latcrypt::workflows
