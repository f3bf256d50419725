// DER as strings, for tests that spell out a structure.
#pragma once

#include "formats/encoding/der.h"

namespace latcrypt::formats::spelled {

inline std::string tlv(int tag, std::string_view contents) {
  der::Writer out;
  out.add(static_cast<der::Tag>(tag), bytes_of(contents));
  return std::string(text_of(out.take()));
}

inline std::string sequence(std::string_view contents) { return tlv(0x30, contents); }

inline std::string oid(std::string_view dotted) {
  der::Writer out;
  out.oid(dotted);
  return std::string(text_of(out.take()));
}

inline std::string name(std::string_view common_name) {
  return sequence(tlv(0x31, sequence(oid("2.5.4.3") + tlv(0x0c, common_name))));
}

inline std::string extension(std::string_view id, std::string_view value) {
  return sequence(oid(id) + tlv(0x04, value));
}

}  // namespace latcrypt::formats::spelled
