// What pieces of a dump hold, decoded to DER but not yet parsed.
#pragma once

#include <bitset>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "formats/bytes.h"
#include "formats/dump/layout.h"
#include "formats/dump/trust.h"

namespace latcrypt::formats::dump {

enum class Role : std::uint8_t {
  certificate,  // which gets a verdict; the others are asides
  issuer,
  crl,
  ocsp_response,
  distrust,  // of the certificate with an issuer and a serial number, which are its bytes
};

// One thing, or one place where there should have been one.
struct Record {
  Role role = Role::certificate;
  std::size_t start = 0;  // in the buffer of Records
  std::size_t size = 0;
  std::uint64_t place = 0;  // from 0 in its piece: a line, or for DER a byte
  bool in_binary = false;
  bool past_limit = false;
  std::string fault{};  // empty if there is DER
  std::shared_ptr<const TrustSettings> trust{};
};

// Of CSV and JSON Lines.
struct RowCounts {
  std::uint64_t without_certificate = 0;
  std::bitset<most_fields> fields_met{};
};

// What it takes to read some forms.
struct ReadingAids {
  std::vector<std::string> fields{};  // columns or members
  std::optional<ByteView> passphrase{};
};

// It is used again and again, so its buffers are allocated once.
class Records {
 public:
  void clear();
  // Adds those of a piece, which it may overwrite. Returns how many lines the piece takes. Throws
  // FormatError for a store that cannot be read to its end, and keeps what came before.
  std::uint64_t add(std::span<char> piece, const Layout& layout, const ReadingAids& aids);

  // Of the certificates.
  [[nodiscard]] std::size_t size() const { return records_.size(); }
  const Record& operator[](std::size_t i) const { return records_[i]; }
  [[nodiscard]] std::span<const Record> asides() const { return asides_; }
  [[nodiscard]] const RowCounts& rows() const { return rows_; }  // of the last piece
  // Good until the next add.
  [[nodiscard]] ByteView der(const Record& record) const {
    return ByteView(buffer_).subspan(record.start, record.size);
  }

 private:
  friend class RecordWriter;

  std::vector<Record> records_;
  std::vector<Record> asides_;
  RowCounts rows_;
  Bytes buffer_;
  std::size_t used_ = 0;
};

}  // namespace latcrypt::formats::dump
