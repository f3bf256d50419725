// Loading the recipients and identities that a command names.
#pragma once

#include "cli/support/passphrase.h"
#include "formats/age/keys.h"

namespace latcrypt::workflows {

namespace option {
inline constexpr Option recipient{"-r", "--recipient", "RECIPIENT",
                                  "a public key file or age1...; may be repeated", true};
inline constexpr Option recipients_file{"-R", "--recipients-file", "FILE",
                                        "a list of recipients; may be repeated", true};
inline constexpr Option identity{"-k", "--key", "KEY",
                                 "a secret key or age identity file; may be repeated", true};
}  // namespace option

// Both add the files that they read to `inputs`.
std::vector<formats::age::Recipient> load_recipients(const Arguments& arguments, Inputs& inputs);
// Without `shared`, it asks for the passphrase of each key that has one.
std::vector<formats::age::Identity> load_identities(const Arguments& arguments, Passphrase* shared,
                                                    Inputs& inputs);

}  // namespace latcrypt::workflows
