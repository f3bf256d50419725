#include "workflows/age/stream.h"

#include "workflows/pipeline/pipeline.h"

namespace latcrypt::workflows {

namespace age = formats::age;

namespace {

// A segment's input and output stay in a core's cache from the read to the write.
constexpr std::size_t chunks_in_a_segment = 4;
// Reading and writing are serial, and more threads than this would only wait for them.
constexpr unsigned most_threads = 8;

void grow(SecretBytes& buffer, std::size_t size) { buffer.resize(std::max(buffer.size(), size)); }

}  // namespace

struct PayloadStream::Transfer {
  const age::PayloadKey& key;
  decltype(&age::PayloadKey::seal) transform;
  std::size_t chunk_size;  // of the input
  const age::Source& source;
  const Sink& sink;
  Observer& observer;
  std::uint64_t next_index = 0;
  std::uint8_t next_byte = 0;  // each segment reads one more, to know whether it is the last
};

// A few chunks of the payload, which go through the pipeline together.
class PayloadStream::Segment : public Chunk {
 public:
  // Without `borrowed`, it has buffers of its own.
  explicit Segment(Transfer& transfer, Buffers* borrowed = nullptr)
      : transfer_(transfer), buffers_(borrowed != nullptr ? *borrowed : own_) {}

  bool fill() override {
    // The first segment is small, since most files end in it.
    const bool first = transfer_.next_index == 0;
    const std::size_t chunks = first ? 1 : chunks_in_a_segment;
    const std::size_t full = chunks * transfer_.chunk_size;
    grow(buffers_.in, full + 1);
    grow(buffers_.out, chunks * age::sealed_chunk_size);
    const std::span in = std::span(buffers_.in).first(full + 1);
    in[0] = transfer_.next_byte;
    std::size_t size = first ? 0 : 1;
    try {
      size += transfer_.source(in.subspan(size));
    } catch (...) {
      failed_read_ = std::current_exception();  // to be thrown after the segments before it
      return false;
    }
    chunks_ = {in.first(std::min(size, full)), transfer_.next_index, size <= full};
    transfer_.next_index += chunks;
    transfer_.next_byte = in[full];
    return !chunks_.ends_stream;
  }

  void work() override {
    if (!failed_read_) {
      output_ = (transfer_.key.*transfer_.transform)(chunks_, buffers_.out.data());
    }
  }

  void drain() override {
    if (failed_read_) {
      std::rethrow_exception(failed_read_);
    }
    transfer_.sink(ByteView(buffers_.out).first(output_.size), chunks_.ends_stream);
    transfer_.observer.add_bytes(chunks_.bytes.size());
    if (output_.fault) {
      throw formats::FormatError(*output_.fault);
    }
  }

 private:
  Transfer& transfer_;
  Buffers own_;
  Buffers& buffers_;
  age::Chunks chunks_;
  age::PayloadKey::Output output_;
  std::exception_ptr failed_read_;
};

void PayloadStream::run(Transfer& transfer, unsigned threads) {
  // Other threads have to earn their start.
  constexpr std::uint64_t chunks_alone = 8;
  Segment segment(transfer, &buffers_);
  while (threads == 1 || transfer.next_index < chunks_alone) {
    const bool more = segment.fill();
    segment.work();
    segment.drain();
    if (!more) {
      return;
    }
  }
  run_pipeline(std::min(threads, most_threads), observer_,
               [&] { return std::make_unique<Segment>(transfer); });
}

void PayloadStream::seal(const age::PayloadKey& key, const age::Source& source, const Sink& sink,
                         unsigned threads) {
  Transfer transfer{key, &age::PayloadKey::seal, age::chunk_size, source, sink, observer_};
  run(transfer, threads);
}

void PayloadStream::open(const age::PayloadKey& key, const age::Source& source, const Sink& sink,
                         unsigned threads) {
  Transfer transfer{key, &age::PayloadKey::open, age::sealed_chunk_size, source, sink, observer_};
  run(transfer, threads);
}

}  // namespace latcrypt::workflows
