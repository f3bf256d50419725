// Products of the lines of a file, in their order. The first bad line ends the run.
#include <exception>

#include "cli/polymul/input.h"
#include "cli/polymul/modes.h"
#include "cli/support/console.h"
#include "lab/polymul/choice.h"
#include "lab/polymul/devices.h"
#include "lab/polymul/polymul_line.h"
#include "lab/polymul/sample.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::cli {
namespace {

using polymul::Method;

// The lines cost a core more than a good method's products, so a GPU works only if it is asked to.
bool wants_gpu(const Arguments& arguments, Method method) {
  const Device device = chosen_device(arguments);
  return device == Device::gpu || (device != Device::cpu && !info(method).runs_on_cpu());
}

struct Work {
  Work(const Arguments& arguments, Method method, bool on_gpu)
      : ring(chosen_ring(arguments).ring),
        gpu(on_gpu ? open_for(method) : nullptr),
        planner(gpu ? polymul::Planner(ring, method, polymul::cuda_kernels(*gpu),
                                       chosen_window(arguments))
                    : polymul::Planner(ring, method, best_cpu_target(), chosen_window(arguments))),
        input(arguments) {}

  static std::unique_ptr<Gpu> open_for(Method method) {
    try {
      return open_gpu();
    } catch (const DeviceError& error) {
      if (info(method).runs_on_cpu()) {
        throw;
      }
      throw Failure("", std::string(info(method).name) + " runs on a GPU only: " + error.what(),
                    "xnet is the same multiplier on the CPU, for a small a");
    }
  }

  polymul::Ring ring;
  std::unique_ptr<Gpu> gpu;
  polymul::Planner planner;
  OperandLines input;
};

class Block : public Chunk {
 public:
  explicit Block(Work& work) : work_(work) {
    if (work.gpu) {
      lane_.emplace(polymul::cuda_kernels(*work.gpu));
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
    print(output_);
    if (failure_) {
      flush_output();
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
    const polymul::Ring& ring = work_.ring;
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
    const polymul::Batch batch = columns_.batch(work_.ring);
    if (batch.count == 0) {
      return;
    }
    const polymul::Plan& plan = work_.planner.plan_for(batch);
    if (lane_) {
      lane_->multiply(plan, batch);
    } else {
      multiply_on_cpu(plan, batch);
    }
    for (std::uint32_t item = 0; item < batch.count; ++item) {
      polymul::open_product({batch.c + work_.ring.at(item), work_.ring.at(1)}, output_);
      output_ += "}\n";
    }
    for (auto* column : {&columns_.a, &columns_.a2, &columns_.a3, &columns_.b}) {
      column->clear();
    }
  }

  Work& work_;
  std::string text_;
  std::vector<Line> lines_;
  polymul::PolymulLine parsed_;
  polymul::Columns columns_;
  std::optional<polymul::GpuLane> lane_;
  std::string output_;
  std::exception_ptr failure_;
};

}  // namespace

void multiply_lines(const Arguments& arguments) {
  constexpr unsigned most_gpu_threads = 8;  // each block has a stream and its memory
  const Method method = chosen_method(arguments).value_or(Method::automatic);
  const unsigned threads = chosen_threads(arguments);
  Work work(arguments, method, wants_gpu(arguments, method));
  run_pipeline(work.gpu ? std::min(threads, most_gpu_threads) : threads,
               [&] { return std::make_unique<Block>(work); });
}

}  // namespace latcrypt::cli
