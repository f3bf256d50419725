#include "lab/jobs/bench_table.h"

#include "formats/encoding/decimal.h"
#include "formats/encoding/json.h"
#include "lab/polymul/plan.h"

namespace latcrypt::lab {
namespace {

formats::TextTable measurement_table() { return {{-18, -18, -10, -6, 8, 9, 11, 12, 16}}; }

}  // namespace

formats::TextAndJson measurement_heading(const std::vector<Engine>& engines) {
  return {measurement_table().row(
      {"algorithm", "op", "keys", "device", "threads", "batch", "ops/s", "latency us",
       engines.back().devices_used() == "gpu" ? "resident ops/s" : ""})};
}

formats::TextAndJson measurement_row(const BenchSettings& settings, const NamedBenchmark& named,
                                     const Engine& engine, const checks::Measurement& result) {
  using formats::decimal;
  const auto& [operation, benchmark] = named;
  const auto& resident = result.resident_ops_per_s;
  const std::string_view key_use = benchmark.distinct_keys ? "distinct" : "one";
  formats::JsonLine line;
  line.string("algorithm", benchmark.algorithm->name).string("op", operation);
  if (settings.method) {
    line.string("method", info(*settings.method).name);
  }
  line.string("device", engine.devices_used()).integer("threads", engine.threads());
  line.string("keys", key_use).integer("batch", benchmark.batch);
  line.number("ops_per_s", result.ops_per_s).number("latency_us", result.latency_us);
  if (resident) {
    line.number("resident_ops_per_s", *resident);
  }
  return {
      measurement_table().row({benchmark.algorithm->name, operation, key_use, engine.devices_used(),
                               std::to_string(engine.threads()), std::to_string(benchmark.batch),
                               decimal(result.ops_per_s), decimal(result.latency_us, 1),
                               resident ? decimal(*resident) : ""}),
      line.line()};
}

}  // namespace latcrypt::lab
