// Streams files through their hashers, a group at a time, in constant memory.
#pragma once

#include <functional>

#include "formats/encoding/named_hash.h"
#include "workflows/pipeline/progress.h"
#include "workflows/walk/walk.h"

namespace latcrypt::workflows {

// Opens an item, or throws the Failure that becomes its verdict.
using Opener = std::function<File(const Item&)>;

// Only a file that the user named may be a pipe or a device.
Opener open_by_path(Inputs& inputs);

struct HashJob {
  Item* item;
  Hasher hasher;
  // For CMS, this takes the file. The hasher is left for the attributes that have its digest.
  std::optional<formats::NamedHash> content{};

  void digest_content_by(const char* hash) { content.emplace(hash).start(); }
};

enum class Purpose : bool { signing, verifying };

class FileHasher {
 public:
  FileHasher(Purpose purpose, unsigned threads, Progress& progress);

  // Jobs for one item must be neighbours; its file is read once for all of them. An item that
  // cannot be read is failed. So is, for signing, one that begins like a manifest's closing
  // message.
  void run(std::span<HashJob> jobs, const Opener& open);
  // The same reading, for a hasher that is elsewhere. A failed item gets no last piece.
  using OnPiece = std::function<void(ByteView piece, bool first, bool last)>;
  void read_alone(Item& item, const Opener& open, const OnPiece& on_piece);

 private:
  struct Lane {
    Item* item = nullptr;
    std::span<HashJob> jobs{};
    File file{};  // closed while the lane is free
    formats::Bytes buffer{};
  };

  void start(Lane& lane, std::span<HashJob> jobs, const Opener& open);
  bool open_in(Lane& lane, Item& item, const Opener& open) const;
  ByteView read_piece(Lane& lane, bool first);
  void queue(const Lane& lane, ByteView piece);
  void absorb();

  Purpose purpose_;
  Progress& progress_;
  std::vector<Lane> lanes_;
  std::vector<Hasher*> hashers_;
  std::vector<ByteView> pieces_;
};

}  // namespace latcrypt::workflows
