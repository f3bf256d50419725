// latcrypt bench
#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/options.h"
#include "core/batch/fallbacks.h"
#include "formats/encoding/json.h"
#include "lab/checks/measure.h"

namespace latcrypt::cli {
namespace {

constexpr Option op_option{"", "--op", "OP",
                           "keygen, sign, verify, encapsulate, encrypt and so on; default: all"};
constexpr Option keys_option{"", "--keys", "one|distinct", "default: both"};
constexpr Option seconds_option{"", "--seconds", "S", "to spend on each rate; default: 0.5"};
constexpr Option batch_option{"", "--batch", "N",
                              "items in a batch; default: enough for the device"};

struct Kind {
  std::string_view name;
  Op op;
  bool unpadded = false;
  std::string_view keys = "distinct";

  [[nodiscard]] bool fits(const Algorithm& algorithm) const {
    return op == Op::generate || kind_with(op) == algorithm.kind;
  }
};

constexpr std::array<Kind, 9> kinds{{{"keygen", Op::generate},
                                     {"sign", Op::sign},
                                     {"verify", Op::verify},
                                     {"encapsulate", Op::encapsulate},
                                     {"decapsulate", Op::decapsulate},
                                     {"encrypt", Op::encrypt},
                                     {"decrypt", Op::decrypt},
                                     {"encrypt-unpadded", Op::encrypt, true},
                                     {"decrypt-unpadded", Op::decrypt, true}}};

std::vector<Kind> chosen_kinds(const Arguments& arguments) {
  const auto op =
      arguments.choice(op_option, {"keygen", "sign", "verify", "encapsulate", "decapsulate",
                                   "encrypt", "decrypt", "encrypt-unpadded", "decrypt-unpadded"});
  const auto keys = arguments.choice(keys_option, {"one", "distinct"});
  std::vector<Kind> chosen;
  for (Kind kind : kinds) {
    for (const std::string_view choice : {"one", "distinct"}) {
      kind.keys = choice;
      // Key generation has only distinct keys.
      if ((!op || *op == kind.name) &&
          (kind.op == Op::generate ? choice == "distinct" : !keys || *keys == choice)) {
        chosen.push_back(kind);
      }
    }
  }
  return chosen;
}

// Under `auto`, each device is measured by itself.
std::vector<Engine> open_engines(const Arguments& arguments) {
  const EngineOptions options = engine_options(arguments);
  std::vector<Engine> engines;
  if (options.device != Device::gpu) {
    engines.emplace_back(EngineOptions{Device::cpu, options.threads, options.warn});
  }
  detail::with_gpu_if_any(options, [&] {
    engines.emplace_back(EngineOptions{Device::gpu, options.threads, options.warn});
  });
  return engines;
}

template <class Count, class Rate>
std::string text_row(std::string_view algorithm, const Kind& kind, std::string_view device,
                     Count threads, Count batch, Rate rate, Rate latency,
                     std::string_view resident) {
  std::ostringstream row;
  row << std::fixed << std::left << std::setw(18) << algorithm << std::setw(18) << kind.name
      << std::setw(10) << kind.keys << std::setw(6) << device << std::right << std::setw(8)
      << threads << std::setw(9) << batch << std::setprecision(0) << std::setw(11) << rate
      << std::setprecision(1) << std::setw(12) << latency;
  if (!resident.empty()) {
    row << std::setw(16) << resident;
  }
  return row.str() + "\n";
}

void report(bool json, const Engine& engine, const Kind& kind, const checks::Benchmark& benchmark,
            const checks::Measurement& result) {
  const auto& resident = result.resident_ops_per_s;
  formats::JsonLine line;
  line.string("algorithm", benchmark.algorithm->name).string("op", kind.name);
  line.string("device", engine.devices_used()).integer("threads", engine.threads());
  line.string("keys", kind.keys).integer("batch", benchmark.batch);
  line.number("ops_per_s", result.ops_per_s).number("latency_us", result.latency_us);
  if (resident) {
    line.number("resident_ops_per_s", *resident);
  }
  print(json ? line.line()
             : text_row<std::size_t>(benchmark.algorithm->name, kind, engine.devices_used(),
                                     engine.threads(), benchmark.batch, result.ops_per_s,
                                     result.latency_us,
                                     resident ? std::to_string(std::llround(*resident)) : ""));
  flush_output();
}

Outcome run(const Arguments& arguments) {
  const Algorithm* only = chosen_algorithm(arguments);
  const std::vector<Kind> wanted = chosen_kinds(arguments);
  const double seconds = chosen_seconds(arguments, seconds_option, "0.5");
  const auto batch = arguments.integer(batch_option, 1, 1 << 24);
  const bool json = arguments.has(option::json);
  if (only != nullptr &&
      std::ranges::none_of(wanted, [&](const Kind& kind) { return kind.fits(*only); })) {
    throw arguments.usage_error(std::string(only->name) + " cannot " + std::string(wanted[0].name));
  }
  std::vector<Engine> engines = open_engines(arguments);
  if (!json) {
    print(text_row<std::string_view, std::string_view>(
        "algorithm", {"op", Op::generate, false, "keys"}, "device", "threads", "batch", "ops/s",
        "latency us", engines.back().devices_used() == "gpu" ? "resident ops/s" : ""));
  }
  for (const Algorithm* algorithm : algorithms()) {
    if (only != nullptr && algorithm != only) {
      continue;
    }
    for (const Kind& kind : wanted) {
      if (!kind.fits(*algorithm)) {
        continue;
      }
      for (Engine& engine : engines) {
        checks::Benchmark benchmark{algorithm, kind.op, kind.keys == "distinct",
                                    0,         seconds, kind.unpadded};
        benchmark.batch = batch.value_or(checks::suitable_batch(engine, benchmark));
        report(json, engine, kind, benchmark, checks::measure(engine, benchmark));
      }
    }
  }
  return Outcome::ok;
}

}  // namespace

Command bench_command() {
  return {"bench",
          "Measure whole operations, from host memory to host memory",
          "",
          {option::algorithm, op_option, keys_option, seconds_option, batch_option, option::device,
           option::threads, option::json},
          run};
}

}  // namespace latcrypt::cli
