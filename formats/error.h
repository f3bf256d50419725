// What a reader throws, and the limits that it enforces.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "latcrypt/latcrypt.h"

namespace latcrypt::formats {

namespace limits {
inline constexpr std::size_t small_file = 1 << 20;  // a key, a signature or a certificate
inline constexpr std::size_t line = 16 << 20;
inline constexpr std::size_t nesting = 64;
inline constexpr std::uint64_t pbkdf2_iterations = 10'000'000;
inline constexpr std::uint64_t scrypt_memory = 1 << 30;
inline constexpr std::size_t age_header = 2 << 20;
inline constexpr std::size_t age_stanzas = 1024;
inline constexpr unsigned age_scrypt_log2_cost = 22;
inline constexpr std::size_t recipients_file = 4 << 20;  // room for a full header's worth
}  // namespace limits

// Malformed input. The message leaves the file's name to the caller and never quotes a secret.
class FormatError : public Error {
 public:
  explicit FormatError(const std::string& message, std::string hint = {})
      : Error(message), hint_(std::move(hint)) {}

  [[nodiscard]] const std::string& hint() const { return hint_; }

 private:
  std::string hint_;
};

// Input that may be well formed, but passes one of the limits.
class LimitError : public FormatError {
 public:
  using FormatError::FormatError;
};

// Input that may be well formed, but is of a kind that we cannot use.
class ForeignError : public FormatError {
 public:
  using FormatError::FormatError;
};

inline std::string found_wanted(std::string_view found, std::string_view wanted) {
  return std::string("found ").append(found).append(", wanted ").append(wanted);
}

inline FormatError refusal(std::string_view found, std::string_view wanted, std::string hint = {}) {
  return FormatError(found_wanted(found, wanted), std::move(hint));
}

inline ForeignError foreign(std::string_view found, std::string_view wanted,
                            std::string hint = {}) {
  return ForeignError(found_wanted(found, wanted), std::move(hint));
}

}  // namespace latcrypt::formats
