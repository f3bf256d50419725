#include "core/batch/cores.h"

#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <thread>

namespace latcrypt::detail {
namespace {

// A group may compute for `quota` microseconds in each `period`. Without a limit, the quota is
// "max" in version 2 and -1 in version 1.
unsigned within_group(unsigned most, const std::string& folder, bool version_2) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (version_2) {
    std::ifstream(folder + "/cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0
             ? static_cast<unsigned>(std::min<std::int64_t>(most, (quota - 1) / period + 1))
             : most;
}

}  // namespace

// Each line of /proc/self/cgroup is "number:controllers:path", and version 2 names no controller.
// A container may have its own group mounted in place of the root, and the walk ends there too.
unsigned cores_within_quota(unsigned most, const std::string& root) {
  std::ifstream groups(root + "/proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, path)) {
    const bool version_2 = controllers.empty();
    if (!version_2 && ("," + controllers + ",").find(",cpu,") == std::string::npos) {
      continue;
    }
    const std::string mount = root + (version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    most = within_group(most, mount, version_2);
    for (; path.size() > 1 && path.front() == '/'; path.erase(path.rfind('/'))) {
      most = within_group(most, mount + path, version_2);
    }
  }
  return most;
}

}  // namespace latcrypt::detail

unsigned latcrypt::available_cores() {
  cpu_set_t cores;
  return detail::cores_within_quota(sched_getaffinity(0, sizeof cores, &cores) == 0
                                        ? static_cast<unsigned>(CPU_COUNT(&cores))
                                        : std::max(1U, std::thread::hardware_concurrency()));
}
