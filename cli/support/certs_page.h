// The page of `batch certs --report`: HTML with no script and no outside resource.
#pragma once

#include "cli/support/certs_digest.h"

namespace latcrypt::cli {

// How every one begins.
inline constexpr std::string_view page_opening =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"generator\" content=\"latcrypt\">\n";

// `errors` are the messages about files that failed, or the first of them.
std::string report_page(const CertificateSettings& settings, const CertificateSummary& summary,
                        const DumpDigest& digest, std::span<const std::string> errors);

}  // namespace latcrypt::cli
