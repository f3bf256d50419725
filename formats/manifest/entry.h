// An entry of a manifest of version 2: as a line of JSON, and as the record that is signed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "latcrypt/file_hash.h"

namespace latcrypt::formats {

// Its views are into a record, or into whatever its maker keeps.
struct ManifestEntry {
  // As a record spells them. Both folders were signed whole, and the second had nothing to sign.
  enum class Kind : char { file = 'f', link = 'l', whole_folder = 'w', empty_folder = 'e' };
  enum ModeBit : std::uint8_t { executable = 1, set_group_id = 2, set_user_id = 4 };

  Kind kind = Kind::file;
  std::string_view path{};   // a folder's ends in a slash, but the root's is empty
  std::string_view value{};  // a digest, or a link's target
  std::uint8_t mode = 0;

  [[nodiscard]] bool is_folder() const {
    return kind == Kind::whole_folder || kind == Kind::empty_folder;
  }
  // Whether it gets a verdict.
  [[nodiscard]] bool is_item() const { return kind != Kind::whole_folder; }
};

void append_record(std::string& records, const ManifestEntry& entry);
// Removes the first from records that append_record made.
ManifestEntry take_record(std::string_view& records);

void append_entry_line(std::string& lines, const ManifestEntry& entry);
// Appends its record. False if the line is a signature's; throws FormatError if it is neither.
bool read_entry_line(std::string_view line, FileHash hash, std::string& records);

}  // namespace latcrypt::formats
