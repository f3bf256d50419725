// CRLs (RFC 5280, section 5) and OCSP responses (RFC 6960), as views of the caller's bytes.
#pragma once

#include <functional>
#include <vector>

#include "formats/x509/certificate.h"

namespace latcrypt::formats::x509 {

// A CRLReason. Only these two are not for good.
inline constexpr std::uint8_t certificate_hold = 6;
inline constexpr std::uint8_t remove_from_crl = 8;

// As RFC 5280 spells it: "keyCompromise".
std::string_view name_of_reason(std::uint8_t reason);

struct Revocation {
  Time date = 0;
  std::uint8_t reason = 0;
};

// Bit i is that of ReasonFlags, where a hold has the number of its CRLReason.
using Reasons = std::uint16_t;
inline constexpr Reasons all_reasons = 0x1fe;

// A general name as bytes that are equal for names that match.
using PointName = std::string;
PointName point_name_of_directory(ByteView name);

struct DistributionPoint {
  std::vector<PointName> names{};
  Reasons reasons = all_reasons;
  PointName crl_issuer{};  // empty unless the CRL is indirect
};

// Those that the certificate lists, if they parse, and last the one that its issuer stands for.
std::vector<DistributionPoint> distribution_points(const Certificate& certificate);

struct Period {
  Time this_update = 0;
  std::optional<Time> next_update{};
};

// What an issuingDistributionPoint confines a CRL to.
struct CrlScope {
  ByteView der{};
  std::vector<PointName> names{};
  Reasons reasons = all_reasons;
  bool only_users = false;
  bool only_cas = false;
  bool only_attributes = false;
  bool indirect = false;
};

struct Crl : Signed, Period {
  ByteView issuer;
  ByteView authority_key_id;
  std::string_view number;  // both from shortest_integer, or empty
  std::string_view base_number;
  CrlScope scope;
  ByteView entries;
  std::size_t entry_count = 0;
  bool understood = true;  // neither it nor an entry has an unknown critical extension

  [[nodiscard]] bool is_delta() const { return !base_number.empty(); }
};

struct CrlEntry : Revocation {
  std::string_view serial;  // from shortest_integer
  ByteView issuer;          // of the certificate
};

// Throws FormatError.
Crl read_crl(ByteView der);
void each_entry(const Crl& crl, const std::function<void(const CrlEntry&)>& visit);

// What a response says of one certificate.
struct OcspAnswer : Period {
  const char* hash = nullptr;  // of the next two, by libcrypto's name; null if we do not know it
  ByteView issuer_name_hash;
  ByteView issuer_key_hash;
  std::string_view serial;
  bool good = false;
  std::optional<Revocation> revocation;
};

struct OcspResponse : Signed {
  ByteView responder_name;
  ByteView responder_key_hash;  // in place of a name
  std::vector<OcspAnswer> answers;
  std::vector<ByteView> certificates;
  bool understood = true;
};

// Throws FormatError.
OcspResponse read_ocsp_response(ByteView der);

// As a response identifies an issuer's name, and a SubjectPublicKeyInfo.
std::string ocsp_name_hash(const char* hash, ByteView name);
std::string ocsp_key_hash(const char* hash, ByteView spki);

// Consumes an ENUMERATED.
std::uint8_t read_reason(der::Reader& in);

}  // namespace latcrypt::formats::x509
