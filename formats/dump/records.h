// The certificates in pieces of a dump, decoded to DER but not yet parsed.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/bytes.h"
#include "formats/dump/layout.h"

namespace latcrypt::formats::dump {

// One certificate, or one place where there should have been one.
struct Record {
  std::size_t start = 0;  // in the buffer of Records
  std::size_t size = 0;
  std::uint64_t place = 0;  // from 0 in its piece: a line, or for DER a byte
  bool in_binary = false;
  bool past_limit = false;
  std::string fault{};  // empty if there is DER
};

// It is used again and again, so its buffers are allocated once.
class Records {
 public:
  void clear();
  // Adds those of a piece, which it may overwrite. Returns how many lines the piece takes.
  std::uint64_t add(std::span<char> piece, const Layout& layout, std::string_view field);

  [[nodiscard]] std::size_t size() const { return records_.size(); }
  const Record& operator[](std::size_t i) const { return records_[i]; }
  // Good until the next add.
  [[nodiscard]] ByteView der(const Record& record) const {
    return ByteView(buffer_).subspan(record.start, record.size);
  }

 private:
  friend class RecordWriter;

  std::vector<Record> records_;
  Bytes buffer_;
  std::size_t used_ = 0;
};

}  // namespace latcrypt::formats::dump
