#include "workflows/manifest/tree_hasher.h"

#include "formats/encoding/digester.h"
#include "formats/manifest/entry.h"

namespace latcrypt::workflows {
namespace {

// A small file is read whole. Reading stops for hashing while what was read is still in the cache.
constexpr std::size_t largest_small_file = 1 << 20;
constexpr std::size_t read_size = 256 << 10;
constexpr std::uint64_t part_size = 2 << 20;  // of a large file, for one thread

// Its pages cost nothing until they are used.
std::span<std::uint8_t> read_buffer() {
  using Buffer = std::array<std::uint8_t, read_size + largest_small_file + 64>;
  thread_local const auto buffer = std::make_unique_for_overwrite<Buffer>();
  return *buffer;
}

std::uint8_t mode_bits_of(const FileInfo& info) {
  using formats::ManifestEntry;
  const auto bit = [&](mode_t mask, int ours) { return (info.permissions & mask) != 0 ? ours : 0; };
  return static_cast<std::uint8_t>(bit(S_IXUSR, ManifestEntry::executable) |
                                   bit(S_ISGID, ManifestEntry::set_group_id) |
                                   bit(S_ISUID, ManifestEntry::set_user_id));
}

template <class Step>
void keep_failure(std::unique_ptr<Failure>& failure, const Step& step) {
  try {
    step();
  } catch (const Failure& thrown) {
    failure = std::make_unique<Failure>(thrown);
  }
}

// Gives `take` these bytes of a large file in pieces, each but the last of read_size. Throws unless
// the file is still as it was found.
template <class Take>
void read_range(TreeHasher& hasher, const HashedFile& large, std::uint64_t from, std::uint64_t to,
                const Take& take) {
  File file = hasher.root.open_file(large.path, Outcome::error);
  file.expect(*large.large);
  for (; from < to; from += read_size) {
    const auto piece = read_buffer().first(std::min<std::uint64_t>(read_size, to - from));
    file.read_at(from, piece);
    take(ByteView(piece));
    hasher.count_bytes(piece.size());
  }
  file.check_unchanged();
}

// How far the large KT256 files of a batch have been given out, and put together.
struct Splitting {
  TreeHasher& hasher;
  std::vector<HashedFile*> files{};
  std::size_t next = 0;
  std::uint64_t offset = 0;
  Kt256 tree{};
};

// The first part also has the tree's first chunk, which is no leaf, and the last what follows the
// last whole chunk.
class PartChunk : public Chunk {
 public:
  explicit PartChunk(Splitting& job) : job_(job) {}

  bool fill() override {
    file_ = job_.files[job_.next];
    from_ = job_.offset;
    const std::uint64_t end =
        file_->failure ? UINT64_MAX : std::max(from_, Kt256::chunk_size) + part_size;
    to_ = std::min(end, file_->large->size);
    skipped_ = file_->failure != nullptr;
    job_.offset = is_last() ? 0 : to_;
    job_.next += is_last() ? 1 : 0;
    return job_.next < job_.files.size();
  }

  void work() override {
    head_.clear();
    values_.clear();
    tail_.clear();
    failure_.reset();
    if (!skipped_) {
      keep_failure(failure_, [&] { read(); });
    }
  }

  void drain() override {
    job_.hasher.count_bytes(0);
    if (failure_ && !file_->failure) {
      file_->failure = std::move(failure_);
    }
    if (file_->failure) {
      job_.tree = Kt256();
      return;
    }
    job_.tree.update(head_);
    job_.tree.add_chaining_values(values_);
    if (is_last()) {
      job_.tree.update(tail_);
      file_->digest = std::exchange(job_.tree, Kt256()).finish();
    }
  }

 private:
  [[nodiscard]] bool is_last() const { return to_ == file_->large->size; }

  void read() {
    read_range(job_.hasher, *file_, from_, to_, [&](ByteView piece) {
      if (from_ == 0 && head_.empty()) {
        head_.assign(piece.begin(), piece.begin() + Kt256::chunk_size);
        piece = piece.subspan(Kt256::chunk_size);
      }
      const std::size_t count = piece.size() / Kt256::chunk_size;
      values_.resize(values_.size() + count);
      Kt256::chaining_values(piece.first(count * Kt256::chunk_size),
                             std::span(values_).last(count));
      formats::append(tail_, piece.subspan(count * Kt256::chunk_size));
    });
  }

  Splitting& job_;
  HashedFile* file_ = nullptr;
  std::uint64_t from_ = 0;
  std::uint64_t to_ = 0;
  bool skipped_ = false;
  formats::Bytes head_;
  std::vector<FileDigest> values_;
  formats::Bytes tail_;
  std::unique_ptr<Failure> failure_;
};

// The small files that have been read, and wait in the buffer to be hashed.
class SmallFiles {
 public:
  explicit SmallFiles(TreeHasher& hasher) : hasher_(hasher) {}

  void add(HashedFile& hashed, File& file) {
    // One more byte than it has, to find its end.
    const auto room = read_buffer().subspan(used_, file.info().size + 1);
    const ByteView content = room.first(file.read(room));
    if (content.size() == room.size()) {
      throw Failure({cause::changed_while_read, hashed.path});
    }
    bytes_ += content.size();
    if (hashed.hash != FileHash::kt256) {
      auto& sha2 = hashed.hash == FileHash::sha256 ? sha256_ : sha512_;
      (sha2 ? *sha2 : sha2.emplace(hashed.hash)).update(content);
      hashed.digest = sha2->finish();
      return;
    }
    files_.push_back(&hashed);
    contents_.push_back(content);
    used_ += (content.size() + 63) / 64 * 64;
    if (used_ >= read_size) {
      flush();
    }
  }

  void flush() {
    digests_.resize(files_.size());
    Kt256::hash(contents_, digests_);
    for (std::size_t i = 0; i < files_.size(); ++i) {
      files_[i]->digest = digests_[i];
    }
    files_.clear();
    contents_.clear();
    used_ = 0;
    hasher_.count_bytes(std::exchange(bytes_, 0));
  }

 private:
  TreeHasher& hasher_;
  std::vector<HashedFile*> files_;
  std::vector<ByteView> contents_;
  std::vector<FileDigest> digests_;
  std::size_t used_ = 0;
  std::uint64_t bytes_ = 0;
  std::optional<formats::Digester> sha256_;
  std::optional<formats::Digester> sha512_;
};

}  // namespace

std::size_t TreeHasher::batch_size(std::uint64_t files_left) const {
  constexpr std::uint64_t lanes = 8;
  return std::clamp<std::uint64_t>(files_left / (2 * pool.threads()), lanes, largest_batch);
}

void TreeHasher::count_bytes(std::uint64_t count) {
  bytes_ += count;
  if (pool.is_owner()) {
    progress_.add_bytes(bytes_.exchange(0));
  }
}

bool HashBatch::hash_small() {
  const bool signing = hasher_.purpose == Purpose::signing;
  Root::Cursor cursor(hasher_.root);
  SmallFiles small(hasher_);
  bool all_small = true;
  for (HashedFile& hashed : files) {
    keep_failure(hashed.failure, [&] {
      File file = cursor.open_file(hashed.path, signing ? Outcome::error : Outcome::invalid);
      if (file.info().id == hasher_.output) {
        throw Failure({cause::output_is_input, hashed.path});
      }
      if (signing) {
        file.outwait_last_change(File::clock_tick);
      }
      hashed.mode = mode_bits_of(file.info());
      if (file.info().size > largest_small_file) {
        hashed.large = file.info();
        all_small = false;
      } else {
        small.add(hashed, file);
      }
    });
  }
  small.flush();
  return all_small;
}

// SHA-2 cannot be split, so each such file starts on a thread as soon as it is found.
void HashBatch::start_large() {
  for (HashedFile& file : files) {
    if (!file.large || file.hash == FileHash::kt256) {
      continue;
    }
    streams_.push_back(hasher_.pool.submit([this, &file] {
      keep_failure(file.failure, [&] {
        formats::Digester sha2(file.hash);
        read_range(hasher_, file, 0, file.large->size, [&](ByteView piece) { sha2.update(piece); });
        file.digest = sha2.finish();
      });
    }));
  }
}

void HashBatch::finish_large() {
  Splitting job{hasher_};
  for (HashedFile& file : files) {
    if (file.large && file.hash == FileHash::kt256) {
      job.files.push_back(&file);
    }
  }
  if (!job.files.empty()) {
    hasher_.pool.run([&] { return std::make_unique<PartChunk>(job); });
  }
  for (ReaderPool::Pending& stream : streams_) {
    stream.wait([&] { hasher_.count_bytes(0); });
  }
  streams_.clear();
}

void HashingChunk::work() {
  batch_.files.clear();
  choose(batch_.files);
  concluded_ = batch_.hash_small();
  if (concluded_) {
    conclude(batch_.files);
  } else {
    batch_.start_large();
  }
}

void HashingChunk::drain() {
  if (!concluded_) {
    batch_.finish_large();
    conclude(batch_.files);
  }
  hasher_.count_bytes(0);
  deliver();
}

}  // namespace latcrypt::workflows
