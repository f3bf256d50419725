#include "core/batch/host.h"

#include <algorithm>
#include <utility>

#include "core/primitives/float_environment.h"
#include "core/schemes/host_exec.h"
#include "core/simd/families.h"
#include "latcrypt/secret.h"

namespace latcrypt {
namespace {

// Deeper than any stage's frames, as a test checks. A thread's first call also locks them.
[[gnu::noinline]] void wipe_stack() {
  std::uint8_t frames[wiped_stack];
  wipe(frames, sizeof frames);
  if (thread_local bool locked = false; !std::exchange(locked, true)) {
    lock_pages(frames, sizeof frames);
  }
}

}  // namespace

std::size_t scratch_size(const Scheme& scheme, const Task& task, std::uint32_t width) {
  const std::uint32_t encoded_keys = task.prepared_keys == nullptr ? task.key_count : 0;
  return scheme.scratch_size(task.op, task.count, encoded_keys, width) + Arena::slack;
}

std::uint32_t items_within(const Scheme& scheme, Op op, bool expands_keys, std::size_t budget,
                           std::uint32_t least, std::uint32_t most) {
  std::uint32_t items = most;
  while (items > least && scheme.scratch_size(op, items, expands_keys ? items : 0, 1) > budget) {
    items /= 2;
  }
  return items;
}

void run_on_host(const Scheme& scheme, CpuTarget target, const Task& task) {
  if (scheme.hybrid != nullptr) {
    scheme.hybrid(scheme.set, task,
                  [&](const Scheme& half, const Task& part) { run_on_host(half, target, part); });
    return;
  }
  const DefaultFloatEnvironment rounding;
  thread_local SecretBytes memory;
  const std::size_t size = scratch_size(scheme, task, HostExec::width());
  if (memory.size() < size) {
    memory = SecretBytes(size);
  }
  Arena arena({memory.data(), size});
  simd::runner_for(scheme, target)(arena, scheme.set, task);
  if (task.has_secrets()) {
    wipe(arena.used().data(), arena.used().size());
    wipe_stack();
  }
}

}  // namespace latcrypt
