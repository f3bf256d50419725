// From C's pointers to the library's types, and from its exceptions to statuses.
#pragma once

#include <optional>

#include "latcrypt/c.h"
#include "latcrypt/latcrypt.h"

// NOLINTBEGIN(readability-identifier-naming): C names them
struct latcrypt_key {
  latcrypt::PublicKey public_half;
  std::optional<latcrypt::SecretKey> secret_half{};
  latcrypt::Prehash only_prehash = latcrypt::Prehash::none;
};

struct latcrypt_engine : latcrypt::Engine {
  using Engine::Engine;
};

struct latcrypt_hasher : latcrypt::Hasher {
  using Hasher::Hasher;
};
// NOLINTEND(readability-identifier-naming)

namespace latcrypt::c {

// Notes the words for latcrypt_last_error, and gives the status.
latcrypt_status report(latcrypt_status status, std::string_view words) noexcept;
// Of the exception that is being handled. An Error gives `refusal`.
latcrypt_status report_exception(latcrypt_status refusal) noexcept;

// All that follow throw std::invalid_argument.

template <class T>
T& present(T* pointer) {
  return pointer != nullptr ? *pointer : throw std::invalid_argument("a pointer is null");
}

template <class T>
std::span<T> span_of(T* data, std::size_t size) {
  return size == 0 ? std::span<T>() : std::span(&present(data), size);
}

inline const Algorithm& algorithm_of(const latcrypt_algorithm* handle) {
  return present(reinterpret_cast<const Algorithm*>(handle));
}

Mode mode_of(const latcrypt_mode* mode);
void check_prehash(const latcrypt_key& key, const Mode& mode);

}  // namespace latcrypt::c
