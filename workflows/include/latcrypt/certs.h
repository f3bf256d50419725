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
  /// The column of CSV, by its heading or its number from 1, or the member of JSON Lines.
  std::string field{};
  std::vector<std::string> anchors{};    ///< files and folders of trusted certificates
  std::vector<std::string> untrusted{};  ///< and of more issuers, which get no verdict
  /// In place of anchors: check each signature, and no trust, dates or extensions.
  bool signatures_only = false;
  std::optional<std::int64_t> at{};  ///< in Unix seconds; by default now
  bool breakdowns = true;            ///< fill those of the summary
  /// The caller writes verdicts to standard output, so that file must not be read as a dump.
  bool verdicts_on_standard_output = false;
};

/// From worst to best. On one path the worst counts, and among paths the best. A later version may
/// add more anywhere in that order, so store names and not numbers.
enum class Validity : std::uint8_t {
  malformed,
  precertificate,
  unsupported,
  unknown_issuer,
  bad_signature,
  untrusted,
  constraint,
  not_yet_valid,
  expired,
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
inline constexpr Cause poison_extension{"poison-extension"};
/// A precertificate's reason is about its signature, and this is the reason if that is good.
inline constexpr Cause precertificate_signed{"precertificate-signed"};
inline constexpr Cause unknown_critical_extension{"unknown-critical-extension"};  ///< `found`: OID
inline constexpr Cause policies_not_evaluated{"policies-not-evaluated"};
inline constexpr Cause before_validity{"before-validity"};  ///< `found`: its start, in RFC 3339
inline constexpr Cause after_validity{"after-validity"};    ///< `found`: its end

// Of its signature. Each of the first four has a `detail`.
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
inline constexpr Cause chain_too_long{"chain-too-long"};    ///< `wanted`: the limit
inline constexpr Cause too_many_paths{"too-many-paths"};    ///< likewise

// Remarks on a good signature, beside `subject_key_faulty`. The last two are for a forbidden form
// that `signatures_only` took, which is in `detail`.
inline constexpr Cause is_precertificate{"is-precertificate"};
inline constexpr Cause algorithm_tolerated{"algorithm-tolerated"};
inline constexpr Cause issuer_key_tolerated{"issuer-key-tolerated"};

// Of a file.
inline constexpr Cause no_certificate_in_file{"no-certificate-in-file"};
/// A notice, for a text file in a folder.
inline constexpr Cause text_without_certificate{"text-without-certificate"};
inline constexpr Cause dump_is_output{"dump-is-output"};
inline constexpr Cause dump_changed{"dump-changed"};
inline constexpr Cause gzip_cut{"gzip-cut"};
inline constexpr Cause gzip_damaged{"gzip-damaged"};
inline constexpr Cause dump_not_copied{"dump-not-copied"};  ///< to $TMPDIR; with `error`

// Of the whole job.
inline constexpr Cause no_certificate_in_dump{"no-certificate-in-dump"};
inline constexpr Cause no_issuer_in_folder{"no-issuer-in-folder"};  ///< of anchors or untrusted
inline constexpr Cause temporary_file_damaged{"temporary-file-damaged"};
}  // namespace cause

struct CertificatePlace {
  std::string_view file{};
  std::uint64_t position = 0;  ///< a line from 1, or in DER a byte from 0; both after gunzip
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

/// What a certificate says, true or not.
struct CertificateFacts {
  DistinguishedName subject{};
  DistinguishedName issuer{};
  std::string_view algorithm{};  ///< of the signature: a name, or else an OID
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
  /// What the reason means by itself, where that has no say in `validity`. A precertificate stays
  /// one though it has a bad signature, and a malformed issuer makes a path unsupported.
  std::optional<Validity> underlying{};
  std::vector<Reason> remarks{};  ///< on a good one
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
};

struct [[nodiscard]] CertificateSummary {
  Tally tally{};                                    ///< a file that failed counts as one error
  std::uint64_t dump_size = 0;                      ///< in certificates, of all shards
  std::map<Validity, std::uint64_t> by_validity{};  ///< none with a count of 0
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
/// before any verdict. The rest is still judged, and so is what came before the cut.
using OnFailedFile = std::function<void(const Reason&)>;

/// Revocation is not checked. Throws Failure if a certificate of `anchors` or `untrusted` is
/// malformed, with its place as the `file`, or if the dump has neither a certificate nor a file
/// that failed.
CertificateSummary judge_certificates(Runner& runner, const CertificateSettings& settings,
                                      const OnCertificate& on_certificate = {},
                                      const OnFailedFile& on_failed_file = {});
CertificateSummary judge_certificates_with_listeners(Runner& runner,
                                                     const CertificateSettings& settings,
                                                     const MakeCertificateListener& make_listener,
                                                     const OnFailedFile& on_failed_file = {});

}  // namespace latcrypt
