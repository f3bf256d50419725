// What the page of `batch certs --report` shows, beyond the job's summary.
#pragma once

#include <array>

#include "latcrypt/certs.h"

namespace latcrypt::cli {

struct DumpDigest {
  static constexpr std::size_t failures_kept = 10;  // of each kind
  static constexpr std::size_t months = 24;

  struct Example {
    std::string place;
    std::string subject;
    std::string reason;
  };

  std::int64_t now;
  CertificateBreakdown by_key{};
  // Of those that have not expired: by the month in which they will, from that of `now`, and last
  // all that are later.
  std::array<CertificateCount, months + 1> by_expiry{};
  std::uint64_t anchored = 0;
  std::uint64_t quantum_safe = 0;
  std::map<Validity, std::vector<Example>> failures{};

  void add(const CertificateVerdict& verdict);
  void add(DumpDigest later);
  // It adds to this one, in the order of the dump.
  std::unique_ptr<CertificateListener> listener();
};

// Counted from January of the year 0.
int month_of(std::int64_t time);

}  // namespace latcrypt::cli
