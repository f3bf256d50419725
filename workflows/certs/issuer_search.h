// Finding out who signed each of many certificates, CRLs or responses.
#pragma once

#include <functional>

#include "formats/memo.h"
#include "latcrypt/runner.h"
#include "workflows/certs/issuers.h"
#include "workflows/certs/signature_batch.h"
#include "workflows/certs/worst_fault.h"

namespace latcrypt::workflows::certs {

// What the signature of one certificate leads to.
struct Links {
  std::vector<const IssuerKey*> keys;  // that it verifies under
  bool self_signed = false;
  // Without such a key or its own signature, why not. Otherwise signature-ok or weak.
  WorstFault signature;
  std::optional<Reason> remark;  // on a forbidden form that was taken
};

// One certificate in a search. It serves again for another, which saves its allocations.
class Query {
 public:
  // Throws FormatError.
  void read(ByteView der);
  // In place of a certificate.
  void read(const x509::Signed& statement, std::vector<const IssuerKey*> candidates);

  [[nodiscard]] const x509::Certificate& certificate() const { return certificate_; }
  [[nodiscard]] const x509::SignatureAlgorithm& algorithm() const { return *algorithm_; }

  Links links;

 private:
  friend class IssuerSearch;

  void identify();
  [[nodiscard]] bool has_signer() const { return !links.keys.empty() || links.self_signed; }

  x509::Certificate certificate_;
  std::shared_ptr<const x509::SignatureAlgorithm> algorithm_;
  const Namesakes* namesakes_ = nullptr;
  bool self_issued_ = false;
  std::vector<const IssuerKey*> candidates_;  // null stands for the certificate itself
  std::size_t tried_ = 0;
  bool has_all_candidates_ = false;
  const x509::SubjectKey* key_ = nullptr;  // of the check under way
  x509::Verification answer_;
  std::unique_ptr<x509::SubjectKey> own_key_;
};

// It goes in rounds, each of which checks one more candidate for every certificate that needs it.
class IssuerSearch {
 public:
  // Asked after each key that is found: whether no other could matter.
  using IsEnough = std::function<bool(const Query&)>;

  // With `signatures_only`, it takes forbidden encodings, and tries a certificate's own key even if
  // the names differ.
  IssuerSearch(const Issuers& issuers, bool signatures_only, Engine& engine)
      : issuers_(issuers), signatures_only_(signatures_only), batch_(engine) {}

  // The query must stay in place until run, which sets the links of all that were added.
  void add(Query& query);
  void run(const IsEnough& is_enough);

 private:
  struct IssuerName {
    std::string comparable;
    const Namesakes* namesakes;
  };

  // Each says whether the search goes on.
  bool begin(Query& query);
  bool add_check(Query& query);
  bool has_candidate(Query& query) const;
  bool take_answer(Query& query, const IsEnough& is_enough) const;
  static void end(Query& query);
  // Notes that the last candidate could not be checked.
  static void pass_over(Query& query, Reason why);

  const Issuers& issuers_;
  bool signatures_only_;
  SignatureBatch batch_;
  std::vector<Query*> pending_;  // each has a check in the batch
  formats::Memo<IssuerName> issuer_names_;
  std::string subject_;
};

// Why no verdict can rest on a signature of this algorithm, if that is so.
std::optional<Reason> algorithm_obstacle(const x509::Identifier& algorithm, bool signatures_only);

// Of a signature that verifies: signature-ok or weak. `key` may be null.
WorstFault strength_of(const x509::SignatureAlgorithm& algorithm, const x509::SubjectKey* key);

// Every link of `count` things, on all cores. `read` fills a query, or says that it needs none.
std::vector<Links> search_all(Runner& runner, const Issuers& issuers, bool signatures_only,
                              std::size_t count,
                              const std::function<bool(std::size_t, Query&)>& read);

}  // namespace latcrypt::workflows::certs
