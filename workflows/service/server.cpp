#include "workflows/service/server.h"

#include <fcntl.h>
#include <unistd.h>

#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <cerrno>

#include "workflows/service/connection.h"
#include "workflows/service/listener.h"

namespace latcrypt::workflows {
namespace {

// They read, parse, hash long messages, and write. The engine has its own.
constexpr unsigned most_socket_threads = 16;

class Server {
 public:
  Server(Runner& runner, const ServiceSettings& settings)
      : settings_(settings),
        threads_(std::clamp(runner.threads(), 2U, most_socket_threads)),
        answering_(runner, settings.jobs, true),
        log_(settings.log, runner.observer()),
        listener_(settings),
        door_(strand_,
              File(fcntl(listener_.descriptor(), F_DUPFD_CLOEXEC, 0), settings.socket).release()),
        stop_(strand_, File(fcntl(settings.stop, F_DUPFD_CLOEXEC, 0), settings.socket).release()),
        batcher_(answering_, statistics_, runner.threads(),
                 [this](const std::exception_ptr& error) { fail(error); }) {}

  void run() {
    stop_.async_wait(Descriptor::wait_read, [this](std::error_code /*cancelled*/) { stop(); });
    asio::post(strand_, [this] { accept(); });
    if (settings_.on_ready) {
      settings_.on_ready();
    }
    std::vector<std::jthread> others;
    try {
      while (others.size() + 1 < threads_) {
        others.emplace_back([this] { run_handlers(); });
      }
    } catch (const std::system_error& refused) {
      answering_.rules.observer.notice({.cause = cause::fewer_threads, .detail = refused.what()});
    }
    run_handlers();
    others.clear();
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  using Descriptor = asio::posix::stream_descriptor::rebind_executor<Strand>::other;

  void run_handlers() {
    while (!context_.stopped()) {
      try {
        context_.run();
      } catch (const std::exception&) {
        fail(std::current_exception());
      }
    }
  }

  void fail(const std::exception_ptr& error) {
    asio::post(strand_, [this, error] {
      failure_ = failure_ ? failure_ : error;
      stop();
    });
  }

  void accept() {
    const auto again = [this](std::error_code cancelled) {
      if (!cancelled) {
        accept();
      }
    };
    if (!door_.is_open()) {
      return;
    }
    if (take_waiting_clients()) {
      door_.async_wait(Descriptor::wait_read, again);
    } else {
      pause_.expires_after(std::chrono::milliseconds(20));
      pause_.async_wait(again);
    }
  }

  // False if some are left, perhaps for want of descriptors.
  bool take_waiting_clients() {
    for (int taken = 0; taken < SOMAXCONN; ++taken) {
      const int client = accept4(listener_.descriptor(), nullptr, nullptr, SOCK_CLOEXEC);
      if (client < 0) {
        return errno == EAGAIN;
      }
      welcome(File(client, settings_.socket));
    }
    return false;
  }

  void welcome(File client) {
    const std::optional<ucred> peer = listener_.permitted(client.descriptor());
    // A new descriptor is the lowest free one. Each thread needs one to read a key's file.
    const bool has_room =
        statistics_.clients < settings_.most_clients &&
        client.descriptor() + static_cast<long>(threads_) + 1 < sysconf(_SC_OPEN_MAX);
    if (!peer || !has_room) {
      ++statistics_.refused_clients;
      const Reason reason{peer ? cause::too_many_clients : cause::client_not_permitted};
      const std::string line = formats::JsonLine()
                                   .string("status", "error")
                                   .string("reason", answering_.rules.words_for(reason))
                                   .line();
      send(client.descriptor(), line.data(), line.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
      return;
    }
    const auto connection = std::make_shared<Connection>(
        context_, std::move(client), *peer, ServiceParts{answering_, statistics_, log_, batcher_},
        places_);
    std::erase_if(connections_, std::mem_fn(&std::weak_ptr<Connection>::expired));
    connections_.push_back(connection);
    connection->start();
  }

  void stop() {
    if (!door_.is_open()) {
      return;
    }
    listener_.withdraw();
    door_.close();
    stop_.close();
    pause_.cancel();
    if (!settings_.inherited) {  // which keeps its queue for the next service
      take_waiting_clients();
    }
    for (const std::weak_ptr<Connection>& known : connections_) {
      if (const auto connection = known.lock()) {
        connection->stop();
      }
    }
  }

  // In this order, since the batcher's threads may be the last to hold a connection.
  const ServiceSettings& settings_;
  unsigned threads_;
  Answering answering_;
  Statistics statistics_;
  UseLog log_;
  LongLinePlaces places_;
  asio::io_context context_;
  Strand strand_ = asio::make_strand(context_);  // of all that follows but the batcher
  Listener listener_;
  Descriptor door_;
  Descriptor stop_;
  Timer pause_{strand_};
  std::vector<std::weak_ptr<Connection>> connections_;
  std::exception_ptr failure_;
  Batcher batcher_;
};

}  // namespace

void serve(Runner& runner, const ServiceSettings& settings) { Server(runner, settings).run(); }

}  // namespace latcrypt::workflows
