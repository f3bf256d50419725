// From a line to a job that has an algorithm, a key and the right members.
#pragma once

#include <map>
#include <set>

#include "workflows/jobs/job.h"
#include "workflows/jobs/key_folder.h"

namespace latcrypt::workflows {

struct AdmissionRules {
  KeyFolder& folder;
  bool allow_research;
  Observer& observer;
  WordsFor words_for;
};

// For one chunk of lines. It looks each name up once, and holds the keys that the jobs point to.
class Admission {
 public:
  explicit Admission(const AdmissionRules& rules) : rules_(rules) {}

  // Throws Error. An empty `line` stands for one past the limit.
  void admit(std::span<char> line, Job& job);

 private:
  const Algorithm& algorithm_named(std::string_view name);
  const Algorithm& take_named_key(Job& job);

  const AdmissionRules& rules_;
  std::set<const Algorithm*> noticed_;
  std::map<std::string_view, const Algorithm*> algorithms_;
  std::map<std::pair<std::string_view, bool>, std::shared_ptr<const NamedKey>> keys_;
};

}  // namespace latcrypt::workflows
