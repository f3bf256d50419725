// The hashes that a manifest may use, and the one of them that is our own code.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "latcrypt/cpu.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt {

enum class FileHash : std::uint8_t { kt256, sha256, sha512 };

/// A shorter digest is followed by zeros.
using FileDigest = std::array<std::uint8_t, 64>;

constexpr std::size_t digest_size(FileHash hash) { return hash == FileHash::sha256 ? 32 : 64; }

/// KT256 of RFC 9861, by Viguier, Wong, Van Assche, Dang and Daemen, with 64 bytes of output. It is
/// a tree: each chunk after the first is hashed alone, to a chaining value. It wipes nothing.
class Kt256 {
 public:
  static constexpr std::size_t chunk_size = 8192;

  explicit Kt256(CpuTarget target = best_cpu_target()) : target_(target) {}

  void update(ByteView bytes);
  /// In place of their chunks. The bytes so far must be one or more whole chunks.
  void add_chaining_values(std::span<const FileDigest> values);
  /// Nothing may be added afterwards.
  FileDigest finish(ByteView customization = {});

  /// One for each of the whole chunks, so that other threads can take parts of a long message.
  static void chaining_values(ByteView chunks, std::span<FileDigest> values,
                              CpuTarget target = best_cpu_target());
  /// Many messages, side by side in vector lanes.
  static void hash(std::span<const ByteView> messages, std::span<FileDigest> digests,
                   CpuTarget target = best_cpu_target());

 private:
  void absorb(ByteView bytes);
  void add_leaves(ByteView bytes);
  void count_leaves(std::span<const FileDigest> values);

  CpuTarget target_;
  std::array<std::uint64_t, 25> state_{};  // of the final node
  std::vector<std::uint8_t> block_;        // what that has yet to absorb
  std::vector<std::uint8_t> waiting_;      // chunks that are too few to fill the lanes
  std::size_t head_ = 0;                   // how much of the first chunk has come
  std::uint64_t leaves_ = 0;
};

}  // namespace latcrypt
