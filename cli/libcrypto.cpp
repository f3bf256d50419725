// The program's calls to libcrypto, which is loaded at the first of them. Signing and verifying
// with ML-DSA make none, and loading it would take a quarter of the time that one small file does.
// A function that is missing here still works, but brings that cost back.
#include <dlfcn.h>
#include <openssl/bn.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/macros.h>
#include <openssl/objects.h>
#include <openssl/params.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>

#include <cstddef>
#include <tuple>

#include "workflows/io/failure.h"

namespace {

void* or_fail(void* address) {
  if (address == nullptr) {
    throw latcrypt::cli::Failure("", std::string("cannot load libcrypto: ") + dlerror(),
                                 "install OpenSSL's libraries");
  }
  return address;
}

// Bound at once, as the program is: lazy binding would save registers with secrets on the stack.
void* find(const char* name) {
  static void* const library =
      or_fail(dlopen("libcrypto.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION), RTLD_NOW));
  return or_fail(dlsym(library, name));
}

template <class Function>
struct Signature;

template <class R, class... Parameters>
struct Signature<R(Parameters...)> {
  using Result = R;
  template <std::size_t I>
  using Parameter = std::tuple_element_t<I, std::tuple<Parameters...>>;
};

}  // namespace

// LC_LIST_n(each, f) is each(f, 0), ..., each(f, n - 1).
#define LC_LIST_0(each, f)
#define LC_LIST_1(each, f) each(f, 0)
#define LC_LIST_2(each, f) LC_LIST_1(each, f), each(f, 1)
#define LC_LIST_3(each, f) LC_LIST_2(each, f), each(f, 2)
#define LC_LIST_4(each, f) LC_LIST_3(each, f), each(f, 3)
#define LC_LIST_5(each, f) LC_LIST_4(each, f), each(f, 4)
#define LC_LIST_6(each, f) LC_LIST_5(each, f), each(f, 5)
#define LC_LIST_7(each, f) LC_LIST_6(each, f), each(f, 6)
#define LC_LIST_8(each, f) LC_LIST_7(each, f), each(f, 7)
#define LC_LIST_10(each, f) LC_LIST_8(each, f), each(f, 8), each(f, 9)
#define LC_PARAMETER(f, i) Signature<decltype(f)>::Parameter<i> argument##i
#define LC_ARGUMENT(f, i) argument##i

// Defines f as its header declares it. A wrong count of parameters does not compile.
#define LC_FORWARD(f, count)                                                 \
  extern "C" [[gnu::visibility("hidden")]] Signature<decltype(f)>::Result f( \
      LC_LIST_##count(LC_PARAMETER, f)) {                                    \
    static const auto real = reinterpret_cast<decltype(&(f))>(find(#f));     \
    return real(LC_LIST_##count(LC_ARGUMENT, f));                            \
  }

LC_FORWARD(BN_CTX_free, 1)
LC_FORWARD(BN_CTX_new, 0)
LC_FORWARD(BN_add, 3)
LC_FORWARD(BN_asc2bn, 2)
LC_FORWARD(BN_cmp, 2)
LC_FORWARD(BN_free, 1)
LC_FORWARD(BN_kronecker, 3)
LC_FORWARD(BN_lebin2bn, 3)
LC_FORWARD(BN_mod_mul, 5)
LC_FORWARD(BN_mul, 4)
LC_FORWARD(BN_new, 0)
LC_FORWARD(BN_sqr, 3)
LC_FORWARD(BN_sub, 3)
LC_FORWARD(BN_value_one, 0)
LC_FORWARD(EC_GROUP_free, 1)
LC_FORWARD(EC_GROUP_new_by_curve_name, 1)
LC_FORWARD(EC_POINT_free, 1)
LC_FORWARD(EC_POINT_new, 1)
LC_FORWARD(EC_POINT_oct2point, 5)
LC_FORWARD(ERR_clear_error, 0)
LC_FORWARD(ERR_get_error, 0)
LC_FORWARD(ERR_reason_error_string, 1)
LC_FORWARD(EVP_CIPHER_CTX_ctrl, 4)
LC_FORWARD(EVP_CIPHER_CTX_free, 1)
LC_FORWARD(EVP_CIPHER_CTX_new, 0)
LC_FORWARD(EVP_CIPHER_fetch, 3)
LC_FORWARD(EVP_CipherFinal_ex, 3)
LC_FORWARD(EVP_CipherInit_ex, 6)
LC_FORWARD(EVP_CipherInit_ex2, 6)
LC_FORWARD(EVP_CipherUpdate, 5)
LC_FORWARD(EVP_DigestFinal_ex, 3)
LC_FORWARD(EVP_DigestInit_ex, 3)
LC_FORWARD(EVP_DigestInit_ex2, 3)
LC_FORWARD(EVP_DigestUpdate, 3)
LC_FORWARD(EVP_DigestVerify, 5)
LC_FORWARD(EVP_DigestVerifyInit_ex, 7)
LC_FORWARD(EVP_EncryptInit_ex, 5)
LC_FORWARD(EVP_EncryptUpdate, 5)
LC_FORWARD(EVP_MAC_CTX_dup, 1)
LC_FORWARD(EVP_MAC_CTX_free, 1)
LC_FORWARD(EVP_MAC_CTX_new, 1)
LC_FORWARD(EVP_MAC_fetch, 3)
LC_FORWARD(EVP_MAC_final, 4)
LC_FORWARD(EVP_MAC_free, 1)
LC_FORWARD(EVP_MAC_init, 4)
LC_FORWARD(EVP_MAC_update, 3)
LC_FORWARD(EVP_MD_CTX_free, 1)
LC_FORWARD(EVP_MD_CTX_get0_md, 1)
LC_FORWARD(EVP_MD_CTX_new, 0)
LC_FORWARD(EVP_PBE_scrypt, 10)
LC_FORWARD(EVP_PKEY_CTX_set_rsa_mgf1_md_name, 3)
LC_FORWARD(EVP_PKEY_CTX_set_rsa_padding, 2)
LC_FORWARD(EVP_PKEY_CTX_set_rsa_pss_saltlen, 2)
LC_FORWARD(EVP_PKEY_free, 1)
LC_FORWARD(EVP_PKEY_get_bits, 1)
LC_FORWARD(EVP_PKEY_is_a, 2)
LC_FORWARD(EVP_aes_128_cbc, 0)
LC_FORWARD(EVP_aes_192_cbc, 0)
LC_FORWARD(EVP_aes_256_cbc, 0)
LC_FORWARD(EVP_aes_256_ecb, 0)
LC_FORWARD(EVP_des_ede3_cbc, 0)
LC_FORWARD(EVP_sha1, 0)
LC_FORWARD(EVP_sha224, 0)
LC_FORWARD(EVP_sha256, 0)
LC_FORWARD(EVP_sha384, 0)
LC_FORWARD(EVP_sha512, 0)
LC_FORWARD(EVP_sha512_224, 0)
LC_FORWARD(EVP_sha512_256, 0)
LC_FORWARD(OBJ_txt2nid, 1)
LC_FORWARD(OSSL_PARAM_construct_end, 0)
LC_FORWARD(OSSL_PARAM_construct_utf8_string, 3)
LC_FORWARD(PKCS5_PBKDF2_HMAC, 8)
LC_FORWARD(d2i_PUBKEY, 3)
