// What `batch certs` says on standard error once it has judged the dump.
#pragma once

#include "latcrypt/certs.h"

namespace latcrypt::cli {

void print_collected(const std::string& file, const CertificateSummary& summary);
void print_tables(const CertificateSettings& settings, const CertificateSummary& summary);

}  // namespace latcrypt::cli
