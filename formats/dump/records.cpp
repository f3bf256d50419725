#include "formats/dump/records.h"

#include "formats/dump/rows.h"
#include "formats/dump/stores.h"

namespace latcrypt::formats::dump {

void Records::clear() {
  records_.clear();
  asides_.clear();
  used_ = 0;
}

std::uint64_t Records::add(std::span<char> piece, const Layout& layout, const ReadingAids& aids) {
  const std::string_view text(piece.data(), piece.size());
  RecordWriter out(*this, text, layout.newline);
  rows_ = {};
  switch (layout.kind) {
    case Kind::lines:
    case Kind::json_lines:
      return read_lines(piece, layout, aids.fields, out);
    case Kind::blocks:
      out.blocks(text, true);
      break;
    case Kind::csv:
      read_csv(text, layout, aids.fields, out);
      break;
    case Kind::log_entries:
      read_log_entries(piece, out);
      break;
    case Kind::log_tile:
      read_log_tile(bytes_of(text), out);
      break;
    case Kind::java_store:
      read_java_store(bytes_of(text), out);
      break;
    case Kind::pkcs12:
      read_pkcs12(bytes_of(text), aids.passphrase, out);
      break;
    case Kind::certdata:
      read_certdata(text, out);
      break;
    case Kind::key:
      break;
  }
  out.at_line(text.size());
  return out.line();
}

}  // namespace latcrypt::formats::dump
