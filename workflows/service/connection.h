// One client's socket. It reads a parcel of requests, has them answered, writes the replies, and
// only then reads on. So a client that floods or never reads holds one parcel, and no thread.
#pragma once

#include <asio/io_context.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/steady_timer.hpp>
#include <asio/strand.hpp>

#include "workflows/service/conversation.h"

namespace latcrypt::workflows {

using Strand = asio::strand<asio::io_context::executor_type>;
using Timer = asio::steady_timer::rebind_executor<Strand>::other;

// A line that is longer than a parcel needs one of a few places, until its reply is written.
class LongLinePlaces {
 public:
  // If it gives false, the client waits in line, and must ask again.
  bool take(const void* client);
  // Gives up its place, or its turn.
  void leave(const void* client);
  [[nodiscard]] bool are_wanted();

 private:
  static constexpr std::ptrdiff_t count = 8;

  std::mutex mutex_;
  std::vector<const void*> clients_;  // of which the first have the places
};

// It lives as long as a step of it is pending.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(asio::io_context& context, File socket, const ucred& peer, const ServiceParts& service,
             LongLinePlaces& places);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  // Any thread may call these two.
  void start();
  void stop();  // once it has answered what the system has taken from the client

 private:
  using Clock = Statistics::Clock;
  enum class Place : std::uint8_t { none, wanted, held };

  template <class Step>
  auto then(Step step);
  void read();
  bool has_room_to_read();
  void answer();
  void write();
  void after_writing();
  void keep_watch();
  void look();
  void leave_place();
  void close();

  asio::local::stream_protocol::socket::rebind_executor<Strand>::other socket_;
  Timer watch_;
  Statistics& statistics_;
  LongLinePlaces& places_;
  Conversation conversation_;

  SecretBytes piece_;
  std::size_t piece_size_ = 0;
  std::string_view unread_;
  LineCutter cutter_;
  RequestLines lines_;
  ReplyLines replies_;

  Place place_ = Place::none;
  Clock::time_point since_;  // it took its place, began to write, or last saw the client read
  int unread_replies_ = 0;   // in bytes, as the system last said
  bool computing_ = false;
  bool writing_ = false;
  bool ended_ = false;
  bool stopping_ = false;
  bool watching_ = false;
};

}  // namespace latcrypt::workflows
