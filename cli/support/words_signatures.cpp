// The words for what goes wrong with signatures and manifests.
#include <array>

#include "cli/support/words.h"
#include "latcrypt/manifest.h"

namespace latcrypt::cli {
namespace {

constexpr std::string_view inspect_it = "'latcrypt inspect' shows what a key or signature is";
constexpr std::string_view inspect_file = "'latcrypt inspect' says what a file is";
constexpr std::string_view altered = "the manifest is cut or altered, so none of it counts";

constexpr auto signatures_table = std::to_array<Wording>({
    {cause::bad_signature, "the signature does not match"},
    {cause::signature_missing, "the signature is missing"},
    {cause::signature_without_file, "found a signature without its file, wanted both"},
    {cause::signature_not_signed, "not signed: its name is that of a signature"},
    {cause::named_as_signature, "named *.sig"},
    {cause::other_key, "signed by another key, {found}...", inspect_it},
    {cause::other_algorithm, "found {found}, wanted {wanted}", inspect_it},
    {cause::other_prehash, "found the pre-hash {found}, wanted the pre-hash {wanted}", inspect_it},
    {cause::not_prehashed, "found no pre-hash, wanted the pre-hash {wanted}", inspect_it},
    {cause::signature_size,
     "found {found byte}, wanted PEM, JSON or the {wanted} of a raw {detail} signature"},
    {cause::key_not_for_prehash, "the key is not for the pre-hash {found}"},
    {cause::key_needs_prehash, "this key signs only {wanted} pre-hashes", "add --prehash {wanted}"},
    {cause::like_closing_message,
     "found the bytes that begin a manifest's closing message, wanted others",
     "its signature could pass for a manifest's; sign it inside an archive"},
    {cause::not_own_signature, "the file exists already",
     "it is not a signature by the same key; choose another name, or replace it with --force"},
    {cause::not_signed, "signing failed"},
    {cause::not_verified, "the signature could not be checked"},
    {cause::outside_root, "found a path outside the root, wanted one under {wanted}",
     "give --root a folder that holds every file"},
    {cause::link_on_path, "found a symbolic link on its path, wanted none"},
    {cause::file_missing, "the file is missing"},
    {cause::other_link_target, "found a link to {'found'}, wanted {'wanted'}"},
    {cause::path_not_plain, "found an absolute or roundabout path, wanted a plain relative one"},
    {cause::path_listed_twice, "the manifest lists this path twice"},
    {cause::not_in_manifest, "not in the manifest"},
    {cause::manifest_not_verified, "the manifest does not verify"},
    {cause::manifest_empty, "found an empty file, wanted a manifest's header", inspect_file},
    {cause::no_manifest_header, "found another first line, wanted a manifest's header",
     inspect_file},
    {cause::manifest_line_malformed, "line {line}: {detail}", altered},
    {cause::more_after_closing_line,
     "line {line}: found more after the closing line, wanted nothing", altered},
    {cause::no_closing_line, "found no closing line, wanted one", altered},
    {cause::other_entry_count, "the closing line counts {wanted} entries, found {found}", altered},
    {cause::bad_closing_signature, "the closing signature does not match",
     "the manifest was altered, or signed with another --context"},
    {cause::not_own_manifest, "the file exists already",
     "it is not a manifest by the same key; choose another name, or replace it with --force"},
    {cause::manifest_not_written,
     "no manifest was written, because {found} of {wanted input} failed"},
});

}  // namespace

std::span<const Wording> signature_wordings() { return signatures_table; }

}  // namespace latcrypt::cli
