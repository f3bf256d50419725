// The verdicts on a dump, written out: a line for each certificate, a page and an inventory.
// latcrypt-batch-certs(1) describes all three.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "latcrypt/certs.h"

namespace latcrypt {

enum class LineForm : std::uint8_t { text, json, csv };

/// The files replace only others of their kind, unless CertificateSettings::force.
struct CertificateReports {
  /// Gets whole lines or none, in the order of the dump, and one call at a time.
  std::function<void(std::string_view)> on_lines{};
  LineForm form = LineForm::text;
  bool failures_only = false;         ///< in those lines
  std::optional<std::string> page{};  ///< a file of HTML
  std::optional<std::string> cbom{};  ///< a file of CycloneDX
  /// Called on several threads at once. Without another, a reason is the name of its cause.
  WordsFor words_for = [](const Reason& reason) { return std::string(reason.cause.name); };
  /// Gives the page without whatever it must not show, since it repeats the names of the inputs.
  std::function<std::string(std::string_view)> redact{};
  OnFailedFile on_failed_file{};
  /// After the last line, and before the files are finished, which may still fail.
  std::function<void(const CertificateSummary&)> on_judged{};
};

/// A job gives none if it only writes `issuers_out`, or if every file failed.
inline bool gave_verdicts(const CertificateSettings& settings, const CertificateSummary& summary) {
  return summary.dump_size != 0 && (!settings.anchors.empty() || settings.signatures_only);
}

/// As judge_certificates, but it first throws Failure if a file may not be written. It writes both
/// files or neither, and neither unless it gave verdicts.
CertificateSummary judge_certificates_with_reports(Runner& runner, CertificateSettings settings,
                                                   const CertificateReports& reports);

}  // namespace latcrypt
