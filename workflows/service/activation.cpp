#include "workflows/service/activation.h"

#include <unistd.h>

#include <cstdlib>

#include "formats/encoding/decimal.h"

namespace latcrypt::workflows {

std::optional<int> socket_from_systemd() {
  const auto number = [](const char* name) {
    const char* value = std::getenv(name);
    return formats::parse_integer(value != nullptr ? value : "").value_or(0);
  };
  if (number("LISTEN_PID") != static_cast<std::uint64_t>(getpid())) {
    return std::nullopt;
  }
  if (number("LISTEN_FDS") != 1) {
    throw Failure({cause::not_one_socket, "LISTEN_FDS"});
  }
  return 3;  // SD_LISTEN_FDS_START
}

}  // namespace latcrypt::workflows
