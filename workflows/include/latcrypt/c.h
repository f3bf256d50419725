/* The C interface of liblatcrypt, for C99 and for other languages. It mirrors latcrypt/latcrypt.h,
 * which says more of each call. No exception leaves it. */
#ifndef LATCRYPT_C_H
#define LATCRYPT_C_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Of a call, and of each item of a batch. Only LATCRYPT_OK is success. */
typedef enum latcrypt_status {
  LATCRYPT_OK = 0,
  LATCRYPT_INVALID = 1,      /* a signature or a ciphertext was checked, and is not good */
  LATCRYPT_BAD_KEY = 2,      /* a key is malformed, or its file cannot be used */
  LATCRYPT_FAILED = 3,       /* the work was not done */
  LATCRYPT_BAD_ARGUMENT = 4, /* such as a null pointer, or a buffer of the wrong size */
  LATCRYPT_NO_DEVICE = 5,    /* under LATCRYPT_DEVICE_GPU, the GPU is missing or has failed */
  LATCRYPT_NO_MEMORY = 6
} latcrypt_status;

/* Why this thread's last call that gives a status did not succeed. Good until its next one. */
const char* latcrypt_last_error(void);
const char* latcrypt_version(void);

/* ---- Algorithms, which the library owns. Null gives null or 0. ---- */

typedef struct latcrypt_algorithm latcrypt_algorithm;

typedef enum latcrypt_size {
  LATCRYPT_SIZE_PUBLIC_KEY = 0,
  LATCRYPT_SIZE_SECRET_KEY = 1,
  LATCRYPT_SIZE_SIGNATURE = 2,
  LATCRYPT_SIZE_DIGEST = 3,
  LATCRYPT_SIZE_CIPHERTEXT = 4,
  LATCRYPT_SIZE_SHARED_SECRET = 5,
  LATCRYPT_SIZE_MESSAGE = 6
} latcrypt_size;

/* Null for an unknown name, and past the last. */
const latcrypt_algorithm* latcrypt_algorithm_find(const char* name);
const latcrypt_algorithm* latcrypt_algorithm_at(size_t index);
const char* latcrypt_algorithm_name(const latcrypt_algorithm* algorithm);
const char* latcrypt_algorithm_kind(const latcrypt_algorithm* algorithm);
const char* latcrypt_algorithm_status(const latcrypt_algorithm* algorithm);
/* `which` is a latcrypt_size. */
size_t latcrypt_algorithm_size(const latcrypt_algorithm* algorithm, int which);

/* ---- Handles. One that cannot be made is set to null, and freeing null does nothing. ---- */

/* A public key, or a secret one with its public half. Threads may share it. */
typedef struct latcrypt_key latcrypt_key;

/* From the scheme's raw encoding. */
latcrypt_status latcrypt_key_from_public(const latcrypt_algorithm* algorithm, const uint8_t* bytes,
                                         size_t size, latcrypt_key** key);
latcrypt_status latcrypt_key_from_secret(const latcrypt_algorithm* algorithm, const uint8_t* bytes,
                                         size_t size, latcrypt_key** key);
/* From a file of a signing key, in any form of latcrypt(5). The passphrase may be null. */
latcrypt_status latcrypt_key_read_public(const char* path, latcrypt_key** key);
latcrypt_status latcrypt_key_read_secret(const char* path, const char* passphrase,
                                         latcrypt_key** key);
const latcrypt_algorithm* latcrypt_key_algorithm(const latcrypt_key* key);
/* Good until the key is freed. */
const uint8_t* latcrypt_key_public_bytes(const latcrypt_key* key, size_t* size);
void latcrypt_key_free(latcrypt_key* key);

/* Threads may share it. */
typedef struct latcrypt_engine latcrypt_engine;

typedef enum latcrypt_device {
  LATCRYPT_DEVICE_AUTO = 0,
  LATCRYPT_DEVICE_CPU = 1,
  LATCRYPT_DEVICE_GPU = 2
} latcrypt_device;

/* `device` is a latcrypt_device. 0 threads stands for every usable core. */
latcrypt_status latcrypt_engine_new(int device, unsigned threads, latcrypt_engine** engine);
void latcrypt_engine_free(latcrypt_engine* engine);

/* ---- Batches ----
 * A batch has `count` items, at least one, and as many results. It returns LATCRYPT_OK only if
 * every item is, and otherwise the highest of their statuses. If the call as a whole fails, each
 * result has its status. An output has a row of the algorithm's size for each item. */

/* Row i is data[i * width, (i + 1) * width), or with `count` + 1 offsets, data[offsets[i],
 * offsets[i + 1]). */
typedef struct latcrypt_rows {
  const uint8_t* data;
  size_t size; /* of `data` */
  size_t width;
  const uint64_t* offsets;
} latcrypt_rows;

typedef struct latcrypt_buffer {
  uint8_t* data;
  size_t size;
} latcrypt_buffer;

/* Either a table, or an encoded key for each item. */
typedef struct latcrypt_keys {
  const latcrypt_key* const* table;
  size_t table_size;
  const uint32_t* index; /* each item's row of the table; null for a single key */
  latcrypt_rows one_time;
} latcrypt_keys;

/* All zero, or a null pointer, is the usual mode. */
typedef struct latcrypt_mode {
  const uint8_t* context;
  size_t context_size;
  const char* prehash; /* such as "sha512" */
  int digests;         /* the messages come from a hasher, which has applied the two above */
  int deterministic;
} latcrypt_mode;

typedef struct latcrypt_result {
  int32_t status; /* a latcrypt_status */
  uint32_t size;  /* of the signature or the message written */
} latcrypt_result;

latcrypt_status latcrypt_generate(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                  latcrypt_buffer public_keys, latcrypt_buffer secret_keys,
                                  latcrypt_result* results, size_t count);
latcrypt_status latcrypt_sign(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                              const latcrypt_keys* keys, const latcrypt_mode* mode,
                              const latcrypt_rows* messages, latcrypt_buffer signatures,
                              latcrypt_result* results, size_t count);
latcrypt_status latcrypt_verify(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                const latcrypt_keys* keys, const latcrypt_mode* mode,
                                const latcrypt_rows* messages, const latcrypt_rows* signatures,
                                latcrypt_result* results, size_t count);
latcrypt_status latcrypt_encapsulate(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                     const latcrypt_keys* keys, latcrypt_buffer ciphertexts,
                                     latcrypt_buffer shared_secrets, latcrypt_result* results,
                                     size_t count);
latcrypt_status latcrypt_decapsulate(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                     const latcrypt_keys* keys, const latcrypt_rows* ciphertexts,
                                     latcrypt_buffer shared_secrets, latcrypt_result* results,
                                     size_t count);
latcrypt_status latcrypt_encrypt(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                 const latcrypt_keys* keys, const latcrypt_rows* messages,
                                 latcrypt_buffer ciphertexts, latcrypt_result* results,
                                 size_t count);
latcrypt_status latcrypt_decrypt(latcrypt_engine* engine, const latcrypt_algorithm* algorithm,
                                 const latcrypt_keys* keys, const latcrypt_rows* ciphertexts,
                                 latcrypt_buffer messages, latcrypt_result* results, size_t count);

/* ---- From a message of any length to its digest, on one thread ---- */

typedef struct latcrypt_hasher latcrypt_hasher;

/* To verify that signature, or to sign if it is null. */
latcrypt_status latcrypt_hasher_new(const latcrypt_key* key, const latcrypt_mode* mode,
                                    const uint8_t* signature, size_t size,
                                    latcrypt_hasher** hasher);
latcrypt_status latcrypt_hasher_update(latcrypt_hasher* hasher, const uint8_t* bytes, size_t size);
/* Sign the digest once only: for Falcon, it has the signature's nonce. */
latcrypt_status latcrypt_hasher_finish(latcrypt_hasher* hasher, latcrypt_buffer digest);
void latcrypt_hasher_free(latcrypt_hasher* hasher);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */
#endif
