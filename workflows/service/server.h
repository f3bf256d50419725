// Answers the requests of many clients on a Unix socket, as latcrypt-serve(1) describes it.
#pragma once

#include <sys/types.h>

#include "workflows/jobs/answering.h"

namespace latcrypt {

namespace cause {
inline constexpr Cause socket_in_use{"socket-in-use"};
inline constexpr Cause not_a_socket{"not-a-socket"};  // `found`: its type
inline constexpr Cause not_a_listening_socket{"not-a-listening-socket"};
// For clients.
inline constexpr Cause client_not_permitted{"client-not-permitted"};
inline constexpr Cause too_many_clients{"too-many-clients"};
inline constexpr Cause use_not_logged{"use-not-logged"};
inline constexpr Cause batch_failed{"batch-failed"};  // `detail`: what was thrown
}  // namespace cause

namespace workflows {

struct ServiceSettings {
  JobSettings jobs{};
  std::string socket{};
  std::optional<int> inherited{};  // a socket that listens already, in place of that path
  std::optional<gid_t> group{};    // whose members may connect, beside this user and root
  std::optional<std::string> log{};
  std::size_t most_clients = 512;
  int stop = -1;  // once this descriptor is readable, it answers what it has accepted, and returns
  std::function<void()> on_ready{};
};

// Give the runner an engine with threads of its own. A failure of that engine's GPU ends the
// service in the same way as `stop`, and is then thrown.
void serve(Runner& runner, const ServiceSettings& settings);

}  // namespace workflows
}  // namespace latcrypt
