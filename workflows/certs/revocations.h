// What the statements with good signatures say of a certificate (RFC 5280, section 6.3, and RFC
// 6960, section 3.2).
#pragma once

#include <set>

#include "workflows/certs/signers.h"
#include "workflows/certs/statements.h"

namespace latcrypt::workflows::certs {

// The path that a certificate is seen on.
struct Vantage {
  const IssuerKey* issuer = nullptr;
  const IssuerKey* anchor = nullptr;
  bool issuer_signs_crls = false;
};

struct RevocationStatus {
  std::optional<x509::Revocation> revoked{};
  bool covered = false;  // something current answers for it, for every reason
};

class Revocations {
 public:
  // For a statement that names no next update.
  static constexpr x509::Time default_life = x509::Time{7} * 24 * 3600;
  // CRLs of one name that are tried for one that covers a certificate.
  static constexpr std::size_t most_tried = 1000;

  // Checks the signatures. `statements` and `issuers` must outlive it.
  Revocations(Runner& runner, const Statements& statements, const Issuers& issuers, x509::Time now);

  // Any thread.
  [[nodiscard]] RevocationStatus status_of(const x509::Certificate& certificate,
                                           const Vantage& vantage) const;

  [[nodiscard]] bool has_signed(const IssuerKey& key) const { return keys_.contains(key.spki()); }
  [[nodiscard]] const RevocationCounts& counts() const { return counts_; }

  Signers signers;

 private:
  class Inquiry;

  // A statement under one key that it verifies under.
  struct Source {
    const IssuerKey* signer;
    bool sound;  // it is understood, and its signature is not weak
  };
  struct List : Source {
    const x509::Crl* crl;
    const x509::PointName* issuer;
  };
  struct Listing : x509::Revocation {
    const x509::PointName* issuer;  // of the certificate
    std::string_view serial;
    const List* list;

    [[nodiscard]] auto key() const { return std::tie(serial, issuer); }
  };
  struct Answer : Source {
    const x509::OcspAnswer* answer;
  };
  // The CRL's issuer, one name of its scope or none, and its signer or null for any.
  using Shelf = std::tuple<const x509::PointName*, x509::PointName, const IssuerKey*>;

  void add_crls(Runner& runner, const Statements& statements, const Issuers& issuers);
  void add_responses(Runner& runner, const Statements& statements, const Issuers& issuers);
  void list_entries(const List& list);
  void shelve_current_lists();
  [[nodiscard]] bool is_current(const x509::Period& period) const;
  [[nodiscard]] const x509::PointName* known_name(const x509::PointName& name) const;

  x509::Time now_;
  RevocationCounts counts_;
  std::set<std::string_view> keys_;
  std::set<x509::PointName> names_;  // each once, so that its address stands for it
  std::deque<List> lists_;
  std::vector<Listing> listings_;  // by key
  std::map<Shelf, std::vector<const List*>> shelves_;
  std::set<const char*> hashes_;  // that responses name issuers by
  // By serial number, and then by the hashes of the issuer's name and key.
  std::map<std::string_view, std::multimap<std::string, Answer>> answers_;
};

}  // namespace latcrypt::workflows::certs
