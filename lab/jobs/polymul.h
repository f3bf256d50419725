// What `polymul` does: multiplies the lines of a file, compares methods, and runs the x-net model.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/polymul/cycles.h"
#include "lab/polymul/measure.h"
#include "latcrypt/runner.h"

namespace latcrypt::polymul {

// Gets whole lines of JSON, in the order of the input.
using OnProducts = std::function<void(std::string_view)>;

struct MultiplySettings {
  std::string path;
  Ring ring;
  Method method;
  int window;
};

// The first bad line ends it with a Failure, after the products of all lines before. Lines cost a
// core more than a good method's products, so a GPU works only if the runner or the method asks for
// one. Throws DeviceError if it then has none.
void multiply_lines(Runner& runner, const MultiplySettings& settings,
                    const OnProducts& on_products);

// The same through the model, with the cycles of each product.
void simulate_lines(Runner& runner, const std::string& path, const Ring& ring,
                    const XnetDesign& design, const OnProducts& on_products);
// For one seeded product. Throws Error unless the model gets it right.
Cycles simulate_sample(const Ring& ring, const XnetDesign& design);

struct ComparisonSettings {
  Ring ring;
  std::optional<Method> method;        // or each that fits
  std::optional<OperandKind> operand;  // or each
  std::optional<int> weight;           // or the usual one for the operand
  std::optional<std::uint32_t> batch;
  int window;
  double seconds;
  EngineOptions engine;
};

class Comparison {
 public:
  using OnTiming = std::function<void(const Benchmark&, std::string_view hardware, const Timing&)>;

  // Throws Error if the method does not fit the ring or the devices.
  explicit Comparison(ComparisonSettings settings);

  [[nodiscard]] bool has_gpu() const { return gpu_ != nullptr; }
  // Whether the method takes none of the operands.
  [[nodiscard]] bool is_empty() const;
  void run(const OnTiming& on_timing) const;

 private:
  [[nodiscard]] std::vector<Method> candidates(const Benchmark& benchmark, bool on_gpu) const;

  ComparisonSettings settings_;
  std::vector<Benchmark> benchmarks_;
  std::unique_ptr<Gpu> gpu_;
};

}  // namespace latcrypt::polymul
