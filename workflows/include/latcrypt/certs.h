// A verdict on every X.509 certificate in a dump. latcrypt-batch-certs(1) has the forms that a dump
// may take, and the rules.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "latcrypt/paths.h"
#include "latcrypt/runner.h"

namespace latcrypt {

struct CertificateSettings {
  Paths dump{};  ///< files and folders, all one dump; a shard takes certificates, not files
  /// Columns of CSV, by heading or by number from 1, or members of JSON Lines.
  std::vector<std::string> fields{};
  std::optional<ByteView> passphrase{};  ///< of PKCS#12 files
  std::vector<std::string> anchors{};    ///< files and folders of trusted certificates
  std::vector<std::string> untrusted{};  ///< and of more issuers, which get no verdict
  /// And of CRLs and OCSP responses. With any, each certificate on a path needs a current one.
  std::vector<std::string> revocation_data{};
  /// Dotted OIDs. With any, one of them must hold along the whole path.
  std::vector<std::string> policies{};
  bool explicit_policy = false;  ///< some policy must
  bool inhibit_mapping = false;
  bool inhibit_any = false;
  std::optional<std::string> purpose{};  ///< such as "serverAuth", or a dotted OID
  /// In place of anchors: check each signature, and no trust, dates or extensions.
  bool signatures_only = false;
  /// A file for the issuers and the revocation data that the job finds, to be another's
  /// `untrusted`. With neither anchors nor `signatures_only`, the job only writes that, and gives
  /// no verdict.
  std::optional<std::string> issuers_out{};
  bool force = false;                ///< it may replace a file of another kind
  std::optional<std::int64_t> at{};  ///< in Unix seconds; by default now
  bool breakdowns = true;            ///< fill those of the summary
  /// The caller writes verdicts to standard output, so that file must not be read as a dump.
  bool verdicts_on_standard_output = false;
  /// Read the dump once, with no temporary copy, and judge each certificate by the files beside the
  /// dump alone. What the dump adds to those and could revoke is a file that fails. With
  /// `issuers_out`, the job must only collect.
  bool one_pass = false;
};

/// From worst to best. On one path the worst counts, and among paths the best. A later version may
/// add more anywhere in that order, so store names and not numbers.
enum class Validity : std::uint8_t {
  malformed,
  unsupported,
  unknown_issuer,
  bad_signature,
  untrusted,
  constraint,
  revoked,
  not_yet_valid,
  expired,
  weak,
  unknown_revocation,
  precertificate,
  signature_ok,  ///< the best that there is with `signatures_only`
  valid,
};

/// As the man page spells it: "unknown-issuer".
std::string_view name_of(Validity validity);
inline bool is_good(Validity validity) { return validity >= Validity::signature_ok; }

/// A distinguished name in `found` is in quotes, cut at 200 bytes, and safe to show as it is.
namespace cause {
// Of a certificate, beside `malformed`.
inline constexpr Cause subject_key_faulty{"subject-key-faulty"};  ///< `detail`
inline constexpr Cause poison_extension{"poison-extension"};      ///< of an anchor or an issuer
inline constexpr Cause precertificate_signed{"precertificate-signed"};
inline constexpr Cause unknown_critical_extension{"unknown-critical-extension"};  ///< `found`: OID
inline constexpr Cause wrong_purpose{"wrong-purpose"};  ///< `wanted`: its OID
inline constexpr Cause rejected_by_store{"rejected-by-store"};
inline constexpr Cause revoked{"revoked"};  ///< `found`: when; `detail`: why, as RFC 5280 spells it
inline constexpr Cause not_covered{"not-covered"};          ///< `found`: its issuer
inline constexpr Cause before_validity{"before-validity"};  ///< `found`: its start, in RFC 3339
inline constexpr Cause after_validity{"after-validity"};    ///< `found`: its end

// Of its signature. Each of the first six has a `detail`.
inline constexpr Cause algorithm_weak{"algorithm-weak"};
inline constexpr Cause issuer_key_weak{"issuer-key-weak"};
inline constexpr Cause algorithm_unsupported{"algorithm-unsupported"};
inline constexpr Cause algorithm_forbidden{"algorithm-forbidden"};
inline constexpr Cause issuer_key_unsupported{"issuer-key-unsupported"};
inline constexpr Cause issuer_key_forbidden{"issuer-key-forbidden"};
inline constexpr Cause issuer_key_refused{"issuer-key-refused"};      ///< `detail`: libcrypto's
inline constexpr Cause signature_defective{"signature-defective"};    ///< under any key; `detail`
inline constexpr Cause issuer_not_found{"issuer-not-found"};          ///< `found`: the name
inline constexpr Cause no_issuer_key_fits{"no-issuer-key-fits"};      ///< likewise
inline constexpr Cause too_many_issuer_keys{"too-many-issuer-keys"};  ///< `wanted`: the limit

// Of its path.
inline constexpr Cause root_not_trusted{"root-not-trusted"};  ///< `found`: its name
inline constexpr Cause issuers_loop{"issuers-loop"};
inline constexpr Cause not_a_ca{"not-a-ca"};
inline constexpr Cause not_for_certificates{"not-for-certificates"};      ///< by its key usage
inline constexpr Cause path_length_constraint{"path-length-constraint"};  ///< `found`: whose
inline constexpr Cause name_constraint{"name-constraint"};  ///< `found`: whose; `detail`
inline constexpr Cause maps_any_policy{"maps-any-policy"};
inline constexpr Cause no_acceptable_policy{"no-acceptable-policy"};
/// `found`: the anchor; `wanted`: the last time at which the certificate may begin.
inline constexpr Cause issued_after_distrust{"issued-after-distrust"};
inline constexpr Cause chain_too_long{"chain-too-long"};        ///< `wanted`: the limit
inline constexpr Cause too_many_paths{"too-many-paths"};        ///< likewise
inline constexpr Cause too_many_policies{"too-many-policies"};  ///< likewise

// Remarks on a good signature, beside `subject_key_faulty`. The last two are for a forbidden form
// that `signatures_only` took, which is in `detail`.
inline constexpr Cause is_precertificate{"is-precertificate"};
inline constexpr Cause algorithm_tolerated{"algorithm-tolerated"};
inline constexpr Cause issuer_key_tolerated{"issuer-key-tolerated"};

// Of a file.
inline constexpr Cause no_certificate_in_file{"no-certificate-in-file"};
/// Notices: for a file of another kind in a folder or an archive, for a link in an archive, and for
/// a folder that is given beside the dump.
inline constexpr Cause text_without_certificate{"text-without-certificate"};
inline constexpr Cause link_in_archive{"link-in-archive"};
inline constexpr Cause nothing_in_folder{"nothing-in-folder"};
inline constexpr Cause statement_unreadable{
    "statement-unreadable"};                                  ///< `found`: its kind; `detail`
inline constexpr Cause archive_damaged{"archive-damaged"};    ///< likewise
inline constexpr Cause not_given{"not-given"};                ///< for `one_pass`; `found`: its kind
inline constexpr Cause archive_too_deep{"archive-too-deep"};  ///< `wanted`: the limit
/// The limit is `found` MiB more than `wanted` times the file's size.
inline constexpr Cause archive_too_large{"archive-too-large"};
inline constexpr Cause dump_is_output{"dump-is-output"};
inline constexpr Cause output_has_verdicts{"output-has-verdicts"};
inline constexpr Cause dump_changed{"dump-changed"};
inline constexpr Cause gzip_cut{"gzip-cut"};
inline constexpr Cause gzip_damaged{"gzip-damaged"};
inline constexpr Cause dump_not_copied{"dump-not-copied"};  ///< to $TMPDIR; with `error`

// Of the whole job.
inline constexpr Cause no_certificate_in_dump{"no-certificate-in-dump"};
inline constexpr Cause no_anchor{"no-anchor"};
inline constexpr Cause every_anchor_rejected{"every-anchor-rejected"};
inline constexpr Cause field_not_found{"field-not-found"};      ///< `found`; a notice if others are
inline constexpr Cause too_many_fields{"too-many-fields"};      ///< `wanted`: the limit
inline constexpr Cause purpose_unknown{"purpose-unknown"};      ///< `found`
inline constexpr Cause policy_not_an_oid{"policy-not-an-oid"};  ///< `found`
inline constexpr Cause temporary_file_damaged{"temporary-file-damaged"};
}  // namespace cause

struct CertificatePlace {
  std::string_view file{};     ///< or an archive, a slash and a member
  std::uint64_t position = 0;  ///< a line from 1, or in DER a byte from 0; both once unpacked
  bool in_der = false;

  /// What follows the file's name: ":LINE" or "@OFFSET".
  [[nodiscard]] std::string suffix() const;
};

/// It is turned into text only for whoever asks.
struct DistinguishedName {
  ByteView der{};  ///< the contents of its SEQUENCE

  /// By RFC 4514, in UTF-8, and with control characters escaped.
  void append_to(std::string& out) const;
  [[nodiscard]] std::string text() const;
};

struct SubjectPublicKey {
  struct Summary {
    std::string algorithm{};  ///< a name, or else an OID
    /// Of a modulus, a prime or a curve, and for any other key of its encoding. 0 if unknown.
    std::size_t bits = 0;
  };

  ByteView der{};

  [[nodiscard]] Summary summary() const;
};

struct AlternativeNames {
  ByteView der{};  ///< the contents of their SEQUENCE

  /// Each as "DNS:example.com" or the like, and safe to show.
  [[nodiscard]] std::vector<std::string> list() const;
};

/// What a certificate says, true or not.
struct CertificateFacts {
  DistinguishedName subject{};
  DistinguishedName issuer{};
  std::string_view algorithm{};  ///< of the signature: a name, or else an OID
  ByteView serial{};
  /// Its first and last second, unless they do not parse.
  std::optional<std::pair<std::int64_t, std::int64_t>> period{};
  SubjectPublicKey key{};
  AlternativeNames alt_names{};
};

/// On one certificate, or on a place where there should have been one.
struct CertificateVerdict {
  std::uint64_t index = 0;  ///< among the certificates of all shards
  CertificatePlace place{};
  std::optional<ByteView> der{};            ///< unless its bytes could not be decoded
  std::optional<CertificateFacts> facts{};  ///< unless they do not parse
  Validity validity = Validity::malformed;
  Outcome outcome = Outcome::error;  ///< an error only if it was too large to read
  std::optional<Reason> reason{};    ///< unless it is good
  /// The issuer on the path that the reason is about, in quotes. Empty if it is about the
  /// certificate itself, or about its path as a whole.
  std::string issuer_at_fault{};
  /// What the reason means by itself, where that has no say in `validity`. An issuer that is
  /// malformed or a precertificate makes a path unsupported.
  std::optional<Validity> underlying{};
  std::vector<Reason> remarks{};  ///< on a good one
  // Of its best path:
  std::optional<DistinguishedName> anchor{};  ///< if it reaches one
  bool revocation_checked = false;            ///< for every certificate below the anchor
  bool quantum_safe = false;                  ///< every key is, from the anchor's to its own
};

struct CertificateCount {
  std::uint64_t all = 0;
  std::uint64_t good = 0;

  CertificateCount& operator+=(const CertificateCount& more) {
    all += more.all;
    good += more.good;
    return *this;
  }
};

/// Of the certificates that parse, by names that are safe to show.
struct CertificateBreakdown {
  static constexpr std::size_t most_names = 20'000;

  std::map<std::string, CertificateCount, std::less<>> by_name{};
  CertificateCount others{};  ///< under the names that came once there were that many

  void add(std::string_view name, CertificateCount count);
  void add(const CertificateBreakdown& more);
};

/// All 0 if there was no revocation data, and so nothing was checked.
struct RevocationCounts {
  std::uint64_t crls = 0;
  std::uint64_t responses = 0;
  std::uint64_t unverified = 0;        ///< of both: their signatures fit no key
  std::uint64_t not_current = 0;       ///< of the rest
  std::uint64_t good_and_checked = 0;  ///< certificates
};

/// Of what was written to `issuers_out`.
struct CollectionCounts {
  std::uint64_t certificates = 0;
  std::uint64_t crls = 0;
  std::uint64_t responses = 0;
};

struct [[nodiscard]] CertificateSummary {
  Tally tally{};                                    ///< a file that failed counts as one error
  std::uint64_t dump_size = 0;                      ///< in certificates, of all shards
  std::map<Validity, std::uint64_t> by_validity{};  ///< none with a count of 0
  std::uint64_t rows_without_certificate = 0;       ///< in CSV and JSON Lines, of all shards
  RevocationCounts revocation{};
  std::optional<CollectionCounts> collected{};  ///< unless a file failed, when none is written
  CertificateBreakdown by_algorithm{};
  CertificateBreakdown by_issuer{};  ///< in quotes, and cut at 200 bytes
};

/// For work on each verdict that should use every core, such as formatting a line. A job makes a
/// few, and gives each one run of certificates after another. What it throws ends the job.
class CertificateListener {
 public:
  virtual ~CertificateListener() = default;

  /// Each verdict of a run, in order, while other listeners see theirs on other threads. Its views
  /// are good until `deliver` returns.
  virtual void see(const CertificateVerdict& verdict) = 0;
  /// After each run, which may be empty. One listener at a time, in the order of the dump.
  virtual void deliver() = 0;
};

/// One call at a time.
using MakeCertificateListener = std::function<std::unique_ptr<CertificateListener>()>;
/// Like OnVerdict. The verdict's views are good until it returns.
using OnCertificate = std::function<void(const CertificateVerdict&)>;
/// Like OnVerdict, for each file of the dump that is unreadable, is cut or holds no certificate,
/// and for revocation data that cannot be read. That is before any verdict, unless `one_pass` is
/// set. The rest is still judged, and so is what came before the cut.
using OnFailedFile = std::function<void(const Reason&)>;

/// It never uses the network. Throws Failure if there is no anchor, if a file that is named beside
/// the dump is of no use, or if the dump has neither a certificate nor a file that failed.
CertificateSummary judge_certificates(Runner& runner, const CertificateSettings& settings,
                                      const OnCertificate& on_certificate = {},
                                      const OnFailedFile& on_failed_file = {});
CertificateSummary judge_certificates_with_listeners(Runner& runner,
                                                     const CertificateSettings& settings,
                                                     const MakeCertificateListener& make_listener,
                                                     const OnFailedFile& on_failed_file = {});

}  // namespace latcrypt
