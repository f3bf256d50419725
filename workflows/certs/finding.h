// The verdicts on a certificate.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace latcrypt::workflows::certs {

// From worst to best. On one path the worst counts, and among paths the best.
enum class Standing : std::uint8_t {
  malformed,
  precertificate,
  unsupported,
  unknown_issuer,
  bad_signature,
  untrusted,
  constraint,
  not_yet_valid,
  expired,
  signature_ok,
  valid,
};

inline constexpr std::array<std::string_view, 11> standing_names{
    "malformed",  "precertificate", "unsupported", "unknown-issuer", "bad-signature", "untrusted",
    "constraint", "not-yet-valid",  "expired",     "signature-ok",   "valid"};

inline std::string_view name_of(Standing standing) {
  return standing_names[static_cast<std::size_t>(standing)];
}

inline bool is_good(Standing standing) { return standing >= Standing::signature_ok; }

struct Finding {
  Standing standing = Standing::malformed;
  std::string reason{};  // for a good one, a remark or nothing

  void worsen(Standing to, std::string why) {
    if (to < standing) {
      *this = {to, std::move(why)};
    }
  }
};

inline constexpr std::size_t longest_chain = 16;  // certificates, the anchor and the last included
inline constexpr std::size_t most_checks = 100;   // of one certificate's signature

}  // namespace latcrypt::workflows::certs
