// The files of one job that encrypts or decrypts, and the chunks that it takes them in.
#pragma once

#include <atomic>

#include "workflows/age/outputs.h"
#include "workflows/age/stream.h"
#include "workflows/files/hashing.h"
#include "workflows/walk/file_run.h"

namespace latcrypt::workflows {

class AgeRun {
 public:
  AgeRun(Runner& runner, const AgeFiles& settings, Direction direction,
         const OnVerdict& on_verdict);

  Tally process(const MakeChunk& make_chunk);

  // Any thread may call these. The question is asked once, and a failure of it is given to all.
  ByteView passphrase(const AskPassphrase& ask);
  // The threads that one file may use: those that no other file has need of.
  [[nodiscard]] unsigned threads_for_a_file() const;

  PathList paths;
  AgeOutputs outputs;
  FileRun files;

 private:
  friend class AgeChunk;

  std::atomic<std::size_t> waiting_items_ = 0;
  std::atomic<std::size_t> busy_chunks_ = 0;
  std::mutex asking_;  // guards the next two
  std::optional<ByteView> passphrase_;
  std::exception_ptr no_passphrase_;
};

class AgeChunk : public Chunk {
 public:
  explicit AgeChunk(AgeRun& current);

  bool fill() final;
  void work() final;
  void drain() final { shared.files.report(items_); }

 protected:
  // Fails or writes one or more of the first items, as many as fit its memory, and says how many.
  virtual std::size_t take_group(std::span<const Route> routes) = 0;

  AgeRun& shared;
  Engine& engine;
  Opener open;
  PayloadStream stream;
  std::size_t most_open;  // inputs, and as many outputs
  WrittenOutputs written;

 private:
  std::vector<Item> items_;
  std::vector<Route> routes_;
};

}  // namespace latcrypt::workflows
