#include "workflows/jobs/gate.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

#include "workflows/io/failure.h"

namespace latcrypt::workflows {
namespace {

// Enough to overlap parsing, computing and writing. More would only make the batches smaller.
constexpr unsigned most_partial_chunks = 4;

// A client that has all its replies may close our output a moment before our input.
constexpr int closing_milliseconds = 200;

}  // namespace

Gate::Gate(const File& input, const File& output, unsigned most_chunks)
    : input_(input),
      output_(output),
      wakeup_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), input.name(), "wait for input"),
      most_chunks_(most_chunks) {}

Gate::Step Gate::wait(Filling chunk) {
  const bool reads = chunk != Filling::complete;
  const unsigned most = std::min(most_chunks_.load(), reads ? most_partial_chunks : UINT_MAX);
  while (!stopped_) {
    const bool may_go = chunk != Filling::empty && in_flight_ < most;
    std::array<pollfd, 3> watched{{{reads ? input_.descriptor() : -1, POLLIN, 0},
                                   {wakeup_.descriptor(), POLLIN, 0},
                                   {chunk == Filling::empty ? output_.descriptor() : -1, 0, 0}}};
    const auto& [input, wakeup, output] = watched;
    if (poll(watched.data(), watched.size(), may_go ? 0 : -1) < 0 && errno != EINTR) {
      throw system_failure(input_.name(), "wait for input", errno);
    }
    if (input.revents != 0) {
      return Step::read;
    }
    if (may_go) {
      ++in_flight_;
      return Step::hand_over;
    }
    if (output.revents != 0) {
      check_closed_output();
    }
    if (eventfd_t count = 0; wakeup.revents != 0) {
      eventfd_read(wakeup_.descriptor(), &count);
    }
  }
  return Step::stop;
}

// If more input comes instead of its end, writing the reply fails.
void Gate::check_closed_output() const {
  pollfd input{input_.descriptor(), POLLIN, 0};
  if (poll(&input, 1, closing_milliseconds) == 0) {
    throw system_failure(output_.name(), "write", EPIPE);
  }
}

void Gate::chunk_written() {
  --in_flight_;
  wake();
}

void Gate::stop() {
  stopped_ = true;
  wake();
}

void Gate::wake() const { eventfd_write(wakeup_.descriptor(), 1); }

}  // namespace latcrypt::workflows
