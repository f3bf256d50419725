// The files that a job on certificates writes beside its verdicts.
#pragma once

#include "latcrypt/certs.h"
#include "workflows/io/output.h"

namespace latcrypt::workflows::certs {

// For a file that begins with `opening`, which must stay in place. Without `settings.force`, it
// replaces only another that does. Throws if it is a named input, or where the verdicts go.
OutputRules rules_beside(const CertificateSettings& settings, const std::string& path,
                         std::string_view opening);

}  // namespace latcrypt::workflows::certs
