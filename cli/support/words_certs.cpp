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
    {cause::wrong_purpose, "its extended key usage lacks {wanted}"},
    {cause::rejected_by_store, "its trust settings reject it"},
    {cause::revoked, "on {found}, for the reason {detail}"},
    {cause::not_covered, "no current CRL or OCSP response for {=found} covers it"},
    {cause::before_validity, "valid from {found}"},
    {cause::after_validity, "valid until {found}"},
    {cause::algorithm_weak, "{detail}"},
    {cause::issuer_key_weak, "the issuer's key: {detail}"},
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
    {cause::maps_any_policy, "it maps anyPolicy"},
    {cause::no_acceptable_policy,
     "a policy is required, and no acceptable one holds along the path"},
    {cause::issued_after_distrust, "{=found} is not trusted for what it issued after {wanted}"},
    {cause::too_many_policies, "the policies on its path pass the limit of {wanted}"},
    {cause::chain_too_long, "the chain passes the limit of {wanted} certificates"},
    {cause::too_many_paths, "the paths to its issuer pass the limit of {wanted}"},
    {cause::is_precertificate, "a precertificate"},
    {cause::algorithm_tolerated, "{detail}"},
    {cause::issuer_key_tolerated, "the issuer's key: {detail}"},
    {cause::no_certificate_in_file, found_none,
     "'man latcrypt-batch-certs' lists the forms of a dump"},
    {cause::text_without_certificate, "skipped: it holds no certificate"},
    {cause::link_in_archive, "skipped: it is a link or a special file"},
    {cause::nothing_in_folder, "the folder holds no certificate, CRL or OCSP response"},
    {cause::statement_unreadable, "the {found} cannot be read: {detail}", fetch_again},
    {cause::not_given, "the verdicts ignore this {found}, which was not given beforehand",
     "add it to --untrusted or --crl, or leave out --one-pass"},
    {cause::archive_damaged, "found {found} data that is cut or cannot be read: {detail}",
     fetch_again},
    {cause::archive_too_deep, "its archives and compression pass the limit of {wanted} layers"},
    {cause::archive_too_large,
     "it unpacks past the limit of {found} MiB and {wanted} times its size",
     "if you trust it, unpack it yourself"},
    {cause::dump_is_output, "the input is also the output", "send the verdicts to another file"},
    {cause::output_has_verdicts, "standard output is for the verdicts", "name a file"},
    {cause::dump_changed, "the file changed while it was being read",
     "check a copy that nothing writes to"},
    {cause::gzip_cut, "found gzip data that is cut short, wanted a complete stream", fetch_again},
    {cause::gzip_damaged, "found gzip data that is damaged, wanted a complete stream", fetch_again},
    {cause::dump_not_copied, "cannot write a temporary copy: {error}",
     "set TMPDIR to a folder with room for the whole dump, uncompressed, or see --one-pass"},
    {cause::no_certificate_in_dump, found_none, "the folders or list that you named hold none"},
    {cause::no_anchor, "found no usable certificate under --ca, wanted at least one"},
    {cause::every_anchor_rejected, "trust settings reject every certificate under --ca"},
    {cause::field_not_found, "no row has a value for the field {'found'}"},
    {cause::too_many_fields, "the fields pass the limit of {wanted}"},
    {cause::purpose_unknown, "found the purpose {'found'}, wanted a name or an OID",
     "the names are serverAuth, clientAuth, codeSigning, emailProtection, timeStamping and "
     "OCSPSigning"},
    {cause::policy_not_an_oid, "found the policy {'found'}, wanted an OID such as 2.23.140.1.2.1"},
    {cause::temporary_file_damaged, "a temporary file was damaged"},
});

}  // namespace

std::span<const Wording> certificate_wordings() { return certs_table; }

}  // namespace latcrypt::cli
