#include "lab/jobs/polymul_tables.h"

#include "formats/encoding/decimal.h"
#include "formats/encoding/json.h"
#include "formats/reports/fact_list.h"
#include "lab/jobs/polymul_names.h"

namespace latcrypt::polymul {
namespace {

formats::TextTable timing_table() { return {{-14, -7, -22, 7, 14, 12, 13}}; }

}  // namespace

formats::TextAndJson table_of_methods(const std::optional<NamedRing>& named) {
  const formats::TextTable table{{-16, -9, -9, -21, 0}};
  formats::TextAndJson lines{table.row({"method", "devices", "a", "rings", "how"})};
  for (const MethodInfo& method : methods()) {
    if (named && misfit(method.method, named->ring)) {
      continue;
    }
    const std::string_view devices = method.runs_on_cpu() ? "cpu gpu" : "gpu";
    const std::string bound = std::to_string(method.largest_a);
    const std::string operand =
        method.largest_a == any_size ? "any" : ("-" + bound).append(" to ").append(bound);
    formats::JsonLine line;
    line.string("method", method.name).string("devices", devices).string("a", operand);
    line.string("rings", method.rings).string("summary", method.summary);
    lines.json += line.line();
    lines.text += table.row({method.name, devices, operand, method.rings, method.summary});
  }
  return lines;
}

formats::TextAndJson timing_heading(const Comparison& comparison) {
  return {timing_table().row({"a", "device", "method", "batch", "us each", "products/s",
                              comparison.has_gpu() ? "resident/s" : ""})};
}

formats::TextAndJson timing_row(const Benchmark& benchmark, std::string_view hardware,
                                const Timing& timing) {
  using formats::decimal;
  const auto& resident = timing.resident_products_per_s;
  const std::string_view device = resident ? "gpu" : "cpu";
  const double microseconds = 1e6 / timing.products_per_s;
  std::string operand(name_of(benchmark.kind));
  std::string method(info(timing.method).name);
  formats::JsonLine line;
  line.string("ring", kind_of(benchmark.ring)).integer("n", benchmark.ring.at(1));
  line.integer("modulus", benchmark.ring.q).string("operand", operand);
  if (benchmark.kind >= OperandKind::ternary) {
    line.integer("weight", static_cast<std::uint64_t>(benchmark.weight));
    operand.append(" ").append(std::to_string(benchmark.weight));
  }
  line.string("method", method);
  if (timing.method == Method::automatic) {
    line.string("chosen", info(timing.chosen).name);
    method.append(" (").append(info(timing.chosen).name).append(")");
  } else if (timing.method == Method::sliding_window) {
    line.integer("window", static_cast<std::uint64_t>(benchmark.window));
  }
  line.string("device", device).string("hardware", hardware).integer("batch", timing.batch);
  line.number("ops_per_s", timing.products_per_s).number("us_per_op", microseconds);
  if (resident) {
    line.number("resident_ops_per_s", *resident);
  }
  return {timing_table().row({operand, device, method, std::to_string(timing.batch),
                              decimal(microseconds, 3), decimal(timing.products_per_s),
                              resident ? decimal(*resident) : ""}),
          line.line()};
}

formats::TextAndJson table_of_cycles(const NamedRing& named, const XnetDesign& design,
                                     const Cycles& cycles) {
  const auto& [algorithm, ring, products] = named;
  formats::FactList facts;
  facts.add("algorithm", algorithm).add("ring", kind_of(ring));
  facts.add("n", ring.n).add("modulus", ring.q);
  facts.add("alpha", design.alpha).add("beta", design.beta).add("gamma", design.gamma);
  facts.add("reduce", design.reduces_each_cycle ? "each-cycle" : "read-out");
  if (design.unified != Unified::no) {
    facts.add("unified", design.unified == Unified::with_saber ? "with-saber" : "without-saber");
    facts.add("units", unit_count(ring, design));
  }
  facts.add("accumulator_bits", accumulator_bits(ring, design));
  facts.add("load", cycles.load).add("compute", cycles.compute).add("read", cycles.read);
  facts.add("total", cycles.total());
  if (products) {
    for (const auto& [operation, count] : {std::pair{"encapsulation", products->encapsulation},
                                           {"decapsulation", products->decapsulation}}) {
      facts.add(std::string(operation) + "_products", count);
      facts.add(operation, static_cast<std::uint64_t>(count) * cycles.total());
    }
  }
  const formats::TextTable table{{-24, 0}};
  std::string text;
  for (const auto& [name, value] : facts.rows()) {
    text += table.row({name, value});
  }
  return {text, facts.json_line()};
}

}  // namespace latcrypt::polymul
