#include "workflows/service/batcher.h"

#include "workflows/service/server.h"

namespace latcrypt::workflows {
namespace {

// Batches of one kind that run at once. More small ones would only be smaller still, and the GPU
// has a slot for each full one.
constexpr unsigned most_partial_batches = 4;
constexpr unsigned most_full_batches = 8;
// Of all kinds. They start as they are needed, so that slow kinds leave one for a fast kind.
constexpr std::size_t most_workers = 64;

}  // namespace

Batcher::Batcher(Answering& answering, Statistics& statistics, unsigned threads,
                 OnDeviceError on_device_error)
    : answering_(answering),
      statistics_(statistics),
      threads_(std::min(threads, most_full_batches)),
      on_device_error_(std::move(on_device_error)) {
  const std::lock_guard lock(mutex_);
  add_worker();
}

void Batcher::add_worker() {
  workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Batcher::call_worker() try {
  if (next_lane() == nullptr) {
    return;
  }
  has_work_.notify_one();
  if (busy_ == workers_.size() && busy_ < most_workers) {
    add_worker();
  }
} catch (const std::system_error&) {
  has_work_.notify_one();  // those that there are will get to it
}

void Batcher::submit(std::span<Job> jobs, OnDone on_done) {
  std::map<Kind, std::vector<Job*>> kinds;
  for (Job& job : jobs) {
    if (job.undecided()) {
      kinds[{job.request.op, job.algorithm}].push_back(&job);
    }
  }
  if (kinds.empty()) {
    on_done({});
    return;
  }
  const auto order = std::make_shared<Order>(Order{std::move(on_done), kinds.size()});
  order->outputs.reserve(kinds.size());
  const std::lock_guard lock(mutex_);
  for (auto& [kind, members] : kinds) {
    Lane& lane = lanes_[kind];
    lane.shares.push_back({order, std::move(members), turns_++});
    lane.jobs += lane.shares.back().jobs.size();
  }
  call_worker();
}

// Of those that may run, the one that has waited longest.
Batcher::Lane* Batcher::next_lane() {
  Lane* next = nullptr;
  for (auto& [kind, lane] : lanes_) {
    // A key may take a second to make, so several such batches would use the workers up.
    const unsigned most = kind.first == formats::JobOp::keygen ? 1
                          : lane.jobs >= RequestLines::most_lines
                              ? threads_
                              : std::min(threads_, most_partial_batches);
    if (lane.jobs != 0 && lane.running < most &&
        (next == nullptr || lane.shares.front().turn < next->shares.front().turn)) {
      next = &lane;
    }
  }
  return next;
}

void Batcher::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  for (Lane* lane = nullptr;
       has_work_.wait(lock, stop, [&] { return (lane = next_lane()) != nullptr; });) {
    std::list<Share> taken;
    for (const std::size_t before = lane->jobs;
         lane->jobs != 0 && before - lane->jobs < RequestLines::most_lines;) {
      lane->jobs -= lane->shares.front().jobs.size();
      taken.splice(taken.end(), lane->shares, lane->shares.begin());
    }
    ++lane->running;
    ++busy_;
    call_worker();
    lock.unlock();
    auto outputs = run(taken);
    lock.lock();
    --lane->running;
    --busy_;
    taken.remove_if([&](const Share& share) {
      share.order->outputs.push_back(outputs);
      return --share.order->shares_left != 0;
    });
    lock.unlock();
    outputs.reset();
    for (; !taken.empty(); taken.pop_front()) {
      taken.front().order->on_done(std::move(taken.front().order->outputs));
    }
    lock.lock();
  }
}

std::shared_ptr<const JobOutputs> Batcher::run(const std::list<Share>& shares) try {
  std::vector<Job*> jobs;
  for (const Share& share : shares) {
    jobs.insert(jobs.end(), share.jobs.begin(), share.jobs.end());
  }
  statistics_.add_batch(jobs.size());
  return std::make_shared<JobOutputs>(run_batches(jobs, answering_.engine, answering_.keys));
} catch (const std::exception& error) {
  if (dynamic_cast<const DeviceError*>(&error) != nullptr) {
    on_device_error_(std::current_exception());
  }
  const SharedReason reason = share({.cause = cause::batch_failed, .detail = error.what()});
  for (const Share& failed : shares) {
    for (Job* job : failed.jobs) {
      job->withdraw(reason);
    }
  }
  return nullptr;
}

}  // namespace latcrypt::workflows
