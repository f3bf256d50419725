// A line for each certificate: in text, or with all its facts in JSON and in CSV alike.
#pragma once

#include "latcrypt/cert_reports.h"

namespace latcrypt::workflows::reports {

class VerdictLines {
 public:
  explicit VerdictLines(const CertificateReports& reports);

  // Each formats its lines on a worker, and hands them over in turn.
  std::unique_ptr<CertificateListener> listener();

 private:
  const CertificateReports& reports_;
  std::string heading_;  // until one of the listeners has handed it over
};

}  // namespace latcrypt::workflows::reports
