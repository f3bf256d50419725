#include "workflows/keys/research.h"

#include "cli/support/console.h"

namespace latcrypt::workflows {
namespace {

bool is_for_use(const Algorithm& algorithm) {
  return algorithm.status == "standard" || algorithm.status == "candidate";
}

}  // namespace

std::optional<std::string> research_objection(const Algorithm& algorithm) {
  if (is_for_use(algorithm)) {
    return std::nullopt;
  }
  return "this set is labelled " + std::string(algorithm.status) + ", so it needs --allow-research";
}

void warn_if_research(const Algorithm& algorithm) {
  if (!is_for_use(algorithm)) {
    warn_once(std::string(algorithm.name) + " is labelled " + std::string(algorithm.status) +
              ": do not rely on it");
  }
}

}  // namespace latcrypt::workflows
