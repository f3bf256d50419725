// From a line to a job that has an algorithm, a key and the right members.
#pragma once

#include <map>
#include <set>

#include "workflows/jobs/job.h"
#include "workflows/jobs/key_folder.h"
#include "workflows/jobs/line_cutter.h"

namespace latcrypt::workflows {

struct AdmissionRules {
  KeyFolder& folder;
  bool allow_research;
  Observer& observer;
  WordsFor words_for;
  bool allow_digests;
  bool is_service;
};

// For one chunk of lines. It looks each name up once, and holds the keys that the jobs point to.
class Admission {
 public:
  explicit Admission(const AdmissionRules& rules) : rules_(rules) {}

  // A job for each line, which it decides if that needs no engine.
  void admit(RequestLines& lines, std::vector<Job>& jobs);

 private:
  struct KeyInUse {
    std::shared_ptr<const NamedKey> file;
    KeyIdentity identity;
    std::string facts;
  };

  void admit(std::span<char> line, Job& job);
  void check_mode(const Job& job) const;
  KeyInUse& key_named(std::string_view name, bool secret);
  void give_public_key(Job& job);
  const Algorithm& algorithm_named(std::string_view name);
  const Algorithm& take_named_key(Job& job, bool secret);

  const AdmissionRules& rules_;
  std::set<const Algorithm*> noticed_;
  std::map<std::string_view, const Algorithm*> algorithms_;
  std::map<std::pair<std::string_view, bool>, KeyInUse> keys_;
};

}  // namespace latcrypt::workflows
