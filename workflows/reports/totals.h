// A job's summary as rows and remarks, for the page and for the tables that close a run.
#pragma once

#include "formats/reports/certificate_page.h"
#include "latcrypt/certs.h"

namespace latcrypt::workflows::reports {

// From best to worst.
formats::CountRows verdict_rows(const CertificateSummary& summary);
// The most frequent, and one row for all others.
formats::CountRows leading_rows(const CertificateBreakdown& breakdown);

// On what was left unchecked.
std::vector<std::string> closing_remarks(const CertificateSettings& settings,
                                         const CertificateSummary& summary);

}  // namespace latcrypt::workflows::reports
