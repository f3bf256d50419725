// latcrypt bench
#include "lab/jobs/bench.h"

#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/options.h"
#include "cli/support/table.h"
#include "formats/encoding/json.h"

namespace latcrypt::cli::bench_command {
namespace {

constexpr Option op{"", "--op", "OP",
                    "keygen, sign, verify, encapsulate, encrypt and so on; default: all"};
constexpr Option keys{"", "--keys", "one|distinct", "default: both"};
constexpr Option seconds{"", "--seconds", "S", "to spend on each rate; default: 0.5"};
constexpr Option batch{"", "--batch", "N", "items in a batch; default: enough for the device"};

Table table() { return {{-18, -18, -10, -6, 8, 9, 11, 12, 16}}; }

void report(bool json, const lab::NamedBenchmark& named, const Engine& engine,
            const checks::Measurement& result) {
  const auto& [operation, benchmark] = named;
  const auto& resident = result.resident_ops_per_s;
  const std::string_view key_use = benchmark.distinct_keys ? "distinct" : "one";
  formats::JsonLine line;
  line.string("algorithm", benchmark.algorithm->name).string("op", operation);
  line.string("device", engine.devices_used()).integer("threads", engine.threads());
  line.string("keys", key_use).integer("batch", benchmark.batch);
  line.number("ops_per_s", result.ops_per_s).number("latency_us", result.latency_us);
  if (resident) {
    line.number("resident_ops_per_s", *resident);
  }
  print(json ? line.line()
             : table().row({benchmark.algorithm->name, operation, key_use, engine.devices_used(),
                            std::to_string(engine.threads()), std::to_string(benchmark.batch),
                            decimal(result.ops_per_s), decimal(result.latency_us, 1),
                            resident ? decimal(*resident) : ""}));
  flush_output();
}

Outcome run(const Arguments& arguments) {
  const auto key_use = arguments.choice(keys, {"one", "distinct"});
  const lab::BenchSettings settings{
      .algorithm = chosen_algorithm(arguments),
      .operation =
          arguments.choice(op, {"keygen", "sign", "verify", "encapsulate", "decapsulate", "encrypt",
                                "decrypt", "encrypt-unpadded", "decrypt-unpadded"}),
      .distinct_keys = key_use ? std::optional(*key_use == "distinct") : std::nullopt,
      .batch = arguments.integer(batch, 1, 1 << 24),
      .seconds = chosen_seconds(arguments, seconds, "0.5")};
  const auto plan = lab::plan_benchmarks(settings);
  if (plan.empty()) {
    throw arguments.usage_error(std::string(settings.algorithm->name) + " cannot " +
                                *settings.operation);
  }
  std::vector<Engine> engines = lab::open_each_device(engine_options(arguments));
  const bool json = arguments.has(option::json);
  if (!json) {
    print(
        table().row({"algorithm", "op", "keys", "device", "threads", "batch", "ops/s", "latency us",
                     engines.back().devices_used() == "gpu" ? "resident ops/s" : ""}));
  }
  lab::run_benchmarks(engines, plan, std::bind_front(report, json));
  return Outcome::ok;
}

}  // namespace

Command describe() {
  return {
      "bench",
      "Measure whole operations, from host memory to host memory",
      "",
      {option::algorithm, op, keys, seconds, batch, option::device, option::threads, option::json},
      run};
}

}  // namespace latcrypt::cli::bench_command
