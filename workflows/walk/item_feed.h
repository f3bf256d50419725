// Cuts a shard of a walk into chunks.
#pragma once

#include <deque>

#include "workflows/walk/walk.h"

namespace latcrypt::workflows {

class ItemFeed {
 public:
  // Sees the items of all shards in order, and may fail them.
  using Screen = std::function<void(Item&)>;

  // It tells the runner's engine how much work to expect.
  ItemFeed(const PathList& paths, const WalkRules& rules, Runner& runner, Screen screen = {})
      : walk_(paths, rules), shard_(paths.shard()), runner_(runner), screen_(std::move(screen)) {}

  // Says whether more follow.
  bool fill(std::vector<Item>& items);
  [[nodiscard]] const Walk& walk() const { return walk_; }
  // At least this many items follow.
  [[nodiscard]] std::size_t waiting() const { return ahead_.size(); }

 private:
  void look_ahead();

  Walk walk_;
  Shard shard_;
  Runner& runner_;
  Screen screen_;
  std::deque<Item> ahead_;
};

}  // namespace latcrypt::workflows
