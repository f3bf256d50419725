// The files of one run of encrypt or decrypt, and the chunks that it takes them in.
#pragma once

#include <atomic>

#include "cli/support/passphrase.h"
#include "workflows/age/outputs.h"
#include "workflows/age/stream.h"

namespace latcrypt::workflows {

class AgeRun {
 public:
  AgeRun(const Arguments& arguments, Form form, Direction direction, Inputs& inputs);

  Outcome process(std::string_view verb, const std::function<std::unique_ptr<Chunk>()>& make_chunk);

  // Any thread may call these. The question is asked once, and a failure of it is given to all.
  ByteView passphrase(const std::function<ByteView()>& ask);
  // The threads that one file may use: those that no other file has need of.
  [[nodiscard]] unsigned threads_for_a_file() const;

  PathList paths;
  Run run;
  AgeOutputs outputs;
  FileRun files;

 private:
  friend class AgeChunk;

  std::atomic<std::size_t> waiting_items_ = 0;
  std::atomic<std::size_t> busy_chunks_ = 0;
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
  virtual std::size_t take_group(std::span<Item> items) = 0;

  AgeRun& shared;
  PayloadStream stream;
  std::size_t most_open;  // inputs, and as many outputs
  WrittenOutputs written;

 private:
  std::vector<Item> items_;
};

}  // namespace latcrypt::workflows
