#include "workflows/manifest/listing.h"

namespace latcrypt::workflows {

void Listing::add(std::string records) {
  constexpr std::size_t most_in_memory = 128 << 20;
  using Kind = formats::ManifestEntry::Kind;
  for (std::string_view rest = records; !rest.empty();) {
    const formats::ManifestEntry entry = formats::take_record(rest);
    counts_.files += entry.kind == Kind::file ? 1 : 0;
    counts_.links += entry.kind == Kind::link ? 1 : 0;
    counts_.empty_folders += entry.kind == Kind::empty_folder ? 1 : 0;
    if (entry.is_folder() && !whole_folders_.covers(entry.path)) {
      whole_folders_.add(entry.path);
    }
  }
  if (records.empty()) {
    return;
  }
  if (in_memory_ < most_in_memory) {
    in_memory_ += records.capacity();
    blocks_.push_back(std::move(records));
  } else {
    spool_.append(records);
    spooled_sizes_.push_back(records.size());
  }
}

std::string_view Listing::Reader::next(std::size_t most) {
  const std::size_t held = listing_.blocks_.size();
  if (unread_.empty() && next_block_ < held) {
    unread_ = listing_.blocks_[next_block_++];
  } else if (unread_.empty() && next_block_ < held + listing_.spooled_sizes_.size()) {
    block_.resize(listing_.spooled_sizes_[next_block_++ - held]);
    for (std::size_t filled = 0; filled < block_.size();) {
      filled += spooled_(
          {reinterpret_cast<std::uint8_t*>(block_.data()) + filled, block_.size() - filled});
    }
    unread_ = block_;
  }
  const std::string_view from = unread_;
  for (; most != 0 && !unread_.empty(); --most) {
    formats::take_record(unread_);
  }
  return from.substr(0, from.size() - unread_.size());
}

void Listing::for_each(const std::function<void(const formats::ManifestEntry&)>& take) const {
  Reader reader(*this);
  for (std::string_view records; !(records = reader.next(1024)).empty();) {
    while (!records.empty()) {
      take(formats::take_record(records));
    }
  }
}

}  // namespace latcrypt::workflows
