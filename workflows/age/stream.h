// Sealing or opening a payload of any size, in constant memory and on several cores.
#pragma once

#include "cli/support/progress.h"
#include "formats/age/buffer.h"
#include "formats/age/payload.h"

namespace latcrypt::workflows {

// Keeps its buffers from one file to the next.
class PayloadStream {
 public:
  // Gets the output in order, and only what is authentic.
  using Sink = std::function<void(ByteView bytes, bool last)>;

  explicit PayloadStream(Progress& progress) : progress_(progress) {}

  void seal(const formats::age::PayloadKey& key, const formats::age::Source& source,
            const Sink& sink, unsigned threads);
  // Throws FormatError at the first fault, after the sink has had all that came before it.
  void open(const formats::age::PayloadKey& key, const formats::age::Source& source,
            const Sink& sink, unsigned threads);

 private:
  struct Transfer;
  struct Buffers {
    SecretBytes in;
    SecretBytes out;
  };
  class Block;

  void run(Transfer& transfer, unsigned threads);

  Progress& progress_;
  Buffers buffers_;
};

}  // namespace latcrypt::workflows
