// The CRLs and OCSP responses of a job, each held once. None is believed yet.
#pragma once

#include <map>

#include "formats/dump/records.h"
#include "formats/x509/revocation.h"
#include "workflows/certs/dump.h"
#include "workflows/certs/issuers.h"

namespace latcrypt::workflows::certs {

// By their bytes, so that the order of adding does not matter.
struct Statements {
  std::map<std::string, x509::Crl, std::less<>> crls;
  std::map<std::string, x509::OcspResponse, std::less<>> responses;

  [[nodiscard]] bool empty() const { return crls.empty() && responses.empty(); }
};

// Keeps what a portion holds beside certificates: statements, the certificates inside those, and
// the chains of a log. Tells `failed` of each statement that cannot be read.
void keep_asides(const Portion& portion, Statements& statements, Issuers& issuers,
                 const Dump::Failed& failed);

// For the only pass, which keeps nothing. Tells `failed` of each statement that cannot be read, and
// of all that could revoke a certificate and was not given: a statement, or a possible signer of
// one.
void refuse_asides(const Portion& portion, const Statements& given, const Issuers& issuers,
                   bool checks_revocation, const Dump::Failed& failed);
Failure not_given(const Piece& piece, const formats::dump::Record& record);

}  // namespace latcrypt::workflows::certs
