// The parameter sets that are not for real use.
#pragma once

#include "latcrypt/keys.h"

namespace latcrypt::workflows {

inline bool is_for_use(const Algorithm& algorithm) {
  return algorithm.status == "standard" || algorithm.status == "candidate";
}

inline void notice_if_research(Observer& observer, const Algorithm& algorithm) {
  if (!is_for_use(algorithm)) {
    observer.notice({.cause = cause::research_set,
                     .found = std::string(algorithm.name),
                     .detail = std::string(algorithm.status)});
  }
}

}  // namespace latcrypt::workflows
