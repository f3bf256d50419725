// From the paths of a dump to its plain contents.
#pragma once

#include <deque>

#include "workflows/certs/flow.h"
#include "workflows/certs/unpacker.h"
#include "workflows/walk/walk.h"

namespace latcrypt::workflows::certs {

// Where the contents of a file lie. It is plain data.
struct Region {
  enum class Store : std::uint8_t { own_file, standard_input, copy };

  Store store = Store::own_file;
  std::uint64_t base = 0;
  std::uint64_t outer_size = 0;  // of the part of its path that names a real file
};

// How a file, or a member of an archive, came to be in the dump.
struct Origin {
  std::string path{};  // a member's is its archive's, a slash and its name
  bool named = false;
  bool is_member = false;
  bool is_output = false;
  bool ends_archive = false;         // it has no contents, and follows the members
  std::optional<Failure> failure{};  // after whatever contents it has
};

struct Source : Region, Origin {
  std::uint64_t size = 0;
  std::shared_ptr<Flow> flow{};  // in place of the region. It is good until the next source

  // Up to `most` bytes of the flow. At its end, the size and any failure become known.
  ByteView flow_window(std::uint64_t offset, std::size_t most);
};

struct SourceRules {
  bool verdicts_on_standard_output = false;
  bool is_read_once = false;
};

// Pipes, compressed data and UTF-16 become flows if they are read once, and are otherwise copied,
// in plain form, to a temporary file. Others stay in place, where any worker can read them.
class Sources {
 public:
  static constexpr std::size_t most_layers = 8;  // of archives and compression
  // One file may unpack to the first, and to the second times its size more.
  static constexpr std::uint64_t free_bytes = 256 << 20;
  static constexpr std::uint64_t most_expansion = 250;

  Sources(const PathList& paths, SourceRules rules, Runner& runner)
      : walk_(paths, {}), rules_(rules), runner_(runner) {}

  // One thread at a time. The second reads the source that the first gave last.
  bool next(Source& source);
  std::size_t read_current(Source& source, std::uint64_t offset, std::span<std::uint8_t> out) const;
  // Any thread. The caller keeps `last_file` open between calls.
  void read(const Region& region, std::string_view path, std::uint64_t offset,
            std::span<std::uint8_t> out, File& last_file) const;

 private:
  struct OpenArchive {
    Source self;
    std::size_t layers;
    std::unique_ptr<Unpacker> members;
  };

  void open_file(const Item& item, Source& source);
  // Each says whether `source` is one to give out.
  bool open_member(Source& source);
  bool unwrap(Source& source, std::size_t layers);
  void decompress(Packing packing, Source& source);
  [[nodiscard]] std::unique_ptr<Unpacker> unpacker_of(Packing packing, const Source& source) const;
  [[nodiscard]] Unpacker::ReadAt reader_of(const Source& source) const;
  [[nodiscard]] ByteSource bytes_in(const Source& source) const;
  [[nodiscard]] const File* store_of(const Region& region, const File* own) const;
  [[nodiscard]] ByteSource limited(ByteSource unpacked, const std::string& path);
  // Both make `bytes` the contents of the source.
  void replace(ByteSource bytes, Source& source);
  void copy(const ByteSource& bytes, Source& source);

  Walk walk_;
  SourceRules rules_;
  Runner& runner_;
  File standard_input_;
  File copies_;
  std::uint64_t copied_ = 0;

  // Of the real file that is being read:
  File file_;
  std::uint64_t allowance_ = 0;  // how much more it may unpack to
  std::deque<OpenArchive> archives_;
};

// Runs `step`, and notes the first failure of the file.
template <class Step>
bool guarded(Origin& origin, const Step& step) {
  try {
    parsing(origin.path, step);
    return true;
  } catch (const Failure& failure) {
    origin.failure = origin.failure.value_or(failure);
    return false;
  }
}

}  // namespace latcrypt::workflows::certs
