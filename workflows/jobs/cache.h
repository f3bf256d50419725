// A bounded map from tags to values, for any number of threads.
#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "workflows/jobs/tag.h"

namespace latcrypt::workflows {

// The value used least recently goes first. Values are handles, cheap to copy.
template <class Value>
class Cache {
 public:
  explicit Cache(std::size_t capacity) : capacity_(capacity), sightings_(4 * capacity) {}

  std::optional<Value> find(const Tag& tag) {
    const std::lock_guard lock(mutex_);
    const auto found = places_.find(tag);
    if (found == places_.end()) {
      return std::nullopt;
    }
    values_.splice(values_.begin(), values_, found->second);
    return found->second->second;
  }

  // Returns what the cache then holds: another thread's value, if that came first.
  Value insert(const Tag& tag, Value value) {
    TaggedValues evicted;  // outlives the lock, since wiping a key takes a while
    const std::lock_guard lock(mutex_);
    if (const auto found = places_.find(tag); found != places_.end()) {
      return found->second->second;
    }
    values_.emplace_front(tag, value);
    places_.emplace(tag, values_.begin());
    if (values_.size() > capacity_) {
      places_.erase(values_.back().first);
      evicted.splice(evicted.end(), values_, std::prev(values_.end()));
    }
    return value;
  }

  // Whether this was asked about `tag` lately. Tags that never recur thus displace no value.
  bool recurs(const Tag& tag) {
    const std::lock_guard lock(mutex_);
    return std::exchange(sightings_[Tag::Hash()(tag) % sightings_.size()], tag) == tag;
  }

 private:
  using TaggedValues = std::list<std::pair<Tag, Value>>;

  std::size_t capacity_;
  std::mutex mutex_;
  TaggedValues values_;  // the most recent first
  std::unordered_map<Tag, typename TaggedValues::iterator, Tag::Hash> places_;
  std::vector<Tag> sightings_;
};

}  // namespace latcrypt::workflows
