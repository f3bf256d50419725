// Everything that `batch certs` writes: its lines, a page and an inventory.
#pragma once

#include "cli/support/certs_cbom.h"
#include "cli/support/certs_digest.h"

namespace latcrypt::cli {

class CertificateOutputs {
 public:
  struct Files {
    std::optional<std::string> page;
    std::optional<std::string> cbom;
  };

  // Throws if a file may not be written.
  CertificateOutputs(const CertificateSettings& settings, MakeCertificateListener printers,
                     const Files& files);

  std::unique_ptr<CertificateListener> listener();
  void failed_file(const Reason& reason);
  void commit(const CertificateSummary& summary);

 private:
  const CertificateSettings& settings_;
  MakeCertificateListener printers_;
  std::optional<workflows::OutputFile> page_file_;
  std::optional<workflows::OutputFile> cbom_file_;
  std::optional<Cbom> cbom_;
  DumpDigest digest_;
  std::vector<std::string> errors_;
};

}  // namespace latcrypt::cli
