#include "workflows/pipeline/reader_pool.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace latcrypt::workflows {
namespace {

// Either step may be refused, and is then only slower. ThreadSanitizer knows a descriptor by its
// number alone, and would take two threads' own for one.
void stop_sharing_descriptors([[maybe_unused]] int kept) {
#ifndef __SANITIZE_THREAD__
  const auto last = static_cast<unsigned>(std::max(kept, STDERR_FILENO));
  if (close_range(last + 1, ~0U, CLOSE_RANGE_UNSHARE) == 0) {
    close_range(STDERR_FILENO + 1, last - 1, 0);
  }
#endif
  // An open file also counts as a reference to its opener's credentials. Setting a part of them to
  // the value that it has gives the thread a copy to count in.
  prctl(PR_SET_KEEPCAPS, prctl(PR_GET_KEEPCAPS));
}

}  // namespace

void ReaderPool::Pending::wait(const std::function<void()>& meanwhile) {
  while (meanwhile &&
         done_.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout) {
    meanwhile();
  }
  done_.get();
}

ReaderPool::ReaderPool(Runner& runner, int kept)
    : observer_(runner.observer()), threads_(runner.threads()), kept_(kept) {}

ReaderPool::~ReaderPool() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  wanted_.notify_all();
  for (std::thread& reader : readers_) {
    reader.join();
  }
}

// A reader takes no signal but its own faults, since a handler would miss its descriptors there.
void ReaderPool::start_reader() {
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  for (const int fault : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP}) {
    sigdelset(&blocked, fault);
  }
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  try {
    readers_.emplace_back([this] { serve(); });
  } catch (const std::system_error&) {
    refused_ = true;
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void ReaderPool::serve() {
  stop_sharing_descriptors(kept_);
  std::unique_lock lock(mutex_);
  while (true) {
    ++idle_;
    wanted_.wait(lock, [this] { return ending_ || !tasks_.empty(); });
    --idle_;
    if (tasks_.empty()) {
      return;
    }
    std::packaged_task<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
    lock.lock();
  }
}

ReaderPool::Pending ReaderPool::submit(std::function<void()> task) {
  std::packaged_task<void()> packaged(std::move(task));
  Pending pending(packaged.get_future());
  std::unique_lock lock(mutex_);
  if (tasks_.size() >= idle_ && threads_ > 1 && readers_.size() < threads_ && !refused_) {
    start_reader();
  }
  if (readers_.empty()) {
    lock.unlock();
    packaged();
  } else {
    tasks_.push_back(std::move(packaged));
    lock.unlock();
    wanted_.notify_one();
  }
  return pending;
}

void ReaderPool::run(const MakeChunk& make_chunk) {
  const std::size_t window = threads_ <= 1 ? 1 : std::size_t{4} * threads_;
  std::vector<std::unique_ptr<Chunk>> chunks;  // a ring
  std::deque<Pending> working;
  std::size_t filled = 0;
  for (bool more = true; more || !working.empty();) {
    if (!more || working.size() == window) {
      Chunk& oldest = *chunks[(filled - working.size()) % window];
      working.front().wait();
      working.pop_front();
      oldest.drain();
      continue;
    }
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): it takes the product above to wrap
    Chunk& chunk = filled < window ? *chunks.emplace_back(make_chunk()) : *chunks[filled % window];
    more = chunk.fill();
    if (filled++ == 0 && !more) {  // which is not worth a thread
      chunk.work();
      chunk.drain();
    } else {
      working.push_back(submit([&chunk] { chunk.work(); }));
    }
  }
  if (std::unique_lock lock(mutex_); refused_) {
    lock.unlock();
    observer_.notice({cause::fewer_threads});
  }
}

}  // namespace latcrypt::workflows
