#include "workflows/certs/statements.h"

namespace latcrypt::workflows::certs {
namespace {

using formats::dump::Role;

// Returns null if it is there already.
template <class Statement>
const Statement* keep(std::map<std::string, Statement, std::less<>>& kept, ByteView der,
                      Statement (*read)(ByteView)) {
  const auto [place, is_new] = kept.try_emplace(std::string(formats::text_of(der)));
  try {
    return is_new ? &(place->second = read(formats::bytes_of(place->first))) : nullptr;
  } catch (const formats::FormatError&) {
    kept.erase(place);
    throw;
  }
}

// If one is broken, what needed it has an unknown issuer.
void offer(ByteView der, Issuers& issuers) {
  try {
    issuers.add(x509::read_certificate(der), false);
  } catch (const formats::FormatError&) {
    return;
  }
}

Failure failure_of(const Piece& piece, const formats::dump::Record& record, Cause cause,
                   std::string detail) {
  return Failure({.cause = cause,
                  .file = piece.path + piece.place_of(record).suffix(),
                  .found = record.role == Role::crl             ? "CRL"
                           : record.role == Role::ocsp_response ? "OCSP response"
                                                                : "issuer",
                  .detail = std::move(detail)});
}

}  // namespace

void keep_asides(const Portion& portion, Statements& statements, Issuers& issuers,
                 const Dump::Failed& failed) {
  portion.each_aside([&](const Piece& piece, const formats::dump::Record& record) {
    const ByteView der = portion.records.der(record);
    try {
      if (record.role == Role::issuer) {
        offer(der, issuers);
      } else if (!record.fault.empty()) {
        throw formats::FormatError(record.fault);
      } else if (record.role == Role::crl) {
        keep(statements.crls, der, x509::read_crl);
      } else if (record.role == Role::ocsp_response) {
        if (const auto* response = keep(statements.responses, der, x509::read_ocsp_response)) {
          for (const ByteView certificate : response->certificates) {
            offer(certificate, issuers);
          }
        }
      }
    } catch (const formats::FormatError& error) {
      failed(failure_of(piece, record, cause::statement_unreadable, error.what()));
    }
  });
}

void refuse_asides(const Portion& portion, const Statements& given, const Issuers& issuers,
                   bool checks_revocation, const Dump::Failed& failed) {
  portion.each_aside([&](const Piece& piece, const formats::dump::Record& record) {
    const ByteView der = portion.records.der(record);
    bool is_new = false;
    try {
      if (record.role == Role::issuer) {
        is_new = !given.empty() && issuers.find(der) == nullptr;
      } else if (!record.fault.empty()) {
        throw formats::FormatError(record.fault);
      } else if (record.role == Role::crl && !given.crls.contains(formats::text_of(der))) {
        x509::read_crl(der);
        is_new = true;
      } else if (record.role == Role::ocsp_response &&
                 !given.responses.contains(formats::text_of(der))) {
        x509::read_ocsp_response(der);
        is_new = true;
      }
    } catch (const formats::FormatError& error) {
      failed(failure_of(piece, record, cause::statement_unreadable, error.what()));
    }
    if (is_new && checks_revocation) {
      failed(not_given(piece, record));
    }
  });
}

Failure not_given(const Piece& piece, const formats::dump::Record& record) {
  return failure_of(piece, record, cause::not_given, {});
}

}  // namespace latcrypt::workflows::certs
