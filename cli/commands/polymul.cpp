// latcrypt polymul
#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/run.h"
#include "lab/jobs/polymul_names.h"
#include "lab/jobs/polymul_tables.h"

namespace latcrypt::cli::polymul_command {
namespace {

using polymul::Method;

constexpr Option ring_kind{"", "--ring", "RING", "cyclic, negacyclic or ntru-prime"};
constexpr Option degree{"-n", "--degree", "N", "the number of coefficients, up to 65536"};
constexpr Option modulus{"", "--modulus", "Q", "from 2, and below 2^31"};
constexpr Option ring_of{"", "--ring-of", "ALG", "the ring of a parameter set"};
constexpr Option method{"", "--method", "M", "a name from --list; default: auto"};
constexpr Option window{"", "--window", "W", "of sliding-window, up to 64; default: 4"};
constexpr Option list{"", "--list", "", "list the methods, or those that fit a ring"};
constexpr Option compare{"", "--bench", "", "compare the methods that fit the ring"};
constexpr Option operand{"", "--operand", "KIND", "full, small, ternary or product; default: each"};
constexpr Option weight{"", "--weight", "W", "terms of a ternary operand; default: 64"};
constexpr Option seconds{"", "--seconds", "S", "to spend on each method; default: 0.1"};
constexpr Option batch{"", "--batch", "N", "products in a batch; default: enough for the device"};
constexpr Option cycles{"", "--cycles", "", "run the model of the x-net multiplier"};
constexpr Option alpha{"", "--alpha", "A", "coefficients loaded a cycle; default: 1"};
constexpr Option beta{"", "--beta", "B", "coefficients multiplied a cycle; default: 1"};
constexpr Option gamma{"", "--gamma", "G", "coefficients read a cycle; default: 1"};
constexpr Option reduce{"", "--reduce", "WHEN", "each-cycle or read-out; default: read-out"};
constexpr Option unified{"", "--unified", "",
                         "the design for all the KEMs' rings; --alpha is then 4"};
constexpr Option without_saber{"", "--without-saber", "", "leave Saber out of that design"};

// The name is empty unless --ring-of gave it.
polymul::NamedRing chosen_ring(const Arguments& arguments) {
  if (const Algorithm* algorithm = chosen_algorithm(arguments, ring_of)) {
    return polymul::ring_of(algorithm->name);
  }
  const auto kind = arguments.choice(ring_kind, {"cyclic", "negacyclic", "ntru-prime"});
  const auto n = arguments.integer<int>(degree, kind == "ntru-prime" ? 2 : 1, polymul::largest_n);
  const auto q = arguments.integer<std::uint32_t>(modulus, 2, INT32_MAX);
  if (!kind || !n || !q) {
    throw arguments.usage_error(
        "a ring is required: --ring-of, or all of --ring, -n and --modulus");
  }
  return {"", polymul::ring_of_kind(*kind, *n, *q)};
}

int chosen_window(const Arguments& arguments) {
  const auto width = arguments.integer<int>(window, 1, polymul::largest_window);
  const auto only = polymul::method_named(arguments.value(method));
  if (width && (only ? *only != Method::sliding_window : !arguments.has(compare))) {
    throw arguments.usage_error("--window needs --method sliding-window");
  }
  return width.value_or(polymul::default_window);
}

void run_comparison(const Arguments& arguments) {
  constexpr std::uint64_t most_coefficients = 1 << 26;  // in a batch
  const polymul::Ring ring = chosen_ring(arguments).ring;
  const polymul::Comparison comparison(
      {.ring = ring,
       .method = polymul::method_named(arguments.value(method)),
       .operand = arguments.enumerator<polymul::OperandKind>(
           operand, {"full", "small", "ternary", "product"}),
       .weight = arguments.integer<int>(weight, 0, ring.at(1)),
       .batch = arguments.integer<std::uint32_t>(batch, 1, most_coefficients / ring.at(1)),
       .window = chosen_window(arguments),
       .seconds = chosen_seconds(arguments, seconds, 0.1),
       .engine = engine_options(arguments)});
  if (comparison.is_empty()) {
    throw arguments.usage_error(arguments.required(method) + " does not take this --operand");
  }
  print_chosen(arguments, timing_heading(comparison));
  comparison.run([&](const auto& benchmark, std::string_view hardware, const auto& timing) {
    print_chosen(arguments, timing_row(benchmark, hardware, timing));
    flush_output();
  });
}

void run_model(const Arguments& arguments) {
  const polymul::NamedRing named = chosen_ring(arguments);
  const auto width = [&](const Option& port, int usual = 1) {
    return arguments.integer<int>(port, 1, polymul::largest_n).value_or(usual);
  };
  const polymul::XnetDesign design{
      width(alpha, arguments.has(unified) ? 4 : 1), width(beta), width(gamma),
      arguments.choice(reduce, {"each-cycle", "read-out"}) == "each-cycle",
      arguments.has(without_saber) ? polymul::Unified::without_saber
      : arguments.has(unified)     ? polymul::Unified::with_saber
                                   : polymul::Unified::no};
  if (arguments.choice(option::device, {"auto", "cpu", "gpu"}) == "gpu") {
    throw arguments.usage_error("the model of --cycles runs on the CPU only");
  }
  if (arguments.operands().empty()) {
    print_chosen(arguments, table_of_cycles(named, design, simulate_sample(named.ring, design)));
  } else {
    Runner runner;
    simulate_lines(runner, arguments.operands()[0], named.ring, design, print);
  }
}

void run_products(const Arguments& arguments) {
  const polymul::MultiplySettings settings{
      .path = arguments.operands().empty() ? "-" : arguments.operands()[0],
      .ring = chosen_ring(arguments).ring,
      .method = polymul::method_named(arguments.value(method)).value_or(Method::automatic),
      .window = chosen_window(arguments)};
  Run run(arguments, Form::batch);
  try {
    multiply_lines(run.runner, settings, print);
  } catch (const DeviceError& error) {
    if (info(settings.method).runs_on_cpu()) {
      throw;
    }
    throw complaint("", arguments.required(method) + " runs on a GPU only: " + error.what(),
                    "xnet is the same multiplier on the CPU, for a small a");
  }
}

Outcome run(const Arguments& arguments) {
  arguments.refuse_together({compare, cycles, method, window}, {list});
  arguments.refuse_together({compare, method, window}, {cycles});
  arguments.refuse_together({ring_kind, degree, modulus}, {ring_of});
  arguments.refuse_without({operand, weight, seconds, batch}, compare);
  arguments.refuse_without({alpha, beta, gamma, reduce, unified}, cycles);
  arguments.refuse_without({without_saber}, unified);
  arguments.limit_files(arguments.has(list) || arguments.has(compare) ? 0 : 1);
  if (arguments.has(list)) {
    const bool named = arguments.has(ring_of) || arguments.has(ring_kind) ||
                       arguments.has(degree) || arguments.has(modulus);
    print_chosen(arguments,
                 table_of_methods(named ? std::optional(chosen_ring(arguments)) : std::nullopt));
  } else if (arguments.has(compare)) {
    run_comparison(arguments);
  } else if (arguments.has(cycles)) {
    run_model(arguments);
  } else {
    run_products(arguments);
  }
  return Outcome::ok;
}

}  // namespace

Command describe() {
  return {"polymul",
          "Multiply polynomials exactly, and compare the methods",
          "[FILE]",
          {ring_kind,   degree,  modulus, ring_of, method,        window,         list,
           compare,     operand, weight,  seconds, batch,         cycles,         alpha,
           beta,        gamma,   reduce,  unified, without_saber, option::device, option::threads,
           option::json},
          run};
}

}  // namespace latcrypt::cli::polymul_command
