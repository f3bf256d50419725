// The words for what goes wrong with manifests and checksum lists.
#include <array>

#include "cli/support/words.h"
#include "latcrypt/manifest.h"
#include "workflows/manifest/source_date.h"

namespace latcrypt::cli {
namespace {

constexpr std::string_view inspect_file = "'latcrypt inspect' says what a file is";
constexpr std::string_view altered = "the manifest is cut or altered, so none of it counts";

constexpr auto manifests_table = std::to_array<Wording>({
    {cause::outside_root, "found a path outside the root, wanted one under {wanted}",
     "give --root a folder that holds every file"},
    {cause::link_not_covered,
     "found a link to {'found'}, wanted one that stays within what is signed",
     "--follow-links signs what links point to, and --keep-links their text"},
    {cause::link_loop, "found a link to a folder above it, wanted no loop",
     "leave it out with --exclude"},
    {cause::excluded, "excluded"},
    {cause::pattern_unused,
     "--exclude {'found'} matches nothing; a pattern with a slash starts at the root"},
    {cause::pattern_malformed, "found the pattern {'found'}, wanted names without **/ or ..",
     "a pattern without a slash matches at any depth, and one with a slash starts at the root"},
    {cause::source_date_malformed, "found {'found'}, wanted Unix seconds",
     "correct or unset the variable"},

    {cause::content_changed, "the file was changed"},
    {cause::mode_changed, "wrong mode: found {found}; wanted {wanted}"},
    {cause::file_added, "the file was added"},
    {cause::file_missing, "the file is missing"},
    {cause::absent, "missing"},
    {cause::link_on_path, "found a symbolic link on its path, wanted none"},
    {cause::link_leaves_root, "found a symbolic link that leaves the root, wanted none"},
    {cause::other_link_target, "found a link to {'found'}, wanted {'wanted'}"},
    {cause::path_not_plain, "found an absolute or roundabout path, wanted a plain relative one"},
    {cause::path_listed_twice, "the manifest lists this path twice"},
    {cause::not_in_manifest, "not in the manifest"},
    {cause::manifest_not_verified, "the manifest does not verify"},

    {cause::manifest_empty, "found an empty file, wanted a manifest's header", inspect_file},
    {cause::no_manifest_header, "found another first line, wanted a manifest's header",
     "'latcrypt inspect' says what a file is; a checksum list needs --sums"},
    {cause::manifest_line_malformed, "line {line}: {detail}", altered},
    {cause::more_after_closing_line,
     "line {line}: found more after the closing line, wanted nothing", altered},
    {cause::no_closing_line, "found no closing line, wanted one", altered},
    {cause::other_entry_count, "the closing line counts {wanted} entries, found {found}", altered},
    {cause::bad_closing_signature, "the closing signature does not match",
     "the manifest was altered, or signed with another --context"},
    {cause::signature_out_of_place,
     "found a signature repeated or moved, wanted each once, in the order of the keys", altered},
    {cause::too_few_signers, "found the signatures of {found key} of those given, wanted {wanted}",
     "each signer adds one with 'latcrypt batch sign --add-signature'"},
    {cause::too_few_keys, "--threshold: found {found distinct key}, wanted at least {wanted}",
     "give each signer's key with -p"},
    {cause::manifest_too_old, "found a manifest of {found}, wanted none before {wanted}"},
    {cause::manifest_undated, "found a manifest without a time, wanted one for --not-before"},
    {cause::every_file_missing, "every file that it lists is missing",
     "check --root, and the names of the files"},
    {cause::needs_version_2, "found a manifest of version 1, wanted 2",
     "verify it, and sign the tree again"},
    {cause::too_many_signatures, "the manifest passes the limit of {wanted} signatures"},
    {cause::hash_has_no_sums, "found a manifest of {found}, wanted sha256 or sha512",
     "sign the tree with --hash sha256"},
    {cause::not_in_sums, "a checksum list has no links or empty folders: left out {found}"},

    {cause::not_own_manifest, "the file exists already",
     "it is not a manifest by the same key; choose another name, or replace it with --force, or "
     "sign it too with --add-signature"},
    {cause::manifest_cosigned,
     "the manifest has another key's signature too, which a new one would lack",
     "replace it with --force, and have it signed again"},
    {cause::files_would_drop_out, "{found file} that it lists would drop out, such as {'wanted'}",
     "name them too, or replace the manifest with --force"},
    {cause::manifest_not_written,
     "no manifest was written, because {found} of {wanted input} failed"},
    {cause::signature_not_added, "no signature was added, because {found} of {wanted file} failed"},
});

}  // namespace

std::span<const Wording> manifest_wordings() { return manifests_table; }

}  // namespace latcrypt::cli
