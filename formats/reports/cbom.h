// An inventory of certificates, keys and algorithms, as CycloneDX 1.6.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "formats/encoding/sha256.h"

namespace latcrypt::formats::cbom {

// How every one begins.
inline constexpr std::string_view opening =
    R"({"bomFormat":"CycloneDX","specVersion":"1.6","version":1,)"
    R"("metadata":{"tools":{"components":[{"type":"application","name":"latcrypt",)";

struct KeyAsset {
  Sha256Digest digest;
  std::string_view algorithm;
  std::size_t bits;  // 0 if unknown
};

struct CertificateAsset {
  Sha256Digest digest;
  Sha256Digest key_digest;
  std::string subject;
  std::string issuer;
  std::optional<std::pair<std::int64_t, std::int64_t>> period;
  std::string_view algorithm;  // of its signature
  std::string_view status;
  std::string source;
};

struct AlgorithmAsset {
  std::string_view name;
  bool has_signed;
};

// One object of JSON each.
std::string component(const KeyAsset& key);
std::string component(const CertificateAsset& certificate);
std::string component(const AlgorithmAsset& algorithm);

// The document around the components, a piece at a time.
class Writer {
 public:
  explicit Writer(std::int64_t time);

  void add(std::string_view component);
  void close() { text_ += "\n]}\n"; }
  // What has been written since the last call.
  std::string take() { return std::exchange(text_, {}); }

 private:
  std::string text_;
  std::string_view separator_ = "\n";
};

}  // namespace latcrypt::formats::cbom
