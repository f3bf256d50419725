// The words for what goes wrong with signatures.
#include <array>

#include "cli/support/words.h"
#include "latcrypt/signatures.h"

namespace latcrypt::cli {
namespace {

constexpr std::string_view inspect_it = "'latcrypt inspect' shows what a key or signature is";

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
    {cause::context_not_signed,
     "found a signature without a context, which {found} cannot have, wanted one with"},
    {cause::not_for_cms, "found {found}, wanted plain ML-DSA for CMS"},
    {cause::other_certificate, "found no certificate for the signing key, wanted one", inspect_it},
    {cause::other_content,
     "the signature is for other content; 'openssl cms' without -binary signs it with CRLF"},
    {cause::key_not_for_prehash, "the key is not for the pre-hash {found}"},
    {cause::key_needs_prehash, "this key signs only {wanted} pre-hashes", "add --prehash {wanted}"},
    {cause::like_closing_message,
     "found the bytes that begin a manifest's closing message, wanted others",
     "its signature could pass for a manifest's; sign it inside an archive"},
    {cause::not_own_signature, "the file exists already",
     "it is not a signature by the same key; choose another name, or replace it with --force"},
    {cause::not_signed, "signing failed"},
    {cause::not_verified, "the signature could not be checked"},
});

}  // namespace

std::span<const Wording> signature_wordings() { return signatures_table; }

}  // namespace latcrypt::cli
