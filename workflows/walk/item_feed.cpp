#include "workflows/walk/item_feed.h"

#include <utility>

#include "workflows/pipeline/pipeline.h"

namespace latcrypt::workflows {

// Far enough for ChunkCutter to see the end coming.
void ItemFeed::look_ahead() {
  Item item;
  while (ahead_.size() < 2 * runner_.threads() * ChunkCutter::most_items && walk_.next(item)) {
    if (screen_) {
      attempt(item, [&] { screen_(item); });
    }
    if (shard_.takes(item.index)) {
      ahead_.push_back(std::exchange(item, {}));
    }
  }
}

bool ItemFeed::fill(std::vector<Item>& items) {
  look_ahead();
  runner_.engine().expect(ahead_.size() + walk_.guess_rest() / shard_.count);
  items.clear();
  for (ChunkCutter cutter(ahead_.size(), runner_.threads()); !ahead_.empty() && !cutter.full();) {
    items.push_back(std::move(ahead_.front()));
    ahead_.pop_front();
    cutter.add([&] {
      const auto info = walk_.peek(items.back());
      return info ? info->size : 0;
    });
  }
  return !ahead_.empty();
}

}  // namespace latcrypt::workflows
