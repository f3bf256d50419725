// The words for what goes wrong with keys, and with converting and inspecting files.
#include <array>

#include "cli/support/words.h"
#include "latcrypt/convert.h"
#include "latcrypt/inspect.h"

namespace latcrypt::cli {
namespace {

constexpr std::string_view see_convert = "see 'latcrypt convert --help'";

constexpr auto keys_table = std::to_array<Wording>({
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
    {cause::not_stated_algorithm, "found {found}, wanted {wanted}", "leave --algorithm out"},
    {cause::variable_unset, "the variable is empty or not set",
     "export it, and write env:NAME without a $; a file of this name is ./env:NAME"},
    {cause::no_key_in_folder,
     "found no public key for signatures in the folder, wanted at least one",
     "'latcrypt inspect' shows what each file is"},
    {cause::too_many_keys, "the keys pass the limit of {wanted}"},
    {cause::no_leaf_certificate, "found only certificates that issue each other, wanted a leaf"},
    {cause::no_certificate, "found {found}, wanted a certificate"},
    {cause::passphrase_needed, "the key is encrypted, and --passphrase-file was not given"},
    {cause::no_passphrase_file, "the passphrase file: cannot open: {error}",
     "name a file that holds the passphrase; what you gave is not shown, in case it is the "
     "passphrase itself"},
    {cause::research_set, "{found} is labelled {detail}: do not rely on it"},

    {cause::no_algorithm, "no algorithm was chosen"},
    {cause::research_not_allowed, "this set is labelled {detail}, so it needs --allow-research"},
    {cause::passphrase_not_in_form, "{found} cannot have a passphrase; use pem or der"},
    {cause::empty_new_passphrase, "found an empty passphrase, wanted at least one character"},
    {cause::no_age_form, "--format age needs -a {wanted}"},
    {cause::test_pair_for_many, "--seed determines one key, so it needs --count 1",
     "see 'latcrypt batch keygen --help'"},
    {cause::not_generated, "key generation failed"},

    {cause::not_key_or_signature, "found {found}, wanted a key or a signature",
     "a raw signature needs --public-key, and a raw key may need --algorithm"},
    {cause::not_raw_signature, "found {found byte}, wanted a raw {wanted} signature"},
    {cause::algorithm_has_no_prehash, "{found} has no context and no pre-hash", see_convert},
    {cause::passphrase_would_be_lost,
     "{found} cannot have a passphrase; use pem or der, or --no-passphrase", see_convert},
    {cause::no_new_passphrase, "no passphrase was given for the output", see_convert},
    {cause::signature_for_age, "--to age is for keys", see_convert},
    {cause::signature_for_bouncy_castle,
     "--to bc is for keys; Bouncy Castle reads --to raw signatures", see_convert},
    {cause::stray_public_only, "--public does not apply to {found}", see_convert},
    {cause::stray_add_protection, "--passphrase does not apply to {found}", see_convert},
    {cause::stray_remove_protection, "--no-passphrase does not apply to {found}", see_convert},
    {cause::stray_passphrase_file, "--passphrase-file does not apply to {found}", see_convert},
    {cause::stray_new_passphrase_file, "--new-passphrase-file does not apply to {found}",
     see_convert},
    {cause::stray_public_key, "--public-key does not apply to {found}", see_convert},
    {cause::stray_prehash, "--prehash does not apply to {found}", see_convert},
    {cause::raw_key_loses_prehash, "a raw key does not say that it is for pre-hashing only"},
    {cause::raw_signature_loses_prehash, "verify the raw signature with --prehash {found}"},

    {cause::unknown_kind_of_file,
     "found {found}, wanted a key, a signature, a manifest, a certificate or an age file"},
    {cause::too_large_to_inspect,
     "the file is no manifest, and passes the limit of {wanted} MiB for a key or signature"},
    {cause::manifest_cut_or_altered,
     "found a manifest that is cut or altered, wanted a closing line that counts its entries"},
});

}  // namespace

std::span<const Wording> key_wordings() { return keys_table; }

}  // namespace latcrypt::cli
