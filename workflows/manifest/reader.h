// Reading a manifest from its file. Nothing here checks a signature.
#pragma once

#include "formats/manifest/envelope.h"
#include "latcrypt/manifest.h"
#include "workflows/io/line_reader.h"
#include "workflows/manifest/listing.h"

namespace latcrypt::workflows {

// A manifest that is malformed makes these throw a Failure that is `invalid`.
class ManifestReader {
 public:
  // Reads the first line.
  ManifestReader(ByteSource bytes, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] const std::string& first_line() const { return first_line_; }

  // The next that is not blank, without the space around it.
  std::optional<std::string_view> next_line();
  [[nodiscard]] std::uint64_t line_number() const { return lines_.line_number(); }
  [[nodiscard]] Failure malformed(std::uint64_t line, const Error& error) const;

 private:
  std::string name_;
  LineReader lines_;
  std::string first_line_;
  std::uint64_t version_ = 0;
};

// Of version 2.
struct Manifest {
  // Reads the rest. Its entries are in order, and it has at least one line for a signature.
  Manifest(Runner& runner, ManifestReader& reader);

  formats::ManifestHeader header;
  formats::ManifestDigest digest;
  Listing listing;
  std::vector<formats::ManifestSignature> signatures;
};

ManifestTerms terms_of(const formats::ManifestHeader& header);
formats::ManifestHeader header_of(const ManifestTerms& terms);

inline KeyReference reference_to(const formats::SignedBy& signed_by) {
  return {signed_by.algorithm, signed_by.key, signed_by.prehash};
}

}  // namespace latcrypt::workflows
