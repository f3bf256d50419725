// From the contents of a dump to pieces that can each be read alone.
#pragma once

#include "formats/dump/records.h"
#include "latcrypt/certs.h"
#include "workflows/certs/sources.h"

namespace latcrypt::workflows::certs {

// Where a piece lies. It is plain data, so that a list of them can wait in a Spool.
struct Extent : Region {
  formats::dump::Layout layout{};
  std::uint64_t begin = 0;  // in the file's contents
  std::uint64_t size = 0;
  std::uint64_t first_line = 1;
  // Known once the piece has been read:
  std::uint64_t first_index = 0;
  std::uint64_t count = 0;
  std::uint64_t lines = 0;
};

// Only the last piece of a file has its failure.
struct Piece : Extent, Origin {
  bool opens_file = false;
  bool closes_file = false;
  bool may_be_bare = false;       // the file need hold nothing for us
  std::uint64_t bytes_after = 0;  // in its file, as far as that is known
  formats::Bytes contents{};      // if it came from a flow, and has not been read
  // Known once the piece has been read:
  std::size_t asides = 0;
  formats::dump::RowCounts rows{};

  [[nodiscard]] CertificatePlace place_of(const formats::dump::Record& record) const;
};

struct ReadingRules {
  formats::dump::ReadingAids aids{};
  SourceRules sources{};
};

class Pieces {
 public:
  Pieces(const PathList& paths, ReadingRules rules, Runner& runner)
      : sources_(paths, rules.sources, runner), aids_(std::move(rules.aids)) {}

  // One thread at a time. Every file gives at least one piece, which may be empty.
  bool next(Piece& piece);
  // Any thread. Adds the piece's records, and notes in it what they were. The caller keeps
  // `last_file` open between calls, since the next piece is likely of the same file.
  void read(Piece& piece, File& last_file, formats::dump::Records& records) const;

 private:
  void find_layout();
  std::uint64_t find_end();
  std::string_view window(std::uint64_t offset, std::size_t size);

  Sources sources_;
  formats::dump::ReadingAids aids_;

  // Of the file that is being cut:
  Source source_;
  Piece next_;
  bool cutting_ = false;
  formats::Bytes buffer_;
  std::string_view seen_;  // the last that was read into it
  std::uint64_t seen_at_ = 0;
};

}  // namespace latcrypt::workflows::certs
