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
struct LongLinePlaces {
  std::atomic<int> free = 8;
  std::atomic<int> waiting = 0;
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
  void set_place(Place place);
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
  Clock::time_point since_;  // it took its place, or began to write
  bool computing_ = false;
  bool writing_ = false;
  bool ended_ = false;
  bool stopping_ = false;
  bool watching_ = false;
};

}  // namespace latcrypt::workflows
