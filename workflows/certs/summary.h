// The counts that close a job. Each worker keeps those of its portion, and adds them in order.
#pragma once

#include "formats/memo.h"
#include "latcrypt/certs.h"

namespace latcrypt::workflows::certs {

class PortionSummary {
 public:
  explicit PortionSummary(bool breakdowns) : breakdowns_(breakdowns) {}

  void count(const CertificateVerdict& verdict);
  // Adds its counts to `whole`, and starts again from none.
  void move_to(CertificateSummary& whole);

 private:
  bool breakdowns_;
  CertificateSummary counts_;
  formats::Memo<std::string> quoted_issuers_;
};

}  // namespace latcrypt::workflows::certs
