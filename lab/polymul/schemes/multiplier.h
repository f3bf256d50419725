// What makes a scheme's products in its place, on one thread or one stream of a GPU.
#pragma once

#include <optional>
#include <vector>

#include "core/batch/gpu.h"
#include "lab/polymul/plan.h"
#include "latcrypt/cpu.h"

namespace latcrypt::polymul {

struct SchemePlans {
  Plan by_small;                // GLP's products by the challenge, or NTRUEncrypt's r h
  std::optional<Plan> dense{};  // GLP's by a, if the method takes a large operand
  std::vector<std::int32_t> fixed_operand{};  // that a
};

// Its pointers are valid where the stages run.
struct Multiplier {
  explicit Multiplier(const SchemePlans& its_plans) : plans(its_plans) {}
  virtual ~Multiplier() = default;

  // Aligned, and good until the next call.
  virtual std::int32_t* columns(std::size_t words) = 0;
  virtual const std::int32_t* fixed_operand() = 0;
  virtual void multiply(const Plan& plan, const Batch& batch) = 0;

  const SchemePlans& plans;
};

// The entry points of run.h. The first is null for the portable target.
using HostSchemeRunner = void (*)(Multiplier& multiplier, Arena& arena, const Scheme& scheme,
                                  const Task& task);
HostSchemeRunner scheme_runner_for(CpuTarget target);
void run_scheme_on_cuda(Stream& stream, Multiplier& multiplier, Arena& arena, const Scheme& scheme,
                        const Task& task);

}  // namespace latcrypt::polymul
