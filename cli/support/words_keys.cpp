// The words for what goes wrong with keys.
#include <array>

#include "cli/support/words.h"
#include "latcrypt/keys.h"

namespace latcrypt::cli {
namespace {

constexpr auto wordings = std::to_array<Wording>({
    {cause::no_secret_key, "{detail} needs a secret key, found {found}",
     "use the secret key file that keygen wrote"},
    {cause::no_public_key, "{detail} needs a public key, found {found}",
     "use the public key file that keygen wrote"},
    {cause::secret_key_for_public, "{detail} needs a public key, found {found}",
     "use the .pub file, or make one with 'latcrypt convert --public --to pem'"},
    {cause::not_a_signing_key, "found an encryption key ({found}), wanted a signing key",
     "make one with 'latcrypt keygen -o NAME'"},
    {cause::not_an_encryption_key, "found a signing key ({found}), wanted an encryption key",
     "make one with 'latcrypt keygen -a {wanted} -o NAME'"},
    {cause::passphrase_needed, "the key is encrypted, and --passphrase-file was not given"},
    {cause::no_passphrase_file, "the passphrase file: cannot open: {error}",
     "name a file that holds the passphrase; what you gave is not shown, in case it is the "
     "passphrase itself"},
    {cause::research_set, "{found} is labelled {detail}: do not rely on it"},
});

}  // namespace

std::span<const Wording> key_wordings() { return wordings; }

}  // namespace latcrypt::cli
