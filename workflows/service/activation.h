// The socket that systemd passes to a service that it starts, as sd_listen_fds(3) describes it.
#pragma once

#include <optional>

#include "latcrypt/verdict.h"

namespace latcrypt {

namespace cause {
inline constexpr Cause not_one_socket{"not-one-socket"};
}  // namespace cause

namespace workflows {
// Its descriptor, if this process was given any. Throws Failure unless that was just one.
std::optional<int> socket_from_systemd();
}  // namespace workflows

}  // namespace latcrypt
