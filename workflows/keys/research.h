// The parameter sets that are not for real use.
#pragma once

#include "formats/algorithm_table.h"
#include "latcrypt/key_files.h"

namespace latcrypt::workflows {

inline Reason about_status(Cause what, const Algorithm& algorithm) {
  return {
      .cause = what, .found = std::string(algorithm.name), .detail = std::string(algorithm.status)};
}

inline void notice_if_research(Observer& observer, const Algorithm& algorithm) {
  if (!formats::is_for_use(algorithm)) {
    observer.notice(about_status(cause::research_set, algorithm));
  }
}

inline void refuse_if_research(const Algorithm& algorithm) {
  if (!formats::is_for_use(algorithm)) {
    throw Failure(about_status(cause::research_not_allowed, algorithm));
  }
}

}  // namespace latcrypt::workflows
