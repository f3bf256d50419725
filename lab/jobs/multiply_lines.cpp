// Products of the lines of a file, in their order. The first bad line ends the run.
#include <exception>

#include "lab/jobs/operand_lines.h"
#include "lab/jobs/polymul.h"
#include "lab/polymul/choice.h"
#include "lab/polymul/devices.h"
#include "lab/polymul/polymul_line.h"
#include "lab/polymul/sample.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::polymul {
namespace {

struct Multiplication {
  Multiplication(Runner& runner, const MultiplySettings& settings, const OnProducts& listener)
      : ring(settings.ring),
        gpu(wants_gpu(runner.device(), settings.method) ? open_gpu() : nullptr),
        planner(gpu ? Planner(ring, settings.method, cuda_kernels(*gpu), settings.window)
                    : Planner(ring, settings.method, best_cpu_target(), settings.window)),
        input(runner, settings.path),
        on_products(listener) {}

  static bool wants_gpu(Device device, Method method) {
    return device == Device::gpu || (device != Device::cpu && !info(method).runs_on_cpu());
  }

  Ring ring;
  std::unique_ptr<Gpu> gpu;
  Planner planner;
  OperandLines input;
  const OnProducts& on_products;
};

class OperandChunk : public workflows::Chunk {
 public:
  explicit OperandChunk(Multiplication& work) : work_(work) {
    if (work.gpu) {
      lane_.emplace(cuda_kernels(*work.gpu));
    }
  }

  bool fill() override {
    const std::size_t enough = lane_ ? 8 << 20 : 256 << 10;
    text_.clear();
    lines_.clear();
    bool more = false;
    until_failure([&] {
      while (const auto line = work_.input.next()) {
        lines_.push_back({work_.input.number(), text_.size(), line->size()});
        text_ += *line;
        if (text_.size() >= enough) {
          more = true;
          break;
        }
      }
    });
    return more;
  }

  void work() override {
    output_.clear();
    until_failure([&] {
      for (const Line& line : lines_) {
        work_.input.at_line(line.number, [&] { parse(line); });
        if (parsed_.in_product_form == columns_.a2.empty()) {
          multiply();
        }
        add();
      }
    });
    multiply();
  }

  void drain() override {
    work_.on_products(output_);
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  struct Line {
    std::uint64_t number;
    std::size_t start;
    std::size_t size;
  };

  // A failure waits until the products of all lines before it are written.
  template <class Step>
  void until_failure(const Step& step) {
    try {
      step();
    } catch (const Failure&) {
      failure_ = std::current_exception();
    }
  }

  void parse(const Line& line) {
    const Ring& ring = work_.ring;
    parsed_.parse(std::string_view(text_).substr(line.start, line.size), ring.at(1), ring.q);
    const Method method = work_.planner.limiting(parsed_.in_product_form);
    check_operand(method, ring, parsed_.a, parsed_.in_product_form ? "a1" : "a");
    if (parsed_.in_product_form) {
      check_operand(method, ring, parsed_.a2, "a2");
      check_operand(method, ring, parsed_.a3, "a3");
    }
  }

  void add() {
    const auto append = [](auto& column, const auto& row) {
      column.insert(column.end(), row.begin(), row.end());
    };
    append(columns_.a, parsed_.a);
    append(columns_.b, parsed_.b);
    if (parsed_.in_product_form) {
      append(columns_.a2, parsed_.a2);
      append(columns_.a3, parsed_.a3);
    }
  }

  // The lines so far, which are all of one form.
  void multiply() {
    const Batch batch = columns_.batch(work_.ring);
    if (batch.count == 0) {
      return;
    }
    const Plan& plan = work_.planner.plan_for(batch);
    if (lane_) {
      lane_->multiply(plan, batch);
    } else {
      multiply_on_cpu(plan, batch);
    }
    for (std::uint32_t item = 0; item < batch.count; ++item) {
      open_product({batch.c + work_.ring.at(item), work_.ring.at(1)}, output_);
      output_ += "}\n";
    }
    for (auto* column : {&columns_.a, &columns_.a2, &columns_.a3, &columns_.b}) {
      column->clear();
    }
  }

  Multiplication& work_;
  std::string text_;
  std::vector<Line> lines_;
  PolymulLine parsed_;
  Columns columns_;
  std::optional<GpuLane> lane_;
  std::string output_;
  std::exception_ptr failure_;
};

}  // namespace

void multiply_lines(Runner& runner, const MultiplySettings& settings,
                    const OnProducts& on_products) {
  constexpr unsigned most_gpu_threads = 8;  // each chunk has a stream and its memory
  Multiplication work(runner, settings, on_products);
  workflows::run_pipeline(
      work.gpu ? std::min(runner.threads(), most_gpu_threads) : runner.threads(), runner.observer(),
      [&] { return std::make_unique<OperandChunk>(work); });
}

}  // namespace latcrypt::polymul
