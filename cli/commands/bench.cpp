// latcrypt bench
#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/options.h"
#include "lab/jobs/bench_table.h"
#include "lab/jobs/polymul_names.h"

namespace latcrypt::cli::bench_command {
namespace {

constexpr Option op{"", "--op", "OP",
                    "keygen, sign, verify, encapsulate, encrypt and so on; default: all"};
constexpr Option keys{"", "--keys", "one|distinct", "default: both"};
constexpr Option seconds{"", "--seconds", "S", "to spend on each rate; default: 0.5"};
constexpr Option batch{"", "--batch", "N", "items in a batch; default: enough for the device"};
constexpr Option method{"", "--method", "M",
                        "of 'polymul --list', for GLP or NTRUEncrypt's encryption"};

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
      .seconds = chosen_seconds(arguments, seconds, 0.5),
      .method = polymul::method_named(arguments.value(method))};
  const auto plan = lab::plan_benchmarks(settings);
  if (plan.empty()) {
    throw arguments.usage_error(
        std::string(settings.algorithm->name) + " cannot " + settings.operation.value_or("work") +
        (settings.method
             ? " by --method, which is for GLP's sign and verify, and NTRUEncrypt's encrypt"
             : ""));
  }
  std::vector<Engine> engines = lab::open_each_device(engine_options(arguments), settings);
  print_chosen(arguments, lab::measurement_heading(engines));
  lab::run_benchmarks(engines, plan,
                      [&](const auto& named, const Engine& engine, const auto& result) {
                        print_chosen(arguments, measurement_row(settings, named, engine, result));
                        flush_output();
                      });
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
