#include "cli/support/jobs.h"

#include <malloc.h>

namespace latcrypt::cli {
namespace {

// Left alone, glibc comes to keep freed buffers of up to 32 MiB in each thread's heap, and a stream
// of the longest lines then takes 880 MiB.
void return_large_buffers() {
#ifdef __GLIBC__
  constexpr int large = 8 << 20;
  mallopt(M_MMAP_THRESHOLD, large);
  mallopt(M_TRIM_THRESHOLD, 2 * large);
#endif
}

}  // namespace

JobRun::JobRun(const Arguments& arguments)
    : settings{.key_folder = arguments.value(option::keys),
               .passphrase_file = arguments.value(option::passphrase_file),
               .allow_research = arguments.has(option::allow_research),
               .allow_digests = arguments.has(option::allow_digests),
               .words_for = words_for},
      engine([&] {
        arguments.refuse_without({option::passphrase_file}, option::keys);
        return_large_buffers();
        prefer_quick_gpu_start();
        return arguments.has(option::via) ? EngineOptions{Device::cpu, 1}
                                          : engine_options(arguments);
      }()),
      report(arguments, "job"),
      runner({.threads = chosen_threads(arguments),
              .observer = &report,
              .engine = &engine,
              .via = arguments.nonempty(option::via).value_or("")}) {
  report.hide_progress();
}

}  // namespace latcrypt::cli
