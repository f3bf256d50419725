#include "workflows/certs/named_leaves.h"

#include "formats/encoding/sha256.h"
#include "formats/x509/name.h"

namespace latcrypt::workflows::certs {
namespace {

// Leaves of one name that rank alike as candidates, by SHA-256. Only the first are kept, so that a
// flood of leaves under one name is not held.
using Shortlist = std::map<formats::Sha256Digest, formats::Bytes>;
using Shortlists = std::map<std::pair<std::string, std::uint64_t>, Shortlist>;

}  // namespace

class NamedLeaves::Fetcher : public PortionWorker {
 public:
  Fetcher(const NamedLeaves& leaves, Shortlists& shortlists)
      : leaves_(leaves), shortlists_(shortlists) {}

  void work(const Portion& portion) override {
    found_.clear();
    portion.each_record([&](const Piece& /*piece*/, const auto& record, std::uint64_t index) {
      if (leaves_.is_wished(leaves_.subjects_[index])) {
        const ByteView der = portion.records.der(record);
        const x509::Certificate certificate = x509::read_certificate(der);
        Found& found = found_.emplace_back(Found{der, formats::sha256(der)});
        x509::comparable_name(certificate.subject, found.rank.first);
        const Wish fulfilled(found.rank.first, certificate.extensions.key_id);
        found.rank.second =
            std::ranges::binary_search(leaves_.wishes_, fulfilled) ? fulfilled.name_and_key : 0;
      }
    });
  }

  void drain(const Portion& /*portion*/) override {
    for (const Found& found : found_) {
      Shortlist& shortlist = shortlists_[found.rank];
      shortlist.try_emplace(found.sha256, found.der.begin(), found.der.end());
      if (shortlist.size() > most_long_shots) {
        shortlist.erase(std::prev(shortlist.end()));
      }
    }
  }

 private:
  struct Found {
    ByteView der;
    formats::Sha256Digest sha256;
    Shortlists::key_type rank{};
  };

  const NamedLeaves& leaves_;
  Shortlists& shortlists_;
  std::vector<Found> found_;
};

void NamedLeaves::add(std::span<const std::uint64_t> subjects, std::span<const Wish> wishes) {
  subjects_.insert(subjects_.end(), subjects.begin(), subjects.end());
  wishes_.insert(wishes_.end(), wishes.begin(), wishes.end());
  if (wishes_.size() > tidy_at_) {
    tidy(wishes_);
    tidy_at_ = 2 * wishes_.size();
  }
}

void NamedLeaves::tidy(std::vector<Wish>& wishes) {
  std::ranges::sort(wishes);
  wishes.erase(std::unique(wishes.begin(), wishes.end()), wishes.end());
}

void NamedLeaves::fetch(const Dump& dump, Issuers& issuers) {
  tidy(wishes_);
  if (wishes_.empty()) {
    return;
  }
  Shortlists shortlists;
  dump.pass([&] { return std::make_unique<Fetcher>(*this, shortlists); }, [] { return Amount{1}; },
            [this](const Piece& piece) {
              const auto first = subjects_.begin() + static_cast<std::ptrdiff_t>(piece.first_index);
              return std::any_of(first, first + static_cast<std::ptrdiff_t>(piece.count),
                                 [this](std::uint64_t name) { return is_wished(name); });
            });
  for (const auto& [rank, shortlist] : shortlists) {
    for (const auto& [sha256, der] : shortlist) {
      issuers.add(x509::read_certificate(der), false);
    }
  }
}

}  // namespace latcrypt::workflows::certs
