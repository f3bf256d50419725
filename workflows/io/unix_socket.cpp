#include "workflows/io/unix_socket.h"

#include <sys/socket.h>
#include <sys/un.h>

#include <cerrno>

namespace latcrypt::workflows {
namespace {

template <class Call>
int at_own_path(const File& socket, Call call) {
  sockaddr_un address{AF_UNIX, {}};
  if (socket.name().empty() || socket.name().size() >= sizeof address.sun_path) {
    return socket.name().empty() ? ENOENT : ENAMETOOLONG;
  }
  socket.name().copy(address.sun_path, sizeof address.sun_path);
  return call(socket.descriptor(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0
             ? 0
             : errno;
}

}  // namespace

File unix_socket(const std::string& path, int flags) {
  return {socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0), path, "make a socket"};
}

int connect_socket(const File& socket) { return at_own_path(socket, connect); }

int bind_socket(const File& socket) { return at_own_path(socket, bind); }

}  // namespace latcrypt::workflows
