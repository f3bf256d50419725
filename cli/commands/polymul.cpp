// latcrypt polymul
#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

#include "cli/commands.h"
#include "cli/polymul/modes.h"
#include "cli/support/console.h"
#include "formats/encoding/json.h"
#include "formats/encoding/text.h"
#include "lab/polymul/plan.h"

namespace latcrypt::cli {
namespace {

using polymul::Method;

bool names_a_ring(const Arguments& arguments) {
  return std::ranges::any_of(
      std::array{option::ring_of, option::ring, option::degree, option::modulus},
      [&](const Option& part) { return arguments.has(part); });
}

void list_methods(const Arguments& arguments) {
  const auto named = names_a_ring(arguments) ? std::optional(chosen_ring(arguments)) : std::nullopt;
  const auto row = [](std::string_view name, std::string_view devices, std::string_view operand,
                      std::string_view rings, std::string_view summary) {
    std::ostringstream text;
    text << std::left << std::setw(16) << name << std::setw(9) << devices << std::setw(9) << operand
         << std::setw(21) << rings << summary << "\n";
    return text.str();
  };
  const bool json = arguments.has(option::json);
  print(json ? "" : row("method", "devices", "a", "rings", "how"));
  for (const polymul::MethodInfo& method : polymul::methods()) {
    if (named && polymul::misfit(method.method, named->ring)) {
      continue;
    }
    const std::string_view devices = method.runs_on_cpu() ? "cpu gpu" : "gpu";
    const std::string bound = std::to_string(method.largest_a);
    const std::string operand =
        method.largest_a == polymul::any_size ? "any" : ("-" + bound).append(" to ").append(bound);
    formats::JsonLine line;
    line.string("method", method.name).string("devices", devices).string("a", operand);
    line.string("rings", method.rings).string("summary", method.summary);
    print(json ? line.line() : row(method.name, devices, operand, method.rings, method.summary));
  }
}

void refuse_misplaced_options(const Arguments& arguments) {
  const auto refuse_with = [&](const Option& mode, std::initializer_list<Option> others) {
    for (const Option& other : others) {
      arguments.refuse_together(other, mode);
    }
  };
  refuse_with(option::list, {option::bench, option::cycles, option::method, option::window});
  refuse_with(option::cycles, {option::bench, option::method, option::window});
  refuse_with(option::ring_of, {option::ring, option::degree, option::modulus});
  for (const Option& each :
       {option::operand, option::weight, option::seconds_each, option::products}) {
    arguments.refuse_without(each, option::bench);
  }
  for (const Option& each : {option::alpha, option::beta, option::gamma, option::reduce}) {
    arguments.refuse_without(each, option::cycles);
  }
  const bool reads = !arguments.has(option::list) && !arguments.has(option::bench);
  if (const std::size_t files = arguments.operands().size(); files > (reads ? 1 : 0)) {
    throw arguments.usage_error(
        formats::found_wanted(formats::counted(files, "file"), reads ? "at most one" : "none"));
  }
}

Outcome run(const Arguments& arguments) {
  refuse_misplaced_options(arguments);
  if (arguments.has(option::list)) {
    list_methods(arguments);
  } else if (arguments.has(option::bench)) {
    compare_methods(arguments);
  } else if (arguments.has(option::cycles)) {
    count_cycles(arguments);
  } else {
    multiply_lines(arguments);
  }
  return Outcome::ok;
}

}  // namespace

polymul::NamedRing chosen_ring(const Arguments& arguments) {
  if (const Algorithm* algorithm = chosen_algorithm(arguments, option::ring_of)) {
    return polymul::ring_of(algorithm->name);
  }
  const auto kind = arguments.choice(option::ring, {"cyclic", "negacyclic", "ntru-prime"});
  const auto degree =
      arguments.integer(option::degree, kind == "ntru-prime" ? 2 : 1, polymul::largest_n);
  const auto q = arguments.integer(option::modulus, 2, INT32_MAX);
  if (!kind || !degree || !q) {
    throw arguments.usage_error(
        "a ring is required: --ring-of, or all of --ring, -n and --modulus");
  }
  const auto n = static_cast<int>(*degree);
  const ring::Quotient quotient = *kind == "cyclic"       ? ring::cyclic(n)
                                  : *kind == "negacyclic" ? ring::negacyclic(n)
                                                          : ring::ntru_prime(n);
  return {"", {quotient, static_cast<std::uint32_t>(*q)}};
}

std::string_view kind_of(const polymul::Ring& ring) {
  return ring.linear != 0 ? "ntru-prime" : (ring.constant > 0 ? "cyclic" : "negacyclic");
}

std::optional<Method> chosen_method(const Arguments& arguments) {
  const auto name = arguments.value(option::method);
  if (!name) {
    return std::nullopt;
  }
  const auto methods = polymul::methods();
  const auto found = std::ranges::find(methods, *name, &polymul::MethodInfo::name);
  if (found == methods.end()) {
    throw Failure("", "unknown method " + formats::quote(*name),
                  "'latcrypt polymul --list' lists the names");
  }
  return found->method;
}

int chosen_window(const Arguments& arguments) {
  const auto window = arguments.integer(option::window, 1, polymul::largest_window);
  const auto method = chosen_method(arguments);
  if (window && (method ? *method != Method::sliding_window : !arguments.has(option::bench))) {
    throw arguments.usage_error("--window needs --method sliding-window");
  }
  return static_cast<int>(window.value_or(polymul::default_window));
}

Command polymul_command() {
  return {"polymul",
          "Multiply polynomials exactly, and compare the methods",
          "[FILE]",
          {option::ring,         option::degree,   option::modulus, option::ring_of, option::method,
           option::window,       option::list,     option::bench,   option::operand, option::weight,
           option::seconds_each, option::products, option::cycles,  option::alpha,   option::beta,
           option::gamma,        option::reduce,   option::device,  option::threads, option::json},
          run};
}

}  // namespace latcrypt::cli
