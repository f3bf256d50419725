// zip, tar, xz, bzip2 and zstd, through libarchive. Nothing is written under a member's name.
#pragma once

#include <memory>

#include "formats/bytes.h"
#include "workflows/io/byte_source.h"

struct archive;

namespace latcrypt::workflows::certs {

enum class Packing : std::uint8_t { none, gzip, xz, bzip2, zstd, zip, tar };

inline constexpr std::size_t packing_head_size = 512;
Packing packing_of(std::string_view head);
inline bool has_members(Packing packing) { return packing >= Packing::zip; }

// One layer of any packing but gzip, whose checksum libarchive does not check. A compressed stream
// has one member, without a name.
class Unpacker {
 public:
  // Fills the buffer from that place, or as much as there is, and says how much.
  using ReadAt = std::function<std::size_t(std::uint64_t offset, std::span<std::uint8_t> buffer)>;

  struct Member {
    std::string name;
    std::uint64_t size = 0;
    bool is_plain = false;                  // neither compressed nor sparse
    std::optional<std::uint64_t> offset{};  // if so, and the archive has a size
    bool is_link = false;
  };

  // Without a size, which zip needs, it never reads from more than packing_head_size bytes before
  // the last place.
  Unpacker(Packing packing, ReadAt read_at, std::optional<std::uint64_t> size, std::string name);
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;

  // The next file or link. Throws Failure for damage, after which it may be asked again.
  std::optional<Member> next();
  // Of that member. After its last good byte, it throws a Failure for the file `path`.
  ByteSource contents(std::string path);

 private:
  void open();
  void check_end();
  [[noreturn]] void fail(const std::string& path);

  Packing packing_;
  ReadAt read_at_;
  std::optional<std::uint64_t> size_;
  std::string name_;
  std::uint64_t position_ = 0;
  formats::Bytes block_ = formats::Bytes(64 << 10);
  std::exception_ptr read_failure_;
  bool lost_ = false;  // it is searching for a header, and has said so
  bool ended_ = false;
  std::shared_ptr<archive> archive_;
};

}  // namespace latcrypt::workflows::certs
