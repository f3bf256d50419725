// The distinct certificates of a dump, their keys and their algorithms, written as they go by.
#pragma once

#include <set>

#include "formats/reports/cbom.h"
#include "latcrypt/certs.h"
#include "workflows/io/output.h"

namespace latcrypt::workflows::reports {

class Assets {
 public:
  Assets(OutputFile& file, std::int64_t now) : file_(file), writer_(now) {}

  std::unique_ptr<CertificateListener> listener();
  void finish();

 private:
  class Collector;

  OutputFile& file_;
  formats::cbom::Writer writer_;
  std::set<formats::Sha256Digest> written_;  // certificates and keys
  std::map<std::string, bool> algorithms_;   // and whether each has signed
};

}  // namespace latcrypt::workflows::reports
