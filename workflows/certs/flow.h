// Contents that are read once, from front to back, and held only from where their reader stands.
#pragma once

#include <memory>

#include "formats/bytes.h"
#include "workflows/io/byte_source.h"
#include "workflows/io/failure.h"

namespace latcrypt::workflows::certs {

// One thread at a time.
class Flow {
 public:
  // Stands for the size of a flow until its end has been met.
  static constexpr std::uint64_t unknown_size = std::uint64_t{1} << 62;

  // `outer` is the flow that `bytes` unpacks, if any.
  Flow(ByteSource bytes, std::string path, std::shared_ptr<const Flow> outer)
      : bytes_(std::move(bytes)), path_(std::move(path)), outer_(std::move(outer)) {}

  // Shorter only at the end, which a failure is too. It is good until the next call.
  ByteView window(std::uint64_t offset, std::size_t size);
  void forget_before(std::uint64_t offset);

  [[nodiscard]] std::uint64_t size() const { return ended_ ? start_ + filled_ : unknown_size; }
  // The outermost, which is the cause of the others.
  [[nodiscard]] std::optional<Failure> failure() const;

 private:
  void read_more();

  ByteSource bytes_;
  std::string path_;
  std::shared_ptr<const Flow> outer_;
  formats::Bytes buffer_;
  std::uint64_t start_ = 0;  // of the buffer
  std::size_t filled_ = 0;
  bool ended_ = false;
  std::optional<Failure> failure_;
};

}  // namespace latcrypt::workflows::certs
