// What `batch certs` prints: a line for each certificate, and the tables that close a run.
#pragma once

#include "latcrypt/certs.h"

namespace latcrypt::cli {

enum class LineForm : std::uint8_t { text, json, csv };

// Each formats its lines on a worker, and prints them in turn.
MakeCertificateListener certificate_printers(LineForm form, bool failures_only);

using CountRows = std::vector<std::pair<std::string, CertificateCount>>;
// From best to worst.
CountRows verdict_rows(const CertificateSummary& summary);
// The most frequent, and one row for all others.
CountRows leading_rows(const CertificateBreakdown& breakdown);

// On what was left unchecked.
std::vector<std::string> closing_remarks(const CertificateSettings& settings,
                                         const CertificateSummary& summary);

// Both on standard error.
void print_collected(const std::string& file, const CertificateSummary& summary);
void print_tables(const CertificateSettings& settings, const CertificateSummary& summary);

}  // namespace latcrypt::cli
