// What the readers of each layout share: turning one value or block into records.
#pragma once

#include "formats/dump/records.h"

namespace latcrypt::formats::dump {

class RecordWriter {
 public:
  RecordWriter(Records& out, std::string_view piece, char newline)
      : out_(out), piece_(piece), newline_(newline) {}

  // Gives the records that follow their place, which never moves back.
  void at_line(std::size_t offset);
  void at_byte(std::size_t offset);
  void on_line(std::uint64_t number) { place_ = number; }
  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] char newline() const { return newline_; }

  RowCounts& rows() { return out_.rows_; }

  using Trust = std::shared_ptr<const TrustSettings>;
  void fault(std::string reason, bool past_limit = false, Role role = Role::certificate);
  void certificate(ByteView bytes, Trust trust = {}) {
    aside(Role::certificate, bytes, std::move(trust));
  }
  void aside(Role role, ByteView bytes, Trust trust = {});
  // A certificate, a bundle, a CRL or a response, whichever it is.
  void binary(ByteView bytes);
  // The same, which passes for `meant` if it does not show what it is. With `trusted`,
  // OpenSSL's trust settings may follow.
  void base64(std::string_view text, Role meant = Role::certificate, bool trusted = false);
  // A cell, a string or a line: base64, hex, or any number of PEM blocks.
  void value(std::string_view text);
  // PEM and DER in any mixture. With `locate`, the text is the piece, and each has its own place.
  void blocks(std::string_view text, bool locate);

 private:
  std::uint8_t* room(std::size_t size);
  void keep(std::size_t size, Role meant);
  void keep_trusted(std::size_t size);
  void add(Role role, ByteView bytes, Trust trust = {});

  Records& out_;
  std::string_view piece_;
  char newline_;
  std::size_t counted_ = 0;  // bytes of the piece, whose line ends are in line_
  std::uint64_t line_ = 0;
  std::uint64_t place_ = 0;
  bool in_binary_ = false;
};

}  // namespace latcrypt::formats::dump
