// RFC 9861, section 3. The string that is hashed is the message, the customization, and the length
// of that. With no customization, this adds one zero byte.
#include <algorithm>

#include "core/primitives/keccak_stream.h"
#include "core/primitives/turboshake.h"
#include "latcrypt/file_hash.h"

namespace latcrypt {
namespace {

using Buffer = std::vector<std::uint8_t>;

constexpr std::uint8_t single_node = 0x07;
constexpr std::uint8_t final_node = 0x06;
constexpr std::uint8_t leaf = 0x0b;
constexpr std::array<std::uint8_t, 8> after_first_chunk{0x03};
constexpr std::size_t chunks_for_lanes = keccak::most_lanes * Kt256::chunk_size;

// Section 3.3.
Buffer length_encode(std::uint64_t value) {
  Buffer bytes;
  for (; value != 0; value >>= 8) {
    bytes.insert(bytes.begin(), static_cast<std::uint8_t>(value));
  }
  bytes.push_back(static_cast<std::uint8_t>(bytes.size()));
  return bytes;
}

Buffer after_leaves(std::uint64_t count) {
  Buffer bytes = length_encode(count);
  bytes.push_back(0xff);
  bytes.push_back(0xff);
  return bytes;
}

ByteView as_bytes(std::span<const FileDigest> values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()};
}

void extend(Buffer& buffer, ByteView bytes) {
  buffer.insert(buffer.end(), bytes.begin(), bytes.end());
}

// Removes up to `size` bytes from the front, and returns them.
ByteView take(ByteView& bytes, std::size_t size) {
  const ByteView front = bytes.first(std::min(size, bytes.size()));
  bytes = bytes.subspan(front.size());
  return front;
}

}  // namespace

void Kt256::absorb(ByteView bytes) {
  constexpr std::size_t block = turboshake::block_size;
  extend(block_, take(bytes, (block - block_.size()) % block));
  if (block_.size() == block) {
    turboshake::absorb(state_.data(), block_, target_);
    block_.clear();
  }
  turboshake::absorb(state_.data(), take(bytes, bytes.size() / block * block), target_);
  extend(block_, bytes);
}

void Kt256::count_leaves(std::span<const FileDigest> values) {
  if (leaves_ == 0 && !values.empty()) {
    absorb(after_first_chunk);
  }
  absorb(as_bytes(values));
  leaves_ += values.size();
}

void Kt256::add_leaves(ByteView bytes) {
  std::vector<FileDigest> values((bytes.size() + chunk_size - 1) / chunk_size);
  chaining_values(bytes, values, target_);
  count_leaves(values);
}

void Kt256::update(ByteView bytes) {
  const ByteView head = take(bytes, chunk_size - head_);
  absorb(head);
  head_ += head.size();
  extend(waiting_, take(bytes, (chunks_for_lanes - waiting_.size()) % chunks_for_lanes));
  if (waiting_.size() == chunks_for_lanes) {
    add_leaves(waiting_);
    waiting_.clear();
  }
  add_leaves(take(bytes, bytes.size() / chunks_for_lanes * chunks_for_lanes));
  extend(waiting_, bytes);
}

void Kt256::add_chaining_values(std::span<const FileDigest> values) {
  if (head_ != chunk_size || waiting_.size() % chunk_size != 0) {
    throw Error("chaining values must follow a whole chunk");
  }
  add_leaves(waiting_);
  waiting_.clear();
  count_leaves(values);
}

FileDigest Kt256::finish(ByteView customization) {
  update(customization);
  update(length_encode(customization.size()));
  add_leaves(waiting_);
  if (leaves_ != 0) {
    absorb(after_leaves(leaves_));
  }
  return turboshake::finish(state_.data(), block_, leaves_ == 0 ? single_node : final_node,
                            target_);
}

void Kt256::chaining_values(ByteView chunks, std::span<FileDigest> values, CpuTarget target) {
  if (values.size() != (chunks.size() + chunk_size - 1) / chunk_size) {
    throw Error("each chunk needs one chaining value");
  }
  std::vector<turboshake::Message> leaves;
  leaves.reserve(values.size());
  for (FileDigest& value : values) {
    leaves.push_back({take(chunks, chunk_size), false, leaf, &value});
  }
  turboshake::hash(leaves, target);
}

// The short messages go together with the leaves of the long ones, and then the final nodes of
// those go together. With its zero byte, a message of n bytes has n / chunk_size leaves.
void Kt256::hash(std::span<const ByteView> messages, std::span<FileDigest> digests,
                 CpuTarget target) {
  if (digests.size() != messages.size()) {
    throw Error("each message needs one digest");
  }
  std::size_t leaf_count = 0;
  for (const ByteView message : messages) {
    leaf_count += message.size() / chunk_size;
  }
  std::vector<FileDigest> values(leaf_count);
  std::vector<turboshake::Message> nodes;
  nodes.reserve(messages.size() + leaf_count);
  FileDigest* value = values.data();
  for (std::size_t i = 0; i < messages.size(); ++i) {
    ByteView rest = messages[i];
    if (rest.size() < chunk_size) {
      nodes.push_back({rest, true, single_node, &digests[i]});
      continue;
    }
    take(rest, chunk_size);
    while (rest.size() >= chunk_size) {
      nodes.push_back({take(rest, chunk_size), false, leaf, value++});
    }
    nodes.push_back({rest, true, leaf, value++});
  }
  turboshake::hash(nodes, target);

  nodes.clear();
  std::vector<Buffer> finals;
  value = values.data();
  for (std::size_t i = 0; i < messages.size(); ++i) {
    if (const std::size_t count = messages[i].size() / chunk_size; count != 0) {
      Buffer& node = finals.emplace_back();
      node.reserve(chunk_size + (count + 1) * sizeof(FileDigest));
      extend(node, messages[i].first(chunk_size));
      extend(node, after_first_chunk);
      extend(node, as_bytes({value, count}));
      extend(node, after_leaves(count));
      value += count;
      nodes.push_back({node, false, final_node, &digests[i]});
    }
  }
  turboshake::hash(nodes, target);
}

}  // namespace latcrypt
