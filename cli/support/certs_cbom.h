// The distinct certificates of a dump, their keys and their algorithms, as CycloneDX 1.6.
#pragma once

#include <set>

#include "formats/encoding/sha256.h"
#include "latcrypt/certs.h"
#include "workflows/io/output.h"

namespace latcrypt::cli {

class Cbom {
 public:
  // How every one begins.
  static constexpr std::string_view opening =
      R"({"bomFormat":"CycloneDX","specVersion":"1.6","version":1,)"
      R"("metadata":{"tools":{"components":[{"type":"application","name":"latcrypt",)";

  Cbom(workflows::OutputFile& file, std::int64_t now);

  std::unique_ptr<CertificateListener> listener();
  void finish();

 private:
  class Listener;

  void write_component(std::string_view json);

  workflows::OutputFile& file_;
  std::string pending_;
  std::string_view separator_ = "\n";
  std::set<formats::Sha256Digest> written_;  // certificates and keys
  std::map<std::string, bool> algorithms_;   // and whether each has signed
};

}  // namespace latcrypt::cli
