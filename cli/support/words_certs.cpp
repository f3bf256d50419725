// The words for what goes wrong with certificates and dumps.
#include <array>

#include "cli/support/words.h"
#include "latcrypt/certs.h"

namespace latcrypt::cli {
namespace {

constexpr std::string_view found_none = "found no certificate, wanted at least one";
constexpr std::string_view fetch_again = "fetch or copy the file again";

constexpr auto certs_table = std::to_array<Wording>({
    {cause::subject_key_faulty, "subject key: {detail}"},
    {cause::poison_extension, "it has the poison extension"},
    {cause::precertificate_signed, "its signature is good"},
    {cause::unknown_critical_extension, "the critical extension {found} cannot be evaluated"},
    {cause::policies_not_evaluated,
     "it sets rules on certificate policies, which are not evaluated"},
    {cause::before_validity, "valid from {found}"},
    {cause::after_validity, "valid until {found}"},
    {cause::algorithm_unsupported, "{detail}"},
    {cause::algorithm_forbidden, "found {detail}; --signatures-only takes it"},
    {cause::issuer_key_unsupported, "the issuer's key: {detail}"},
    {cause::issuer_key_forbidden, "the issuer's key: found {detail}; --signatures-only takes it"},
    {cause::issuer_key_refused,
     "the issuer's key: libcrypto refuses to check this signature with it: {detail}"},
    {cause::signature_defective, "{detail}"},
    {cause::issuer_not_found, "no certificate has the name {=found}"},
    {cause::no_issuer_key_fits, "the signature fits no key with the name {=found}"},
    {cause::too_many_issuer_keys,
     "the keys with the issuer's name pass the limit of {wanted} signature checks"},
    {cause::root_not_trusted, "the chain ends at {=found}, which --ca lacks"},
    {cause::issuers_loop, "its issuers form a loop that reaches no root"},
    {cause::not_a_ca, "it is no CA"},
    {cause::not_for_certificates, "its key usage lacks keyCertSign"},
    {cause::path_length_constraint,
     "it is one CA more than the path length constraint of {=found} allows"},
    {cause::name_constraint, "{detail} of {=found}"},
    {cause::chain_too_long, "the chain passes the limit of {wanted} certificates"},
    {cause::too_many_paths, "the paths to its issuer pass the limit of {wanted}"},
    {cause::is_precertificate, "a precertificate"},
    {cause::algorithm_tolerated, "{detail}"},
    {cause::issuer_key_tolerated, "the issuer's key: {detail}"},
    {cause::no_certificate_in_file, found_none,
     "a dump is PEM, DER, PKCS#7 or base64 lines, plain or in gzip; CSV and JSON Lines need "
     "--field"},
    {cause::text_without_certificate, "skipped: it holds no certificate"},
    {cause::dump_is_output, "the input is also the output", "send the verdicts to another file"},
    {cause::dump_changed, "the file changed while it was being read",
     "check a copy that nothing writes to"},
    {cause::gzip_cut, "found gzip data that is cut short, wanted a complete stream", fetch_again},
    {cause::gzip_damaged, "found gzip data that is damaged, wanted a complete stream", fetch_again},
    {cause::dump_not_copied, "cannot write a temporary copy: {error}",
     "set TMPDIR to a folder with room for the whole dump, uncompressed"},
    {cause::no_certificate_in_dump, found_none, "the folders or list that you named hold none"},
    {cause::no_issuer_in_folder, found_none},
    {cause::temporary_file_damaged, "a temporary file was damaged"},
});

}  // namespace

std::span<const Wording> certificate_wordings() { return certs_table; }

}  // namespace latcrypt::cli
