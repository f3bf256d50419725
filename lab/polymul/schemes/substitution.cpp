#include "lab/polymul/schemes/substitution.h"

#include "core/schemes/host_exec.h"
#include "lab/polymul/devices.h"
#include "lab/polymul/named_rings.h"
#include "lab/polymul/schemes/run.h"
#include "latcrypt/secret.h"

namespace latcrypt::polymul {
namespace {

bool has_factors(const Scheme& scheme) {
  return scheme.family == "ntruencrypt" && ntruencrypt::sets[scheme.set].params.r.factors() == 3;
}

// Of the challenge or of r, multiplied out.
std::int32_t small_bound(const Scheme& scheme) {
  return has_factors(scheme) ? ntruencrypt::small : 1;
}

// The scheme keeps only its transform, so this is a times 1.
std::vector<std::int32_t> glp_a(int set) {
  const glp::Params& params = glp::sets[set].params;
  const glp::Constants& constants = glp::constants_of(set);
  SecretBytes memory(glp::Slot::size(params.n));
  Arena none({});
  HostExec x(none);
  const glp::Work work{params, constants.tables.on(x), constants.a.data(), {memory.data(), 0}};
  glp::Slot& slot = work.slot(0);
  slot.y1(params.n)[0] = 1;
  work.multiply_dense(Solo{}, slot);
  return {slot.v(params.n), slot.v(params.n) + params.n};
}

struct Substitution {
  Substitution(const Scheme& chosen, Method method, SubstitutingBackEnd its_back_end)
      : scheme(chosen),
        plans{{ring_of(scheme.algorithm.name).ring, method, small_bound(scheme)}},
        back_end(std::move(its_back_end)) {
    if (scheme.family == "glp" && info(method).largest_a == any_size) {
      plans.dense.emplace(ring_of(scheme.algorithm.name).ring, method);
      plans.fixed_operand = glp_a(scheme.set);
    }
  }

  [[nodiscard]] bool takes(const Scheme& of, const Task& task) const {
    return &of == &scheme && is_substituted(task.op);
  }

  const Scheme& scheme;
  SchemePlans plans;
  SubstitutingBackEnd back_end;
};

std::span<std::uint8_t> at_least(SecretBytes& memory, std::size_t size) {
  if (memory.size() < size) {
    memory = SecretBytes(size);
  }
  return memory;
}

class HostMultiplier : public Multiplier {
 public:
  HostMultiplier(const SchemePlans& its_plans, CpuTarget target)
      : Multiplier(its_plans), target_(target) {}

  void run(const Scheme& scheme, const Task& task) {
    thread_local SecretBytes memory;
    Arena arena(at_least(memory, scratch_size(scheme, task, HostExec::width())));
    (target_ == CpuTarget::portable ? run_scheme_on_thread<HostExec> : scheme_runner_for(target_))(
        *this, arena, scheme, task);
  }

  std::int32_t* columns(std::size_t words) override {
    thread_local SecretBytes memory;
    return reinterpret_cast<std::int32_t*>(at_least(memory, words * sizeof(std::int32_t)).data());
  }
  const std::int32_t* fixed_operand() override { return plans.fixed_operand.data(); }
  void multiply(const Plan& plan, const Batch& batch) override {
    multiply_on_cpu(plan, batch, target_);
  }

 private:
  CpuTarget target_;
};

// The columns stay on the device, in memory of its own.
class SubstitutingStream : public Stream, Multiplier {
 public:
  SubstitutingStream(const Substitution& substitution, Gpu& gpu)
      : Multiplier(substitution.plans),
        substitution_(substitution),
        gpu_(gpu),
        stream_(gpu.open_stream()),
        launch_(substitution.back_end.kernels(gpu).launcher_for(*stream_)) {
    if (const std::size_t size = plans.fixed_operand.size() * sizeof(std::int32_t); size != 0) {
      const auto staged = gpu.allocate_pinned(size);
      std::memcpy(staged.get(), plans.fixed_operand.data(), size);
      stream_->upload(grow(fixed_, size), staged.get(), size);
      stream_->wait();
    }
  }

  void upload(void* to, const void* from, std::size_t bytes) override {
    stream_->upload(to, from, bytes);
  }
  void download(void* to, const void* from, std::size_t bytes) override {
    stream_->download(to, from, bytes);
  }
  void zero(void* data, std::size_t bytes) override { stream_->zero(data, bytes); }
  void wait() override { stream_->wait(); }
  void run(const Scheme& scheme, Arena& arena, const Task& task) override {
    if (substitution_.takes(scheme, task)) {
      substitution_.back_end.run_scheme(*stream_, *this, arena, scheme, task);
    } else {
      stream_->run(scheme, arena, task);
    }
  }

 private:
  struct Buffer {
    std::shared_ptr<std::uint8_t> data;
    std::size_t size = 0;
  };

  std::uint8_t* grow(Buffer& buffer, std::size_t size) {
    if (buffer.size < size) {
      stream_->wait();  // for the stages that use the old one
      buffer = {};
      buffer = {gpu_.allocate(size), size};
    }
    return buffer.data.get();
  }

  std::int32_t* columns(std::size_t words) override {
    return reinterpret_cast<std::int32_t*>(grow(columns_, words * sizeof(std::int32_t)));
  }
  const std::int32_t* fixed_operand() override {
    return reinterpret_cast<std::int32_t*>(fixed_.data.get());
  }
  void multiply(const Plan& plan, const Batch& batch) override {
    // Four rows keep each part aligned.
    const std::uint32_t step = (plan.count_within(gpu_.scratch_budget(), batch.count) + 3) / 4 * 4;
    for (std::uint32_t first = 0; first < batch.count; first += step) {
      Arena arena({grow(scratch_, plan.scratch_size(step)), plan.scratch_size(step)});
      launch_(plan, arena, batch.part(plan.ring, first, step));
    }
  }

  const Substitution& substitution_;
  Gpu& gpu_;
  Buffer fixed_;
  Buffer columns_;
  Buffer scratch_;
  std::unique_ptr<Stream> stream_;
  Launcher launch_;
};

class SubstitutingGpu : public Gpu {
 public:
  explicit SubstitutingGpu(std::shared_ptr<const Substitution> substitution)
      : substitution_(std::move(substitution)), gpu_(substitution_->back_end.tuning.open()) {}

  [[nodiscard]] std::string name() const override { return gpu_->name(); }
  [[nodiscard]] std::uint32_t width() const override { return gpu_->width(); }
  [[nodiscard]] std::size_t scratch_budget() const override { return gpu_->scratch_budget(); }
  std::unique_ptr<Stream> open_stream() override {
    return std::make_unique<SubstitutingStream>(*substitution_, *gpu_);
  }
  std::shared_ptr<std::uint8_t> allocate(std::size_t bytes) override {
    return gpu_->allocate(bytes);
  }
  std::shared_ptr<std::uint8_t> allocate_pinned(std::size_t bytes) override {
    return gpu_->allocate_pinned(bytes);
  }
  [[nodiscard]] bool is_pinned(const void* data, std::size_t bytes) const override {
    return gpu_->is_pinned(data, bytes);
  }

 private:
  std::shared_ptr<const Substitution> substitution_;
  std::unique_ptr<Gpu> gpu_;
};

}  // namespace

std::vector<Method> methods_for(const Scheme& scheme, bool with_gpu) {
  std::vector<Method> fitting;
  for (const MethodInfo& each : methods()) {
    if ((scheme.family == "glp" || scheme.family == "ntruencrypt") &&
        each.method != Method::automatic && (with_gpu || each.runs_on_cpu()) &&
        !misfit(each.method, ring_of(scheme.algorithm.name).ring) &&
        (each.method == Method::product_form ? has_factors(scheme)
                                             : each.largest_a >= small_bound(scheme))) {
      fitting.push_back(each.method);
    }
  }
  return fitting;
}

detail::Tuning substituting(const Scheme& scheme, Method method, bool with_gpu,
                            const SubstitutingBackEnd& back_end) {
  if (const auto fitting = methods_for(scheme, with_gpu);
      std::ranges::count(fitting, method) == 0) {
    std::string names;
    for (const Method other : fitting) {
      names.append(names.empty() ? "" : ", ").append(info(other).name);
    }
    throw Error(
        std::string(info(method).name)
            .append(" does not fit ")
            .append(scheme.algorithm.name)
            .append(with_gpu ? "" : " on the CPU") +
        (names.empty() ? ": only GLP and NTRUEncrypt take a method" : "; these do: " + names));
  }
  const auto substitution = std::make_shared<const Substitution>(scheme, method, back_end);
  detail::Tuning tuning = back_end.tuning;
  tuning.open = [substitution] { return std::make_unique<SubstitutingGpu>(substitution); };
  tuning.on_host = [substitution](const Scheme& of, CpuTarget target, const Task& task) {
    if (substitution->takes(of, task)) {
      HostMultiplier(substitution->plans, target).run(of, task);
    } else {
      run_on_host(of, target, task);
    }
  };
  return tuning;
}

}  // namespace latcrypt::polymul
