// The socket that clients connect to, and who may.
#pragma once

#include <sys/socket.h>

#include "workflows/io/file.h"
#include "workflows/service/server.h"

namespace latcrypt::workflows {

class Listener {
 public:
  // Replaces a socket that nobody listens on, and nothing else.
  explicit Listener(const ServiceSettings& settings);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { withdraw(); }

  // It does not block.
  [[nodiscard]] int descriptor() const { return socket_.descriptor(); }
  // Removes its name, unless that has become another's.
  void withdraw();

  // The peer as it was when it connected, if it may be a client.
  [[nodiscard]] std::optional<ucred> permitted(int client) const;

 private:
  void claim(const std::string& path);
  void inherit(int descriptor);

  std::optional<gid_t> group_;
  File socket_;
  std::optional<FileId> named_;
};

}  // namespace latcrypt::workflows
