// Products by the model of the x-net multiplier.
#include "lab/jobs/operand_lines.h"
#include "lab/jobs/polymul.h"
#include "lab/polymul/devices.h"
#include "lab/polymul/polymul_line.h"
#include "lab/polymul/sample.h"

namespace latcrypt::polymul {

void simulate_lines(Runner& runner, const std::string& path, const Ring& ring,
                    const XnetDesign& design, const OnProducts& on_products) {
  OperandLines input(runner, path);
  PolymulLine parsed;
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
    open_product(c, text);
    on_products(text + ",\"cycles\":" + std::to_string(cycles.total()) + "}\n");
  }
}

Cycles simulate_sample(const Ring& ring, const XnetDesign& design) {
  Columns sample = draw_sample(
      ring,
      largest_operand(ring, design) == largest_small ? OperandKind::small : OperandKind::ternary,
      ring.n, 1, 1);
  multiply_on_cpu({ring, Method::karatsuba}, sample.batch(ring));
  std::vector<std::int32_t> c(ring.at(1));
  const Cycles cycles = simulate_xnet(ring, design, sample.a, sample.b, c);
  if (c != sample.c) {
    throw Error("the model's product is wrong, so it reports no cycles");
  }
  return cycles;
}

}  // namespace latcrypt::polymul
