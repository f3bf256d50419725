// The words for what goes wrong with age files and their keys.
#include <array>

#include "cli/support/words.h"
#include "latcrypt/age.h"

namespace latcrypt::cli {
namespace {

constexpr auto age_table = std::to_array<Wording>({
    {cause::plugin_identities,
     "passed over {found} of its identities, since latcrypt runs no plugins"},
    {cause::secret_key_as_recipient, "encrypting needs a public key, found {found}",
     "use the .pub file, or make one with 'latcrypt convert --public'"},
    {cause::age_file_as_identity, "found an age file for other keys, wanted a secret key",
     "-k names the key, and the file to decrypt follows"},
    {cause::classic_among_recipients,
     "found both post-quantum and classic recipients, wanted one kind",
     "a quantum computer would open the file through the classic key; replace that with one from "
     "'latcrypt keygen -a {wanted} -o NAME'"},
    {cause::research_among_recipients,
     "found both NTRUEncrypt and other recipients, wanted one kind",
     "the file would be only as safe as its NTRUEncrypt key, which is not for real use"},
    {cause::identity_needed, "a secret key is needed ({detail})", "give it with -k KEY"},
    {cause::for_other_keys, "no match: the file is for other keys ({detail})",
     "give the secret key of one of its recipients with -k"},
    {cause::under_passphrase, "no match: the file is under a passphrase, and not for a key",
     "leave -k out, or add --passphrase-file FILE"},
    {cause::wrong_age_passphrase, "no match: the passphrase is wrong",
     "or else the file is altered"},
    {cause::no_age_suffix, "found a name without .age, wanted one to take that from",
     "'latcrypt decrypt -o OUT FILE' takes any name"},
    {cause::two_inputs_one_output, "found two inputs for this output, wanted one",
     "name each file once; with --out-dir, name a folder above both"},
    {cause::link_leaves_out_dir, "found a link that leaves the output folder, wanted a folder",
     "remove the link, or give --out-dir the place that it leads to"},
    {cause::not_own_age_file, "the file exists already",
     "it is not stamped as an earlier output of this path; choose another name, or replace it with "
     "--force"},
    {cause::named_as_age_file, "named *.age"},
    {cause::not_named_as_age_file, "not named *.age"},
    {cause::times_not_kept,
     "the output's file system does not let us set times, so they are not kept"},
    {cause::stamps_not_kept,
     "the output's file system takes no extended attributes, so --update can skip nothing"},
});

}  // namespace

std::span<const Wording> age_wordings() { return age_table; }

}  // namespace latcrypt::cli
