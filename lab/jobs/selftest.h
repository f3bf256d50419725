// Checks the built-in answers, and that every back end gives the same bytes.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "latcrypt/latcrypt.h"

namespace latcrypt::lab {

struct SelftestSettings {
  const Algorithm* only;  // or null for all
  std::size_t items;      // in each comparison
  bool every_cpu_target;
  EngineOptions engine;
};

struct SelftestResult {
  std::string_view algorithm;
  std::string_view check;
  std::string_view back_end;
  std::string fault;  // empty for a pass
};

void selftest(const SelftestSettings& settings,
              const std::function<void(const SelftestResult&)>& on_result);

}  // namespace latcrypt::lab
