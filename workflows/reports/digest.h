// Gathers what the page shows, beyond the job's summary.
#pragma once

#include <array>

#include "formats/reports/certificate_page.h"
#include "latcrypt/certs.h"

namespace latcrypt::workflows::reports {

class DumpDigest {
 public:
  DumpDigest(std::int64_t now, WordsFor words_for) : now_(now), words_for_(std::move(words_for)) {}

  // It adds to this one, in the order of the dump.
  std::unique_ptr<CertificateListener> listener();
  void add_failed_file(const Reason& reason);

  // It has views into this one, and into `settings`.
  [[nodiscard]] formats::CertificatePage page(const CertificateSettings& settings,
                                              const CertificateSummary& summary) const;

 private:
  static constexpr std::size_t failures_kept = 10;  // of each kind
  static constexpr std::size_t months = 24;

  struct Counts {
    CertificateBreakdown by_key{};
    // Of those that have not expired: by the month in which they will, from that of `now_`, and
    // last all that are later.
    std::array<CertificateCount, months + 1> by_expiry{};
    std::uint64_t anchored = 0;
    std::uint64_t quantum_safe = 0;
    std::map<Validity, std::vector<formats::CertificatePage::Example>> failures{};
  };
  class Counter;

  void count(const CertificateVerdict& verdict, Counts& part) const;
  void add(Counts later);
  [[nodiscard]] formats::CountRows expiry_rows() const;

  std::int64_t now_;
  WordsFor words_for_;
  Counts counts_;
  std::vector<std::string> errors_;
};

}  // namespace latcrypt::workflows::reports
