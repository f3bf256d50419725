// What `batch certs` prints: a line for each certificate, and the tables that close a run.
#pragma once

#include "latcrypt/certs.h"

namespace latcrypt::cli {

// Each formats its lines on a worker, and prints them in turn.
MakeCertificateListener certificate_printers(bool json, bool failures_only);

// On standard error.
void print_tables(const CertificateSummary& summary);

}  // namespace latcrypt::cli
