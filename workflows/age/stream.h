// Sealing or opening a payload of any size, in constant memory and on several cores.
#pragma once

#include "formats/age/buffer.h"
#include "formats/age/payload.h"
#include "latcrypt/runner.h"

namespace latcrypt::workflows {

// Keeps its buffers from one file to the next.
class PayloadStream {
 public:
  // Gets the output in order, and only what is authentic.
  using Sink = std::function<void(ByteView bytes, bool last)>;

  explicit PayloadStream(Observer& observer) : observer_(observer) {}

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
  class Segment;

  void run(Transfer& transfer, unsigned threads);

  Observer& observer_;
  Buffers buffers_;
};

}  // namespace latcrypt::workflows
