// What surrounds the entries of a manifest of version 2: its header, and its signatures.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/encoding/digester.h"
#include "formats/signatures/signature_file.h"

namespace latcrypt::formats {

struct ManifestHeader {
  static constexpr std::size_t longest_text = 4096;  // of the comment, and of a pattern
  static constexpr std::size_t most_patterns = 1024;
  static constexpr std::int64_t latest_time = 253'402'300'799;  // the end of the year 9999

  FileHash hash = FileHash::kt256;
  std::string links{};  // "inside", "follow" or "keep"
  std::optional<std::int64_t> time{};
  std::string comment{};
  std::vector<std::string> exclude{};
};

// Both throw FormatError for a header that passes its limits, or whose texts are not UTF-8.
ManifestHeader read_manifest_header(std::string_view line);
std::string write_manifest_header(const ManifestHeader& header);

// Takes the header, and then the records of the entries in order.
class ManifestDigest {
 public:
  explicit ManifestDigest(const ManifestHeader& header);

  void add(std::string_view records) { digester_.update(bytes_of(records)); }
  // After the last record: what this signer signs.
  std::string message_for(const SignedBy& signed_by);

 private:
  FileHash hash_;
  Digester digester_;
  std::optional<FileDigest> digest_;
};

struct ManifestSignature {
  static constexpr std::size_t most = 256;

  std::string key;   // in hex, by which the lines are ordered
  std::string line;  // without its end
  // Unless the line is damaged, or has an algorithm that we do not know. That costs only itself.
  std::optional<SignedBy> signed_by{};
  Bytes signature{};
};

ManifestSignature read_signature_line(std::string_view line);
std::string write_signature_line(const SignedBy& signed_by, ByteView signature);

}  // namespace latcrypt::formats
