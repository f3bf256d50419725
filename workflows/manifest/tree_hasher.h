// The digests of files under a root: small ones side by side, and large ones over all threads.
#pragma once

#include <atomic>
#include <memory>

#include "latcrypt/file_hash.h"
#include "workflows/files/hashing.h"
#include "workflows/pipeline/reader_pool.h"

namespace latcrypt::workflows {

// What the batches of one job share.
class TreeHasher {
 public:
  TreeHasher(Runner& runner, const Root& tree, Purpose use, Progress& progress)
      : root(tree), purpose(use), pool(runner, tree.descriptor()), progress_(progress) {}

  // How many of the files that are left a batch should take, so that every thread has some.
  [[nodiscard]] std::size_t batch_size(std::uint64_t files_left) const;
  // From any thread. The observer hears of them when the pool's owner next calls it.
  void count_bytes(std::uint64_t count);

  static constexpr std::size_t largest_batch = 256;

  const Root& root;
  Purpose purpose;
  std::optional<FileId> output{};  // which is refused as an input
  ReaderPool pool;

 private:
  Progress& progress_;
  std::atomic<std::uint64_t> bytes_ = 0;
};

struct HashedFile {
  std::string path;
  FileHash hash;
  FileDigest digest{};
  std::uint8_t mode = 0;  // ManifestEntry's bits
  std::unique_ptr<Failure> failure{};
  std::optional<FileInfo> large{};  // as it was when it was first opened
};

class HashBatch {
 public:
  explicit HashBatch(TreeHasher& hasher) : hasher_(hasher) {}

  // On any thread. Says whether that was all; for the rest, call the next two.
  bool hash_small();
  void start_large();
  // On the thread that owns the pool.
  void finish_large();

  std::vector<HashedFile> files;

 private:
  TreeHasher& hasher_;
  std::vector<ReaderPool::Pending> streams_;
};

// A chunk for a ReaderPool, which hashes the files that it chooses.
class HashingChunk : public Chunk {
 public:
  explicit HashingChunk(TreeHasher& hasher) : batch_(hasher), hasher_(hasher) {}

  void work() final;
  void drain() final;

 private:
  // These two on any thread, and the last one in order.
  virtual void choose(std::vector<HashedFile>& files) = 0;
  virtual void conclude(std::span<const HashedFile> files) = 0;
  virtual void deliver() = 0;

  HashBatch batch_;
  TreeHasher& hasher_;
  bool concluded_ = false;
};

}  // namespace latcrypt::workflows
