#include "workflows/via/service_client.h"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

#include "formats/encoding/text.h"
#include "latcrypt/keys.h"
#include "workflows/io/failure.h"
#include "workflows/io/unix_socket.h"
#include "workflows/jobs/line_cutter.h"

namespace latcrypt::workflows {

namespace {

// Asks one request of a new connection.
bool is_served(const File& socket) {
  constexpr std::string_view request = "{\"op\":\"stats\"}\n";
  ::send(socket.descriptor(), request.data(), request.size(), MSG_NOSIGNAL);
  std::string reply;
  for (std::array<char, 1024> piece{}; !reply.ends_with('\n');) {
    // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): connections open one at a time
    const ssize_t size = recv(socket.descriptor(), piece.data(), piece.size(), 0);
    if (size <= 0 || reply.size() > formats::limits::line) {
      return false;
    }
    reply.append(piece.data(), static_cast<std::size_t>(size));
  }
  return reply.starts_with(R"({"index":0,)");
}

}  // namespace

// A further connection only saves time, so the job goes on without one that is refused.
ServiceClient::Channel ServiceClient::borrow() {
  std::unique_lock lock(mutex_);
  const auto has_turn = [this] { return borrowed_ < most_channels_; };
  for (returned_.wait(lock, has_turn); idle_.empty(); returned_.wait(lock, has_turn)) {
    File socket = unix_socket(path_);
    if (const int error = connect_socket(socket); error != 0) {
      throw Failure({.cause = cause::no_service, .file = path_, .error = error});
    }
    const std::uint64_t asked = borrowed_ == 0 ? 0 : 1;
    if (asked == 0 || is_served(socket)) {
      idle_.reserve(most_channels_);
      idle_.push_back({std::move(socket), asked, asked});
    } else {
      most_channels_ = borrowed_;
    }
  }
  ++borrowed_;
  Channel channel = std::move(idle_.back());
  idle_.pop_back();
  return channel;
}

Exchange::~Exchange() {
  const std::lock_guard lock(client_.mutex_);
  if (channel_.answered == channel_.asked) {
    client_.idle_.push_back(std::move(channel_));
  }
  --client_.borrowed_;
  client_.returned_.notify_one();
}

void Exchange::ask(std::string_view request) {
  ++channel_.asked;
  unsent_.append(request) += '\n';
  if (unsent_.size() >= piece_.size()) {
    send();
  }
}

void Exchange::finish() {
  send();
  while (channel_.answered != channel_.asked) {
    receive();
  }
}

// The service reads no further while its replies wait, so this takes them as it goes.
void Exchange::send() {
  for (std::string_view rest = unsent_; !rest.empty();) {
    pollfd socket{channel_.socket.descriptor(), POLLIN | POLLOUT, 0};
    if (poll(&socket, 1, -1) < 0 && errno != EINTR) {
      throw system_failure(client_.path(), "wait", errno);
    }
    if ((socket.revents & ~POLLOUT) != 0) {
      receive();
      continue;
    }
    const ssize_t sent = ::send(socket.fd, rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(sent));
    } else if (errno == EPIPE || errno == ECONNRESET) {
      receive();  // it is stopping, and answers what it has
    } else if (errno != EAGAIN && errno != EINTR) {
      throw system_failure(client_.path(), "write", errno);
    }
  }
  recycle(unsent_);
}

void Exchange::receive() {
  // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): borrow() has let go of its lock
  const ssize_t size = recv(channel_.socket.descriptor(), piece_.data(), piece_.size(), 0);
  if (size < 0 && errno == EINTR) {
    return;
  }
  if (size <= 0 || received_.size() > 2 * formats::limits::line) {
    throw Failure({cause::service_gone, client_.path()});
  }
  std::string_view rest = formats::text_of(ByteView(piece_).first(static_cast<std::size_t>(size)));
  for (std::size_t end = 0; (end = rest.find('\n')) != rest.npos; rest.remove_prefix(end + 1)) {
    received_.append(rest, 0, end + 1);
    const auto reply = parsing(client_.path(), [&] { return formats::ReadReply(received_); });
    if (reply.index.empty()) {
      throw refusal_in(reply, client_.path());
    }
    if (channel_.answered == channel_.asked || reply.index != std::to_string(channel_.answered++)) {
      throw reader_failure(client_.path(), formats::refusal("a reply out of turn", "the next"));
    }
    on_reply_(received_, reply);
    recycle(received_);
  }
  received_ += rest;
}

Outcome outcome_of(const formats::ReadReply& reply) {
  return reply.status == "ok"        ? Outcome::ok
         : reply.status == "invalid" ? Outcome::invalid
                                     : Outcome::error;
}

Failure refusal_in(const formats::ReadReply& reply, const std::string& file) {
  return Failure(
      {.cause = cause::service_refused, .file = file, .detail = formats::printable(reply.reason)});
}

}  // namespace latcrypt::workflows
