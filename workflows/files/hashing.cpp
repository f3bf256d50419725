#include "workflows/files/hashing.h"

#include "formats/manifest/common.h"
#include "latcrypt/signatures.h"
#include "workflows/io/descriptors.h"

namespace latcrypt::workflows {
namespace {

constexpr std::size_t piece_size = 64 << 10;
constexpr std::size_t most_lanes = 16;

}  // namespace

Opener open_by_path(Inputs& inputs) {
  return [&inputs](const Item& item) {
    return item.named ? inputs.open(item.path) : open_regular(item.path);
  };
}

FileHasher::FileHasher(Purpose purpose, unsigned threads, Progress& progress)
    : purpose_(purpose),
      progress_(progress),
      lanes_(std::min(most_lanes, files_for_each(threads))) {}

void FileHasher::run(std::span<HashJob> jobs, const Opener& open) {
  const auto busy = [](const Lane& lane) { return lane.file.is_open(); };
  while (!jobs.empty() || std::ranges::any_of(lanes_, busy)) {
    for (Lane& lane : lanes_) {
      if (busy(lane)) {
        queue(lane, read_piece(lane, false));
      } else if (!jobs.empty()) {
        const auto other_item = [&](const HashJob& job) { return job.item != jobs[0].item; };
        const std::span own(jobs.begin(), std::ranges::find_if(jobs, other_item));
        jobs = jobs.subspan(own.size());
        start(lane, own, open);
      }
    }
    absorb();
  }
}

void FileHasher::read_alone(Item& item, const Opener& open, const OnPiece& on_piece) {
  Lane& lane = lanes_[0];
  open_in(lane, item, open);
  for (bool first = true; lane.file.is_open(); first = false) {
    const ByteView piece = read_piece(lane, first);
    if (!item.undecided()) {
      lane.file = File();
      return;
    }
    on_piece(piece, first, !lane.file.is_open());
    progress_.add_bytes(piece.size());
  }
}

bool FileHasher::open_in(Lane& lane, Item& item, const Opener& open) const {
  lane.item = &item;
  attempt(item, [&] { lane.file = open(item); });
  if (lane.file.is_open() && purpose_ == Purpose::signing) {
    lane.file.outwait_last_change(File::clock_tick);
  }
  lane.buffer.resize(piece_size);
  return lane.file.is_open();
}

void FileHasher::start(Lane& lane, std::span<HashJob> jobs, const Opener& open) {
  lane.jobs = jobs;
  if (!open_in(lane, *jobs[0].item, open)) {
    return;
  }
  const bool stream = lane.file.info().type != FileType::regular;
  queue(lane, read_piece(lane, true));
  // A pipe is read to its end at once, since its writer may be the writer of the next one too.
  while (stream && lane.file.is_open()) {
    absorb();
    queue(lane, read_piece(lane, false));
  }
}

// Closes the file at its end, or on a failure.
ByteView FileHasher::read_piece(Lane& lane, bool first) {
  Item& item = *lane.item;
  ByteView piece;
  attempt(item, [&] {
    const ByteView read = ByteView(lane.buffer).first(lane.file.read(lane.buffer));
    if (first && purpose_ == Purpose::signing &&
        formats::text_of(read).starts_with(formats::manifest_prefix)) {
      throw Failure({cause::like_closing_message, item.path});
    }
    piece = read;
  });
  if (piece.size() < piece_size) {
    lane.file = File();
  }
  return piece;
}

void FileHasher::queue(const Lane& lane, ByteView piece) {
  for (HashJob& job : lane.jobs) {
    if (job.content) {
      job.content->update(piece);
    } else {
      hashers_.push_back(&job.hasher);
      pieces_.push_back(piece);
    }
  }
  progress_.add_bytes(piece.size());
}

void FileHasher::absorb() {
  Hasher::update(hashers_, pieces_);
  hashers_.clear();
  pieces_.clear();
}

}  // namespace latcrypt::workflows
