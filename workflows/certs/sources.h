// From the paths of a dump to its plain contents, which any worker can read as often as needed.
#pragma once

#include <deque>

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
};

// Pipes, compressed data and UTF-16 are copied, in plain form, to a temporary file. Others stay in
// place.
class Sources {
 public:
  static constexpr std::size_t most_layers = 8;  // of archives and compression
  // One file may unpack to the first, and to the second times its size more.
  static constexpr std::uint64_t free_bytes = 256 << 20;
  static constexpr std::uint64_t most_expansion = 250;

  Sources(const PathList& paths, bool verdicts_on_standard_output, Runner& runner)
      : walk_(paths, {}), watches_output_(verdicts_on_standard_output), runner_(runner) {}

  // One thread at a time. The second reads the source that the first gave last.
  bool next(Source& source);
  void read_current(const Region& region, std::uint64_t offset, std::span<std::uint8_t> out) const;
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
  [[nodiscard]] ByteSource bytes_in(const Source& source) const;
  [[nodiscard]] const File* store_of(const Region& region, const File* own) const;
  void copy(const ByteSource& bytes, Source& source);

  Walk walk_;
  bool watches_output_;
  Runner& runner_;
  File standard_input_;
  File copies_;
  std::uint64_t copied_ = 0;

  // Of the real file that is being read:
  File file_;
  std::uint64_t copying_ends_ = 0;  // the most that copied_ may reach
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
