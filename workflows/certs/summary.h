// The counts that close a job. Each worker keeps those of its portion, and adds them in order.
#pragma once

#include "formats/bytes.h"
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
  // Neighbours often have one issuer.
  formats::Bytes last_issuer_;
  std::string quoted_issuer_;
};

}  // namespace latcrypt::workflows::certs
