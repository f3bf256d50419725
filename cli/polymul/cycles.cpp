// latcrypt polymul --cycles
#include "lab/polymul/cycles.h"

#include <iomanip>
#include <sstream>

#include "cli/polymul/input.h"
#include "cli/polymul/modes.h"
#include "cli/support/console.h"
#include "formats/encoding/json.h"
#include "lab/polymul/devices.h"
#include "lab/polymul/polymul_line.h"
#include "lab/polymul/sample.h"

namespace latcrypt::cli {
namespace {

using polymul::Cycles;
using polymul::XnetDesign;

XnetDesign chosen_design(const Arguments& arguments) {
  const auto width = [&](const Option& port) {
    return static_cast<int>(arguments.integer(port, 1, polymul::largest_n).value_or(1));
  };
  return {width(option::alpha), width(option::beta), width(option::gamma),
          arguments.choice(option::reduce, {"each-cycle", "read-out"}) == "each-cycle"};
}

void simulate_lines(const Arguments& arguments, const polymul::Ring& ring,
                    const XnetDesign& design) {
  OperandLines input(arguments);
  polymul::PolymulLine parsed;
  std::vector<std::int32_t> c(ring.at(1));
  while (const auto line = input.next()) {
    Cycles cycles;
    input.at_line(input.number(), [&] {
      parsed.parse(*line, c.size(), ring.q);
      if (parsed.in_product_form) {
        throw Error("the model takes a, found a1, a2 and a3");
      }
      cycles = simulate_xnet(ring, design, parsed.a, parsed.b, c);
    });
    std::string text;
    polymul::open_product(c, text);
    print(text + ",\"cycles\":" + std::to_string(cycles.total()) + "}\n");
  }
}

Cycles simulate_checked(const polymul::Ring& ring, const XnetDesign& design) {
  polymul::Columns sample = draw_sample(ring, polymul::OperandKind::small, 0, 1, 1);
  multiply_on_cpu({ring, polymul::Method::karatsuba}, sample.batch(ring));
  std::vector<std::int32_t> c(ring.at(1));
  const Cycles cycles = simulate_xnet(ring, design, sample.a, sample.b, c);
  if (c != sample.c) {
    throw Error("the model's product is wrong, so it reports no cycles");
  }
  return cycles;
}

// Each figure, as a row of text and as a member.
class Figures {
 public:
  void add(std::string_view name, std::string_view value) {
    json_.string(name, value);
    text_ << std::left << std::setw(24) << name << value << "\n";
  }

  void add(std::string_view name, std::integral auto value) {
    json_.integer(name, static_cast<std::uint64_t>(value));
    text_ << std::left << std::setw(24) << name << value << "\n";
  }

  [[nodiscard]] std::string as(bool json) const { return json ? json_.line() : text_.str(); }

 private:
  formats::JsonLine json_;
  std::ostringstream text_;
};

}  // namespace

void count_cycles(const Arguments& arguments) {
  const auto [name, ring, products] = chosen_ring(arguments);
  const XnetDesign design = chosen_design(arguments);
  if (arguments.choice(option::device, {"auto", "cpu", "gpu"}) == "gpu") {
    throw arguments.usage_error("the model of --cycles runs on the CPU only");
  }
  if (!arguments.operands().empty()) {
    simulate_lines(arguments, ring, design);
    return;
  }
  const Cycles cycles = simulate_checked(ring, design);
  Figures figures;
  if (!name.empty()) {
    figures.add("algorithm", name);
  }
  figures.add("ring", kind_of(ring));
  figures.add("n", ring.n);
  figures.add("modulus", ring.q);
  figures.add("alpha", design.alpha);
  figures.add("beta", design.beta);
  figures.add("gamma", design.gamma);
  figures.add("reduce", design.reduces_each_cycle ? "each-cycle" : "read-out");
  figures.add("accumulator_bits", accumulator_bits(ring, design));
  figures.add("load", cycles.load);
  figures.add("compute", cycles.compute);
  figures.add("read", cycles.read);
  figures.add("total", cycles.total());
  if (products) {
    const auto add_operation = [&](const std::string& operation, int count) {
      figures.add(operation + "_products", count);
      figures.add(operation, static_cast<std::uint64_t>(count) * cycles.total());
    };
    add_operation("encapsulation", products->encapsulation);
    add_operation("decapsulation", products->decapsulation);
  }
  print(figures.as(arguments.has(option::json)));
}

}  // namespace latcrypt::cli
