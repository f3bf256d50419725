// What the commands that sign and verify share.
#pragma once

#include "cli/support/passphrase.h"
#include "cli/support/paths.h"
#include "cli/support/run.h"
#include "latcrypt/signatures.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option key{"-k", "--key", "KEY", "the secret key"};
inline constexpr Option public_key{"-p", "--public-key", "PUB",
                                   "a public key or a certificate; may be repeated", true};
inline constexpr Option context{"", "--context", "TEXT", "what the signature is for; 255 bytes"};
inline constexpr Option prehash{"", "--prehash", "sha256|sha512", "use HashML-DSA"};
inline constexpr Option deterministic{"", "--deterministic", "", "sign without fresh randomness"};
inline constexpr Option signature_out{"-o", "--out", "SIG", "for one FILE; default: FILE.sig"};
inline constexpr Option signature_in{"-s", "--signature", "SIG", "for one FILE; default: FILE.sig"};
inline constexpr Option signature_format{"", "--format", "pem|json|raw", "default: pem"};
inline constexpr Option manifest{"", "--manifest", "FILE", "use one manifest, not .sig files"};
inline constexpr Option root{"", "--root", "DIR", "of the manifest's paths; default: its folder"};
}  // namespace option

// The options of the single form, followed by `own`.
std::vector<Option> with_sign_options(std::vector<Option> own);
std::vector<Option> with_verify_options(std::vector<Option> own);

// The context is a view into `arguments`. A mode that the algorithm lacks is a usage error.
Mode chosen_mode(const Arguments& arguments, const Algorithm& algorithm);
Signer chosen_signer(const Arguments& arguments, Runner& runner);
Verifier chosen_verifier(const Arguments& arguments, Runner& runner);

}  // namespace latcrypt::cli
