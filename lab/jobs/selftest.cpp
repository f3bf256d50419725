#include "lab/jobs/selftest.h"

#include "lab/checks/kt256_vectors.h"
#include "lab/checks/seeded.h"
#include "lab/kat/rsp.h"

namespace latcrypt::lab {
namespace {

std::string fault_in_digest(Engine& engine, const Algorithm& algorithm) {
  try {
    return reproduces_published_digest(engine, algorithm) ? ""
                                                          : "the digest is not the built-in one";
  } catch (const DeviceError&) {
    throw;
  } catch (const Error& wrong) {
    return wrong.what();
  }
}

}  // namespace

void selftest(const SelftestSettings& settings,
              const std::function<void(const SelftestResult&)>& on_result) {
  Engine engine(settings.engine);
  auto back_ends = checks::open_back_ends(settings.engine, settings.every_cpu_target);
  for (const Algorithm* algorithm : algorithms()) {
    if (settings.only != nullptr ? algorithm != settings.only : algorithm->is_composite) {
      continue;
    }
    if (!algorithm->is_composite) {
      const std::string fault = fault_in_digest(engine, *algorithm);
      on_result({algorithm->name, "known answer", engine.devices_used(), fault});
    }
    const std::vector<std::string> faults = checks::compare(back_ends, *algorithm, settings.items);
    for (std::size_t i = 0; i < faults.size(); ++i) {
      on_result({algorithm->name, algorithm->is_composite ? "round trip" : "seeded batch",
                 back_ends[i].name, faults[i]});
    }
  }
  for (const CpuTarget target : cpu_targets()) {
    if (settings.only == nullptr && (settings.every_cpu_target || target == best_cpu_target())) {
      on_result({"kt256", "known answer", name_of(target), checks::fault_in_kt256(target)});
    }
  }
}

}  // namespace latcrypt::lab
