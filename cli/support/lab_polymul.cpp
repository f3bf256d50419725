#include "cli/support/lab_polymul.h"

#include "cli/support/console.h"
#include "cli/support/table.h"
#include "formats/encoding/json.h"
#include "formats/encoding/text.h"

namespace latcrypt::cli {
namespace {

// As --ring spells it.
std::string_view kind_of(const polymul::Ring& ring) {
  return ring.linear != 0 ? "ntru-prime" : (ring.constant > 0 ? "cyclic" : "negacyclic");
}

Table timing_table() { return {{-14, -7, -22, 7, 14, 12, 13}}; }

void print_timing(bool json, const polymul::Benchmark& benchmark, std::string_view hardware,
                  const polymul::Timing& timing) {
  const auto& resident = timing.resident_products_per_s;
  const std::string_view device = resident ? "gpu" : "cpu";
  const double microseconds = 1e6 / timing.products_per_s;
  std::string operand(operand_names.at(static_cast<std::size_t>(benchmark.kind)));
  std::string method(info(timing.method).name);
  formats::JsonLine line;
  line.string("ring", kind_of(benchmark.ring)).integer("n", benchmark.ring.at(1));
  line.integer("modulus", benchmark.ring.q).string("operand", operand);
  if (benchmark.kind >= polymul::OperandKind::ternary) {
    line.integer("weight", static_cast<std::uint64_t>(benchmark.weight));
    operand.append(" ").append(std::to_string(benchmark.weight));
  }
  line.string("method", method);
  if (timing.method == polymul::Method::automatic) {
    line.string("chosen", info(timing.chosen).name);
    method.append(" (").append(info(timing.chosen).name).append(")");
  } else if (timing.method == polymul::Method::sliding_window) {
    line.integer("window", static_cast<std::uint64_t>(benchmark.window));
  }
  line.string("device", device).string("hardware", hardware).integer("batch", timing.batch);
  line.number("ops_per_s", timing.products_per_s).number("us_per_op", microseconds);
  if (resident) {
    line.number("resident_ops_per_s", *resident);
  }
  print(json ? line.line()
             : timing_table().row({operand, device, method, std::to_string(timing.batch),
                                   decimal(microseconds, 3), decimal(timing.products_per_s),
                                   resident ? decimal(*resident) : ""}));
  flush_output();
}

}  // namespace

std::optional<polymul::Method> chosen_method(const Arguments& arguments, const Option& option) {
  const auto name = arguments.value(option);
  const auto methods = polymul::methods();
  const auto found = std::ranges::find(methods, name.value_or(""), &polymul::MethodInfo::name);
  if (name && found == methods.end()) {
    throw complaint("", "unknown method " + formats::quote(*name),
                    "'latcrypt polymul --list' lists the names");
  }
  return name ? std::optional(found->method) : std::nullopt;
}

void print_methods(bool json, const std::optional<polymul::NamedRing>& named) {
  const Table table{{-16, -9, -9, -21, 0}};
  print(json ? "" : table.row({"method", "devices", "a", "rings", "how"}));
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
    print(json ? line.line()
               : table.row({method.name, devices, operand, method.rings, method.summary}));
  }
}

void print_comparison(bool json, const polymul::Comparison& comparison) {
  print(json ? ""
             : timing_table().row({"a", "device", "method", "batch", "us each", "products/s",
                                   comparison.has_gpu() ? "resident/s" : ""}));
  comparison.run(std::bind_front(print_timing, json));
}

void print_cycles(bool json, const polymul::NamedRing& named, const polymul::XnetDesign& design,
                  const polymul::Cycles& cycles) {
  const Table table{{-24, 0}};
  formats::JsonLine line;
  std::string text;
  const auto word = [&](std::string_view name, std::string_view value) {
    line.string(name, value);
    text += table.row({name, value});
  };
  const auto number = [&](std::string_view name, std::integral auto value) {
    line.integer(name, static_cast<std::uint64_t>(value));
    text += table.row({name, std::to_string(value)});
  };
  const auto& [algorithm, ring, products] = named;
  if (!algorithm.empty()) {
    word("algorithm", algorithm);
  }
  word("ring", kind_of(ring));
  number("n", ring.n);
  number("modulus", ring.q);
  number("alpha", design.alpha);
  number("beta", design.beta);
  number("gamma", design.gamma);
  word("reduce", design.reduces_each_cycle ? "each-cycle" : "read-out");
  if (design.unified != polymul::Unified::no) {
    word("unified",
         design.unified == polymul::Unified::with_saber ? "with-saber" : "without-saber");
    number("units", unit_count(ring, design));
  }
  number("accumulator_bits", accumulator_bits(ring, design));
  number("load", cycles.load);
  number("compute", cycles.compute);
  number("read", cycles.read);
  number("total", cycles.total());
  if (products) {
    for (const auto& [operation, count] : {std::pair{"encapsulation", products->encapsulation},
                                           {"decapsulation", products->decapsulation}}) {
      number(std::string(operation) + "_products", count);
      number(operation, static_cast<std::uint64_t>(count) * cycles.total());
    }
  }
  print(json ? line.line() : text);
}

}  // namespace latcrypt::cli
