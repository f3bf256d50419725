// The entries of a manifest of version 2 or of a checksum list, kept to be read again.
#pragma once

#include <deque>
#include <optional>

#include "formats/manifest/entry.h"
#include "workflows/io/spool.h"
#include "workflows/manifest/subtrees.h"

namespace latcrypt::workflows {

// It keeps 128 MiB of records in memory, and the rest in a spool.
class Listing {
 public:
  struct Counts {
    std::uint64_t files = 0;
    std::uint64_t links = 0;
    std::uint64_t empty_folders = 0;

    [[nodiscard]] std::uint64_t items() const { return files + links + empty_folders; }
  };

  // Any number may run at once, after the last `add`.
  class Reader {
   public:
    explicit Reader(const Listing& listing)
        : listing_(listing), spooled_(listing.spool_.reader()) {}

    // Up to `most` records, or none at the end. They are good until the next call.
    std::string_view next(std::size_t most);

   private:
    const Listing& listing_;
    ByteSource spooled_;
    std::size_t next_block_ = 0;
    std::string block_;
    std::string_view unread_;
  };

  void add(std::string records);
  void for_each(const std::function<void(const formats::ManifestEntry&)>& take) const;

  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] const Subtrees& whole_folders() const { return whole_folders_; }

 private:
  std::deque<std::string> blocks_;
  std::size_t in_memory_ = 0;
  Spool spool_;
  std::vector<std::size_t> spooled_sizes_;
  Counts counts_;
  Subtrees whole_folders_;
};

}  // namespace latcrypt::workflows
