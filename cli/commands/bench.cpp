// latcrypt bench
#include "lab/jobs/bench.h"

#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/lab_polymul.h"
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
constexpr Option method{"", "--method", "M",
                        "of 'polymul --list', for GLP or NTRUEncrypt's encryption"};

Table table() { return {{-18, -18, -10, -6, 8, 9, 11, 12, 16}}; }

void report(bool json, std::optional<polymul::Method> over, const lab::NamedBenchmark& named,
            const Engine& engine, const checks::Measurement& result) {
  const auto& [operation, benchmark] = named;
  const auto& resident = result.resident_ops_per_s;
  const std::string_view key_use = benchmark.distinct_keys ? "distinct" : "one";
  formats::JsonLine line;
  line.string("algorithm", benchmark.algorithm->name).string("op", operation);
  if (over) {
    line.string("method", info(*over).name);
  }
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
  arguments.refuse_without({method}, option::algorithm);
  const auto key_use = arguments.choice(keys, {"one", "distinct"});
  const lab::BenchSettings settings{
      .algorithm = chosen_algorithm(arguments),
      .operation =
          arguments.choice(op, {"keygen", "sign", "verify", "encapsulate", "decapsulate", "encrypt",
                                "decrypt", "encrypt-unpadded", "decrypt-unpadded"}),
      .distinct_keys = key_use ? std::optional(*key_use == "distinct") : std::nullopt,
      .batch = arguments.integer(batch, 1, 1 << 24),
      .seconds = chosen_seconds(arguments, seconds, "0.5"),
      .method = chosen_method(arguments, method)};
  const auto plan = lab::plan_benchmarks(settings);
  if (plan.empty()) {
    throw arguments.usage_error(
        std::string(settings.algorithm->name) + " cannot " + settings.operation.value_or("work") +
        (settings.method
             ? " by --method, which is for GLP's sign and verify, and NTRUEncrypt's encrypt"
             : ""));
  }
  std::vector<Engine> engines = lab::open_each_device(engine_options(arguments), settings);
  const bool json = arguments.has(option::json);
  if (!json) {
    print(
        table().row({"algorithm", "op", "keys", "device", "threads", "batch", "ops/s", "latency us",
                     engines.back().devices_used() == "gpu" ? "resident ops/s" : ""}));
  }
  lab::run_benchmarks(engines, plan, std::bind_front(report, json, settings.method));
  return Outcome::ok;
}

}  // namespace

Command describe() {
  return {"bench",
          "Measure whole operations, from host memory to host memory",
          "",
          {option::algorithm, op, method, keys, seconds, batch, option::device, option::threads,
           option::json},
          run};
}

}  // namespace latcrypt::cli::bench_command
