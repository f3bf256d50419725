#include "workflows/service/use_log.h"

#include <fcntl.h>

#include <ctime>
#include <map>

#include "formats/encoding/json.h"
#include "formats/x509/time.h"
#include "workflows/service/server.h"

namespace latcrypt::workflows {
namespace {

// A name is recorded only once it has found its key, since it might otherwise be a stray secret.
std::string lines_of_uses(const ucred& peer, std::span<const Job> jobs) {
  using Use = std::tuple<formats::JobOp, const Algorithm*, const KeyIdentity*, Outcome>;
  std::map<Use, std::uint64_t> uses;
  for (const Job& job : jobs) {
    if (job.algorithm != nullptr || job.named != nullptr) {
      ++uses[{job.request.op, job.algorithm, job.named, job.outcome}];
    }
  }
  std::string lines;
  for (const auto& [use, count] : uses) {
    const auto& [op, algorithm, key, outcome] = use;
    formats::JsonLine line;
    line.string("time", formats::x509::format_time(std::time(nullptr)))
        .integer("uid", peer.uid)
        .integer("pid", static_cast<std::uint64_t>(peer.pid))
        .string("op", name_of(op));
    if (algorithm != nullptr) {
      line.string("algorithm", algorithm->name);
    }
    if (key != nullptr) {
      line.string("key", key->name).string("fingerprint", key->fingerprint);
    }
    lines += line.string("status", name_of(outcome)).integer("count", count).line();
  }
  return lines;
}

}  // namespace

UseLog::UseLog(const std::optional<std::string>& path, Observer& observer) : observer_(observer) {
  if (path) {
    file_ = File(open(path->c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0600),
                 *path);
  }
}

bool UseLog::record(const ucred& peer, std::span<Job> jobs) {
  const std::string lines = file_.is_open() ? lines_of_uses(peer, jobs) : "";
  if (lines.empty()) {
    return true;
  }
  const std::lock_guard lock(mutex_);
  try {
    file_.write(failing_ ? '\n' + lines : lines);  // which ends a line that was cut
    failing_ = false;
  } catch (const Failure& failure) {
    if (!std::exchange(failing_, true)) {
      observer_.notice(failure.reason());
    }
    const SharedReason reason = share({cause::use_not_logged});
    for (Job& job : jobs) {
      job.withdraw(reason);
    }
  }
  return !failing_;
}

}  // namespace latcrypt::workflows
