// From the files of a dump to pieces that any worker can read, as often as needed.
#pragma once

#include "formats/dump/records.h"
#include "latcrypt/certs.h"
#include "workflows/walk/walk.h"

namespace latcrypt::workflows::certs {

// Where a piece lies. It is plain data, so that a list of them can wait in a Spool.
struct Extent {
  enum class Store : std::uint8_t { own_file, standard_input, copy };

  Store store = Store::own_file;
  formats::dump::Layout layout{};
  std::uint64_t base = 0;   // of the file's contents, in the store
  std::uint64_t begin = 0;  // in those contents
  std::uint64_t size = 0;
  std::uint64_t first_line = 1;
  // Known once the piece has been read:
  std::uint64_t first_index = 0;
  std::uint64_t count = 0;
  std::uint64_t lines = 0;
};

struct Piece : Extent {
  std::string path;
  bool opens_file = false;
  bool closes_file = false;
  bool may_be_bare = false;        // a text file in a folder, which need hold no certificate
  std::optional<Failure> failure;  // of the file, after what this piece holds

  [[nodiscard]] CertificatePlace place_of(const formats::dump::Record& record) const;
};

// As in CertificateSettings.
struct ReadingRules {
  std::string field{};
  bool verdicts_on_standard_output = false;
};

// Pipes, gzip and UTF-16 are copied, in plain form, to a temporary file. Others stay in place.
class Pieces {
 public:
  Pieces(const PathList& paths, ReadingRules rules, Inputs& inputs)
      : walk_(paths, {}), rules_(std::move(rules)), inputs_(inputs) {}

  // One thread at a time. Every file gives at least one piece, which may be empty.
  bool next(Piece& piece);
  // Any thread. Adds the piece's records, and returns its number of lines. The caller keeps
  // `last_file` open between calls, since the next piece is likely of the same file.
  std::uint64_t read(const Piece& piece, File& last_file, formats::dump::Records& records) const;

 private:
  void open(const Item& item);
  [[nodiscard]] bool is_output(const FileInfo& info) const;
  void copy(ByteSource bytes);
  std::string_view window(std::uint64_t offset, std::size_t size);
  // Runs `step`, and ends the file with a failure if it throws.
  template <class Step>
  bool guarded(const Step& step);

  Walk walk_;
  ReadingRules rules_;
  Inputs& inputs_;
  File standard_input_;
  File copies_;
  std::uint64_t copied_ = 0;

  // Of the file that is being cut:
  Piece rest_;  // all that is left of it
  bool cutting_ = false;
  File file_;
  std::string window_;
};

}  // namespace latcrypt::workflows::certs
