#include "workflows/reports/digest.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "formats/encoding/text.h"
#include "workflows/reports/explanation.h"
#include "workflows/reports/totals.h"

namespace latcrypt::workflows::reports {
namespace {

// Counted from January of the year 0.
int month_of(std::int64_t time) {
  using namespace std::chrono;
  const year_month_day date(floor<days>(sys_seconds(seconds(time))));
  return 12 * static_cast<int>(date.year()) +
         static_cast<int>(static_cast<unsigned>(date.month())) - 1;
}

// "2027-01"
std::string month_name(int month) {
  const int number = month % 12 + 1;
  return std::to_string(month / 12).append(number < 10 ? "-0" : "-").append(std::to_string(number));
}

// The size is part of the name only where it varies.
std::string key_kind(const SubjectPublicKey::Summary& key) {
  const bool varies =
      key.algorithm.starts_with("rsa") || key.algorithm == "ec" || key.algorithm == "dsa";
  return varies && key.bits != 0 ? key.algorithm + ", " + formats::counted(key.bits, "bit")
                                 : key.algorithm;
}

}  // namespace

class DumpDigest::Counter : public CertificateListener {
 public:
  explicit Counter(DumpDigest& whole) : whole_(whole) {}

  void see(const CertificateVerdict& verdict) override { whole_.count(verdict, part_); }
  void deliver() override { whole_.add(std::exchange(part_, {})); }

 private:
  DumpDigest& whole_;
  Counts part_;
};

std::unique_ptr<CertificateListener> DumpDigest::listener() {
  return std::make_unique<Counter>(*this);
}

void DumpDigest::add_failed_file(const Reason& reason) {
  if (errors_.size() < failures_kept) {
    errors_.push_back((reason.file.empty() ? "" : formats::printable(reason.file) + ": ") +
                      words_for_(reason));
  }
}

void DumpDigest::count(const CertificateVerdict& verdict, Counts& part) const {
  const bool good = is_good(verdict.validity);
  const CertificateCount one{1, good ? 1U : 0U};
  part.anchored += verdict.anchor ? 1 : 0;
  part.quantum_safe += verdict.quantum_safe ? 1 : 0;
  if (!good && part.failures[verdict.validity].size() < failures_kept) {
    part.failures[verdict.validity].push_back({printable_place(verdict.place),
                                               verdict.facts ? verdict.facts->subject.text() : "",
                                               explanation(verdict, words_for_)});
  }
  if (!verdict.facts) {
    return;
  }
  part.by_key.add(key_kind(verdict.facts->key.summary()), one);
  if (const auto& period = verdict.facts->period; period && period->second >= now_) {
    const auto ahead = static_cast<std::size_t>(month_of(period->second) - month_of(now_));
    part.by_expiry.at(std::min(ahead, months)) += one;
  }
}

void DumpDigest::add(Counts later) {
  counts_.by_key.add(later.by_key);
  for (std::size_t i = 0; i < later.by_expiry.size(); ++i) {
    counts_.by_expiry.at(i) += later.by_expiry.at(i);
  }
  counts_.anchored += later.anchored;
  counts_.quantum_safe += later.quantum_safe;
  for (auto& [validity, examples] : later.failures) {
    auto& kept = counts_.failures[validity];
    examples.resize(std::min(examples.size(), failures_kept - kept.size()));
    std::ranges::move(examples, std::back_inserter(kept));
  }
}

// Without the empty months at the end.
formats::CountRows DumpDigest::expiry_rows() const {
  formats::CountRows rows;
  for (std::size_t i = 0; i < months; ++i) {
    const auto& [all, good] = counts_.by_expiry.at(i);
    rows.push_back({month_name(month_of(now_) + static_cast<int>(i)), all, good});
  }
  while (!rows.empty() && rows.back().all == 0) {
    rows.pop_back();
  }
  const auto& [all, good] = counts_.by_expiry.back();
  rows.push_back({std::string(formats::CertificatePage::later_row), all, good});
  return rows;
}

formats::CertificatePage DumpDigest::page(const CertificateSettings& settings,
                                          const CertificateSummary& summary) const {
  std::uint64_t all = 0;
  for (const auto& [validity, count] : summary.by_validity) {
    all += count;
  }
  std::vector<formats::CertificatePage::Failures> failures;
  failures.reserve(counts_.failures.size());
  for (const auto& [validity, examples] : counts_.failures) {
    failures.push_back({name_of(validity), summary.by_validity.at(validity), examples});
  }
  return {.terms = {.dump = settings.dump.names,
                    .anchors = settings.anchors,
                    .policies = settings.policies,
                    .signatures_only = settings.signatures_only,
                    .time = now_,
                    .purpose = settings.purpose,
                    .shard = settings.dump.shard.remainder + 1,
                    .shards = settings.dump.shard.count,
                    .remarks = closing_remarks(settings, summary)},
          .errors = summary.tally.errors,
          .first_errors = errors_,
          .totals = {.all = all,
                     .good = summary.tally.ok,
                     .anchored = counts_.anchored,
                     .quantum_safe = counts_.quantum_safe,
                     .expiring = counts_.by_expiry[0].all + counts_.by_expiry[1].all},
          .by_verdict = verdict_rows(summary),
          .by_algorithm = leading_rows(summary.by_algorithm),
          .by_expiry = expiry_rows(),
          .by_key = leading_rows(counts_.by_key),
          .by_issuer = leading_rows(summary.by_issuer),
          .failures = std::move(failures)};
}

}  // namespace latcrypt::workflows::reports
