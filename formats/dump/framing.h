// Finding certificates, CRLs and OCSP responses among binary data, and inside PKCS#7 bundles
// (RFC 5652, section 5.1).
#pragma once

#include <optional>
#include <vector>

#include "formats/bytes.h"

namespace latcrypt::formats::dump {

// The next five need this many bytes from where an element starts, unless the data ends sooner.
inline constexpr std::size_t start_size = 96;

// By the first fields alone. Random bytes pass about once in 2^45.
bool starts_certificate_or_crl(ByteView bytes);
bool starts_bundle(ByteView bytes);
bool starts_response(ByteView bytes);
bool starts_binary(ByteView bytes);

// Whether `bytes` are what would follow a whole element: nothing, another, or a PEM block.
bool starts_next(ByteView bytes);

// By as much of it as there is, which must reach past its issuer.
bool is_crl(ByteView bytes);
// Whether the bytes are one key or one request for a certificate, and nothing else.
bool is_key_or_request(ByteView bytes);

// The first offset in [from, to) at which starts_binary holds, or else `to`.
std::size_t find_binary(ByteView bytes, std::size_t from, std::size_t to);

// The size that the first element's header gives it, which may be more than there is.
std::optional<std::size_t> claimed_size(ByteView bytes);
// The size of the first element, which may have BER's indefinite lengths. Nothing unless all of it
// is there.
std::optional<std::size_t> element_size(ByteView bytes);

// The size of the first certificate when its length is in doubt: it ends no later than `next`,
// where something else begins.
std::size_t doubtful_size(ByteView bytes, std::size_t next);

struct Bundle {
  std::vector<ByteView> certificates;
  std::vector<ByteView> crls;
  std::vector<ByteView> ocsp_responses;  // RFC 5940
  ByteView content;                      // the next two whole, and unchecked
  ByteView signers;
};

// Throws FormatError.
Bundle read_bundle(ByteView bytes);

struct Signing {
  ByteView content_type;  // the whole OID
  bool has_content;
  std::vector<ByteView> signers;
};

// Likewise.
Signing read_signing(const Bundle& bundle);

}  // namespace latcrypt::formats::dump
