#include "workflows/service/listener.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

#include "workflows/io/unix_socket.h"

namespace latcrypt::workflows {
namespace {

// Between another service's bind and its listen, its socket would pass for a dead one.
File lock_folder_of(const std::string& path) {
  File folder(open(folder_of(path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), path,
              "open its folder");
  for (int tries = 0; flock(folder.descriptor(), LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (errno != EWOULDBLOCK || tries == 500) {
      throw system_failure(path, "lock its folder", errno);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return folder;
}

void remove_dead_socket(const std::string& path) {
  const auto info = examine(path, Links::keep);
  if (!info) {
    return;
  }
  if (info->type != FileType::socket) {
    throw Failure({cause::not_a_socket, path, name_of(info->type)});
  }
  const int error = connect_socket(unix_socket(path, SOCK_NONBLOCK));
  if (error == 0 || error == EAGAIN) {
    throw Failure({cause::socket_in_use, path});
  }
  if (error != ECONNREFUSED || unlink(path.c_str()) != 0) {
    throw system_failure(path, "replace the socket", error != ECONNREFUSED ? error : errno);
  }
}

int socket_option(int socket, int name) {
  int value = -1;
  socklen_t size = sizeof value;
  getsockopt(socket, SOL_SOCKET, name, &value, &size);
  return value;
}

bool peer_has_group(int client, gid_t group) {
  socklen_t size = 0;
  gid_t none = 0;
  getsockopt(client, SOL_SOCKET, SO_PEERGROUPS, &none, &size);  // which gives the size
  std::vector<gid_t> groups(size / sizeof(gid_t));
  return getsockopt(client, SOL_SOCKET, SO_PEERGROUPS, groups.data(), &size) == 0 &&
         std::ranges::count(groups, group) != 0;
}

}  // namespace

Listener::Listener(const ServiceSettings& settings) : group_(settings.group) {
  settings.inherited ? inherit(*settings.inherited) : claim(settings.socket);
}

void Listener::inherit(int descriptor) {
  if (socket_option(descriptor, SO_DOMAIN) != AF_UNIX ||
      socket_option(descriptor, SO_TYPE) != SOCK_STREAM ||
      socket_option(descriptor, SO_ACCEPTCONN) != 1) {
    throw Failure({cause::not_a_listening_socket});
  }
  socket_ = File(descriptor, "the inherited socket");
  fcntl(descriptor, F_SETFL, O_NONBLOCK);
}

void Listener::claim(const std::string& path) {
  const File lock = lock_folder_of(path);
  remove_dead_socket(path);
  socket_ = unix_socket(path, SOCK_NONBLOCK);
  // The file that bind makes has the socket's own mode, less the umask.
  if (const int error = fchmod(descriptor(), 0600) != 0 ? errno : bind_socket(socket_);
      error != 0) {
    throw system_failure(path, "make the socket", error);
  }
  const auto made = examine(path, Links::keep);
  named_ = made ? std::optional(made->id) : std::nullopt;
  const bool shared = !group_ || (lchown(path.c_str(), static_cast<uid_t>(-1), *group_) == 0 &&
                                  fchmodat(AT_FDCWD, path.c_str(), 0660, AT_SYMLINK_NOFOLLOW) == 0);
  if (!shared || listen(descriptor(), SOMAXCONN) != 0) {
    const int error = errno;
    withdraw();
    throw system_failure(path, shared ? "listen" : "give the socket to the group", error);
  }
}

void Listener::withdraw() {
  if (const auto now = named_ ? examine(socket_.name(), Links::keep) : std::nullopt;
      now && now->id == named_) {
    unlink(socket_.name().c_str());
  }
  named_.reset();
}

std::optional<ucred> Listener::permitted(int client) const {
  ucred peer{};
  socklen_t size = sizeof peer;
  const bool may = getsockopt(client, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
                   (peer.uid == geteuid() || peer.uid == 0 ||
                    (group_ && (peer.gid == *group_ || peer_has_group(client, *group_))));
  return may ? std::optional(peer) : std::nullopt;
}

}  // namespace latcrypt::workflows
