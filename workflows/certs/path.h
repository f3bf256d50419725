// One path, and the steps along it (RFC 5280, section 6.1).
#pragma once

#include "formats/x509/policies.h"
#include "workflows/certs/issuer_search.h"
#include "workflows/certs/revocations.h"
#include "workflows/certs/trust.h"

namespace latcrypt::workflows::certs {

// What a path comes to. Among paths, the highest rank counts.
struct Judgement {
  WorstFault fault{Validity::valid};
  const Issuer* anchor = nullptr;  // if the path reaches one
  bool revocation_checked = false;
  bool quantum_safe = false;

  [[nodiscard]] auto rank() const {
    return std::tie(fault.validity, revocation_checked, quantum_safe);
  }
};

// What a path, from its top down to some issuer, means for the certificates below.
struct Path : Judgement {
  std::size_t length = 0;
  // The rest is kept only while a further constraint could matter.
  std::uint64_t cas_left = UINT64_MAX;        // max_path_length
  const Issuer* limiter = nullptr;            // who set that
  std::vector<const Issuer*> constrainers{};  // those with name constraints
  std::optional<x509::PolicyState> policies{};
  x509::Time issuing_end = INT64_MAX;
  Vantage vantage{};  // empty without revocation data

  [[nodiscard]] bool is_as_good_as(const Path& other) const;
};

struct PathRules {
  static constexpr std::size_t longest_chain =
      16;  // certificates, the anchor and the last included

  x509::Time now;
  const Trust& trust;
  x509::PolicyInputs policies{};
  std::optional<std::string> purpose{};  // the contents of its OID
  const Revocations* revocations = nullptr;
  bool needs_revocation_status = false;

  [[nodiscard]] Path begin_at(const Issuer& anchor) const;
  [[nodiscard]] Path extend(Path path, const Issuer& issuer, const Links& links) const;
  // The step to any certificate, without its own faults.
  [[nodiscard]] Judgement step_down(const Path& path, const x509::Certificate& certificate,
                                    const Links& links, bool ends_path) const;
  // What the user asks of the certificate at the end, and a signer of revocation data need not
  // meet.
  [[nodiscard]] WorstFault unfitness(const Path& path, const x509::Certificate& certificate) const;
  [[nodiscard]] WorstFault own_faults(const x509::Certificate& certificate) const;
  [[nodiscard]] WorstFault purpose_fault(const x509::Certificate& certificate) const;

 private:
  [[nodiscard]] WorstFault faults_as_issuer(const Path& path, const Issuer& issuer) const;
  void take_constraints(Path& path, const Issuer& issuer) const;
};

// An old root may lack basicConstraints, and --ca vouches for it.
bool acts_as_ca(const Issuer& issuer);
// An issuer's own fault, as the certificates below it have it.
WorstFault blame(const x509::Certificate& issuer, WorstFault fault);

}  // namespace latcrypt::workflows::certs
