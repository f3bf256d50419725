// What the commands that sign and verify share.
#pragma once

#include "cli/support/passphrase.h"
#include "cli/support/paths.h"
#include "cli/support/run.h"
#include "latcrypt/signatures.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option key{"-k", "--key", "KEY",
                            "the secret key: a file, env:NAME, or a name of --via"};
inline constexpr Option service_key{"-k", "--key", "NAME", "a key of --via; may be repeated", true};
inline constexpr Option public_key{"-p", "--public-key", "PUB",
                                   "public keys or certificates, or their folder; may be repeated",
                                   true};
inline constexpr Option raw_algorithm{"-a", "--algorithm", "ALG",
                                      "the set of a raw key, if its size fits several"};
inline constexpr Option certificate{"", "--certificate", "FILE", "the signer's, for --format cms"};
inline constexpr Option context{"", "--context", "TEXT", "what the signature is for; 255 bytes"};
inline constexpr Option prehash{"", "--prehash", "HASH",
                                "use HashML-DSA, with sha256, sha3-512, shake128..."};
inline constexpr Option deterministic{"", "--deterministic", "", "sign without fresh randomness"};
inline constexpr Option signature_out{"-o", "--out", "SIG", "for one FILE; default: FILE.sig"};
inline constexpr Option signature_in{"-s", "--signature", "SIG", "for one FILE; default: FILE.sig"};
inline constexpr Option signature_format{"", "--format", "pem|json|raw|cms", "default: pem"};
inline constexpr Option manifest{"", "--manifest", "FILE", "use one manifest, not .sig files"};
inline constexpr Option root{"", "--root", "DIR", "of the manifest's paths; default: its folder"};
}  // namespace option

// The options of the single form, followed by `own`.
std::vector<Option> with_sign_options(std::vector<Option> own);
std::vector<Option> with_verify_options(std::vector<Option> own);

Prehash chosen_prehash(const Arguments& arguments);
// The context is a view into `arguments`. A mode that no key has is a usage error.
Signer chosen_signer(const Arguments& arguments, Runner& runner,
                     const Algorithm* certified = nullptr);
// Also tells the report whether to name the key that matches.
Verifier chosen_verifier(const Arguments& arguments, Run& run);

}  // namespace latcrypt::cli
