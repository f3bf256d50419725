#include "workflows/service/connection.h"

#include <linux/sockios.h>
#include <sys/ioctl.h>

#include <asio/executor_work_guard.hpp>
#include <asio/post.hpp>
#include <asio/write.hpp>

namespace latcrypt::workflows {
namespace {

// latcrypt-serve(1) states these. 256 clients then have as many requests in progress as a file has.
constexpr std::size_t parcel_lines = 128;
constexpr std::size_t parcel_bytes = 256 << 10;
constexpr std::chrono::seconds client_patience{5};

constexpr std::size_t socket_read_size = 64 << 10;
// Linux doubles it, so a parcel of ML-DSA's signatures takes one write if net.core.wmem_max allows.
constexpr int socket_send_room = 512 << 10;
constexpr int reads_in_a_turn = 8;
constexpr std::chrono::milliseconds watch_interval{20};

// A connection borrows the thread's buffer while it writes, since that is in the core's cache.
void trade_with_thread(ReplyLines& empty) {
  thread_local ReplyLines threads_own;
  std::swap(empty, threads_own);
}

}  // namespace

bool LongLinePlaces::take(const void* client) {
  const std::lock_guard lock(mutex_);
  const std::ptrdiff_t turn = std::ranges::find(clients_, client) - clients_.begin();
  if (turn == std::ssize(clients_)) {
    clients_.push_back(client);
  }
  return turn < count;
}

void LongLinePlaces::leave(const void* client) {
  const std::lock_guard lock(mutex_);
  std::erase(clients_, client);
}

bool LongLinePlaces::are_wanted() {
  const std::lock_guard lock(mutex_);
  return std::ssize(clients_) > count;
}

// A handler. An error, or whatever the step throws, costs this connection alone.
template <class Step>
auto Connection::then(Step step) {
  return [self = shared_from_this(), step = std::move(step)](std::error_code error = {},
                                                             std::size_t /*size*/ = 0) {
    try {
      error || !self->socket_.is_open() ? self->close() : std::invoke(step, *self);
    } catch (const std::exception&) {
      self->close();
    }
  };
}

Connection::Connection(asio::io_context& context, File socket, const ucred& peer,
                       const ServiceParts& service, LongLinePlaces& places)
    : socket_(asio::make_strand(context), asio::local::stream_protocol(), socket.descriptor()),
      watch_(socket_.get_executor()),
      statistics_(service.statistics),
      places_(places),
      conversation_(service, peer) {
  socket.release();
  ++statistics_.clients;
}

Connection::~Connection() {
  leave_place();
  --statistics_.clients;
}

void Connection::start() {
  asio::post(socket_.get_executor(), then([](Connection& self) {
               self.socket_.non_blocking(true);
               self.socket_.set_option(asio::socket_base::send_buffer_size(socket_send_room));
               self.piece_.resize(socket_read_size);
               self.read();
             }));
}

void Connection::stop() {
  asio::post(socket_.get_executor(), then([](Connection& self) {
               self.stopping_ = true;
               self.socket_.shutdown(asio::socket_base::shutdown_receive);
               self.keep_watch();
             }));
}

void Connection::read() {
  for (int reads = 0;;) {
    const bool has_lines = !lines_.sizes.empty();
    if (lines_.sizes.size() == parcel_lines ||
        (has_lines && lines_.text.size() + cutter_.unfinished() >= parcel_bytes)) {
      break;
    }
    if (!unread_.empty()) {
      cutter_.take_line(unread_, lines_);
      continue;
    }
    wipe(piece_.data(), std::exchange(piece_size_, 0));
    if (ended_ || ++reads > reads_in_a_turn) {
      break;
    }
    if (!has_room_to_read()) {
      return;
    }
    std::error_code error;
    piece_size_ = socket_.read_some(asio::buffer(piece_.data(), piece_.size()), error);
    if (error == asio::error::would_block && has_lines) {
      break;
    }
    if (error == asio::error::would_block) {
      socket_.async_wait(asio::socket_base::wait_read, then(&Connection::read));
      return;
    }
    ended_ = static_cast<bool>(error);
    unread_ = ended_ ? "\n" : formats::text_of(ByteView(piece_).first(piece_size_));
  }
  if (!lines_.sizes.empty()) {
    answer();
  } else if (ended_) {
    close();
  } else {
    asio::post(socket_.get_executor(), then(&Connection::read));
  }
}

// If not, the watch tries again.
bool Connection::has_room_to_read() {
  if (cutter_.unfinished() < parcel_bytes || place_ == Place::held) {
    return true;
  }
  place_ = places_.take(this) ? Place::held : Place::wanted;
  since_ = Clock::now();
  keep_watch();
  return place_ == Place::held;
}

void Connection::leave_place() {
  if (std::exchange(place_, Place::none) != Place::none) {
    places_.leave(this);
  }
}

void Connection::answer() {
  computing_ = true;
  const Strand strand = socket_.get_executor();
  conversation_.start(lines_, [self = shared_from_this(), strand,
                               pending = asio::make_work_guard(strand)](Batcher::Outputs outputs) {
    asio::post(strand, self->then([held = std::move(outputs)](Connection& own) { own.write(); }));
  });
}

void Connection::write() {
  trade_with_thread(replies_);
  conversation_.reply(replies_);
  lines_.sizes.clear();
  recycle(lines_.text);
  computing_ = false;
  writing_ = true;
  since_ = Clock::now();
  asio::const_buffer rest(replies_.text().data(), replies_.text().size());
  std::error_code met_again;  // by async_write
  rest += socket_.write_some(rest, met_again);
  if (rest.size() == 0) {
    after_writing();
  } else {
    asio::async_write(socket_, rest, then(&Connection::after_writing));
  }
}

void Connection::after_writing() {
  writing_ = false;
  const bool was_long = replies_.text().size() > 4 * parcel_bytes;
  replies_.clear();
  if (was_long || place_ == Place::held) {
    cutter_.shrink();
    lines_.text.shrink_to_fit();
    replies_.shrink();
  }
  trade_with_thread(replies_);
  leave_place();
  read();
}

void Connection::keep_watch() {
  if (!std::exchange(watching_, true)) {
    watch_.expires_after(watch_interval);
    watch_.async_wait(then(&Connection::look));
  }
}

// A client may take as long as it likes, unless that keeps others or the end waiting.
void Connection::look() {
  watching_ = false;
  if (int unread = 0; place_ == Place::none &&
                      ioctl(socket_.native_handle(), SIOCOUTQ, &unread) == 0 &&
                      std::exchange(unread_replies_, unread) != unread) {
    since_ = Clock::now();
  }
  const bool in_the_way =
      (place_ == Place::held && places_.are_wanted() && !computing_) || (stopping_ && writing_);
  if (in_the_way && Clock::now() - since_ > client_patience) {
    close();
    return;
  }
  if (place_ != Place::none || stopping_) {
    keep_watch();
  }
  if (place_ == Place::wanted) {
    read();
  }
}

void Connection::close() {
  std::error_code ignored;
  socket_.close(ignored);  // NOLINT(bugprone-unused-return-value): it returns that same code
  watch_.cancel();
}

}  // namespace latcrypt::workflows
