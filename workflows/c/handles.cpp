// Algorithms, keys, engines and hashers, for C.
#include "formats/bytes.h"
#include "latcrypt/keys.h"
#include "workflows/c/boundary.h"

namespace latcrypt::c {
namespace {

const latcrypt_algorithm* handle_of(const Algorithm* algorithm) {
  return reinterpret_cast<const latcrypt_algorithm*>(algorithm);
}

// The library's names are whole literals or strings, so a zero follows each.
const char* text_in(const latcrypt_algorithm* handle, std::string_view Algorithm::*member) {
  return handle != nullptr ? (reinterpret_cast<const Algorithm*>(handle)->*member).data() : nullptr;
}

template <class Step>
latcrypt_status guarded(const Step& step, latcrypt_status refusal = LATCRYPT_BAD_ARGUMENT) noexcept
    try {
  step();
  return report(LATCRYPT_OK, "");
} catch (...) {
  return report_exception(refusal);
}

template <class Handle, class Make>
latcrypt_status make(Handle** handle, const Make& value,
                     latcrypt_status refusal = LATCRYPT_BAD_ARGUMENT) noexcept {
  return guarded(
      [&] {
        present(handle) = nullptr;
        *handle = std::make_unique<Handle>(value()).release();
      },
      refusal);
}

}  // namespace
}  // namespace latcrypt::c

namespace c = latcrypt::c;
using latcrypt::Algorithm;

const char* latcrypt_version() { return latcrypt::version().data(); }

const latcrypt_algorithm* latcrypt_algorithm_find(const char* name) {
  const Algorithm* found = nullptr;
  c::guarded([&] { found = latcrypt::find_algorithm(&c::present(name)); });
  return c::handle_of(found);
}

const latcrypt_algorithm* latcrypt_algorithm_at(size_t index) {
  const Algorithm* found = nullptr;
  c::guarded([&] {
    found = index < latcrypt::algorithms().size() ? latcrypt::algorithms()[index] : nullptr;
  });
  return c::handle_of(found);
}

const char* latcrypt_algorithm_name(const latcrypt_algorithm* algorithm) {
  return c::text_in(algorithm, &Algorithm::name);
}

const char* latcrypt_algorithm_kind(const latcrypt_algorithm* algorithm) {
  return c::text_in(algorithm, &Algorithm::kind);
}

const char* latcrypt_algorithm_status(const latcrypt_algorithm* algorithm) {
  return c::text_in(algorithm, &Algorithm::status);
}

size_t latcrypt_algorithm_size(const latcrypt_algorithm* algorithm, int which) {
  constexpr std::array sizes{&Algorithm::public_key_size, &Algorithm::secret_key_size,
                             &Algorithm::signature_size,  &Algorithm::digest_size,
                             &Algorithm::ciphertext_size, &Algorithm::shared_secret_size,
                             &Algorithm::message_size};
  const auto place = static_cast<std::size_t>(which);
  return algorithm != nullptr && place < sizes.size() ? c::algorithm_of(algorithm).*sizes[place]
                                                      : 0;
}

latcrypt_status latcrypt_key_from_public(const latcrypt_algorithm* algorithm, const uint8_t* bytes,
                                         size_t size, latcrypt_key** key) {
  const auto value = [&] {
    return latcrypt_key{{c::algorithm_of(algorithm), c::span_of(bytes, size)}};
  };
  return c::make(key, value, LATCRYPT_BAD_KEY);
}

latcrypt_status latcrypt_key_from_secret(const latcrypt_algorithm* algorithm, const uint8_t* bytes,
                                         size_t size, latcrypt_key** key) {
  const auto value = [&] {
    const latcrypt::SecretKey secret(c::algorithm_of(algorithm), c::span_of(bytes, size));
    return latcrypt_key{secret.public_key(), secret};
  };
  return c::make(key, value, LATCRYPT_BAD_KEY);
}

latcrypt_status latcrypt_key_read_public(const char* path, latcrypt_key** key) {
  const auto value = [&] {
    latcrypt::Runner runner;
    const latcrypt::VerifyingKey read = read_verifying_key(runner, &c::present(path));
    return latcrypt_key{read.key, {}, read.only_prehash};
  };
  return c::make(key, value, LATCRYPT_BAD_KEY);
}

latcrypt_status latcrypt_key_read_secret(const char* path, const char* passphrase,
                                         latcrypt_key** key) {
  const auto value = [&] {
    latcrypt::Runner runner;
    const auto give = [&] { return latcrypt::formats::bytes_of(passphrase); };
    const latcrypt::SigningKey read = read_signing_key(
        runner, &c::present(path), passphrase != nullptr ? give : latcrypt::AskPassphrase());
    return latcrypt_key{read.key.public_key(), read.key, read.only_prehash};
  };
  return c::make(key, value, LATCRYPT_BAD_KEY);
}

const latcrypt_algorithm* latcrypt_key_algorithm(const latcrypt_key* key) {
  return key != nullptr ? c::handle_of(&key->public_half.algorithm()) : nullptr;
}

const uint8_t* latcrypt_key_public_bytes(const latcrypt_key* key, size_t* size) {
  const latcrypt::ByteView bytes = key != nullptr ? key->public_half.bytes() : latcrypt::ByteView();
  if (size != nullptr) {
    *size = bytes.size();
  }
  return bytes.data();
}

void latcrypt_key_free(latcrypt_key* key) { delete key; }

latcrypt_status latcrypt_engine_new(int device, unsigned threads, latcrypt_engine** engine) {
  return c::make(engine, [&] {
    if (device < LATCRYPT_DEVICE_AUTO || device > LATCRYPT_DEVICE_GPU) {
      throw std::invalid_argument("there is no such device");
    }
    return latcrypt::EngineOptions{static_cast<latcrypt::Device>(device), threads};
  });
}

void latcrypt_engine_free(latcrypt_engine* engine) { delete engine; }

latcrypt_status latcrypt_hasher_new(const latcrypt_key* key, const latcrypt_mode* mode,
                                    const uint8_t* signature, size_t size,
                                    latcrypt_hasher** hasher) {
  return c::make(hasher, [&] {
    c::check_prehash(c::present(key), c::mode_of(mode));
    if (signature != nullptr) {
      return latcrypt_hasher(key->public_half, {signature, size}, c::mode_of(mode));
    }
    return key->secret_half ? latcrypt_hasher(*key->secret_half, c::mode_of(mode))
                            : throw std::invalid_argument("signing needs a secret key");
  });
}

latcrypt_status latcrypt_hasher_update(latcrypt_hasher* hasher, const uint8_t* bytes, size_t size) {
  return c::guarded([&] { c::present(hasher).update(c::span_of(bytes, size)); });
}

latcrypt_status latcrypt_hasher_finish(latcrypt_hasher* hasher, latcrypt_buffer digest) {
  return c::guarded([&] { c::present(hasher).finish(c::span_of(digest.data, digest.size)); });
}

void latcrypt_hasher_free(latcrypt_hasher* hasher) { delete hasher; }
