// One signed manifest for many files, and signed checksum lists. latcrypt(5) has their formats.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "latcrypt/file_hash.h"
#include "latcrypt/signatures.h"

namespace latcrypt {

/// What is signed of a symbolic link.
enum class LinkRule : std::uint8_t {
  inside,  ///< its text, and it must lead to something that the manifest covers
  follow,  ///< what it points to, wherever that is
  keep,    ///< its text, wherever it points
};

/// As a manifest spells them.
std::string_view name_of(LinkRule rule);
std::string_view name_of(FileHash hash);

/// What a manifest says beside its entries. All of it is signed.
struct ManifestTerms {
  FileHash hash = FileHash::kt256;
  LinkRule links = LinkRule::inside;
  std::optional<std::int64_t> time{};  ///< in Unix seconds
  std::string comment{};
  std::vector<std::string> exclude{};  ///< patterns, as in latcrypt-batch-sign(1)
};

/// Hears of a manifest of version 2 before any verdict.
using OnTerms = std::function<void(const ManifestTerms&, const std::vector<KeyReference>& signers)>;

struct SignManifestSettings {
  std::string manifest{};
  Paths paths{};  ///< in one shard
  /// What the manifest's paths are relative to. By default that is its folder, or for a stream the
  /// current one.
  std::optional<std::string> root{};
  /// Without a time, it gets the present one, unless the signer is deterministic.
  ManifestTerms terms{};
  /// Replace any file. Otherwise that must be a manifest by this key alone, and none of its files
  /// that still exist may lie outside `paths`.
  bool force = false;
};

struct AddSignatureSettings {
  std::string manifest{};
  std::optional<std::string> root{};
  OnTerms on_terms{};  ///< with this signer alone: the other signatures are kept, and not checked
};

/// Which files that are there and not listed are invalid.
enum class ExtraFiles : std::uint8_t { under_whole_folders, none, all };

struct VerifyManifestSettings {
  std::string manifest{};
  Paths paths{};  ///< the part of the tree to check; with no names and no list, all of it
  std::optional<std::string> root{};
  ExtraFiles extra = ExtraFiles::under_whole_folders;
  bool ignore_missing = false;  ///< pass over them, but throw if every file is
  bool ignore_modes = false;
  std::size_t threshold = 1;                 ///< how many distinct keys must have signed
  std::optional<std::int64_t> not_before{};  ///< in Unix seconds
  OnTerms on_terms{};                        ///< with the signers that were checked
};

struct VerifySumsSettings {
  std::string list{};
  std::optional<std::string> signature{};  ///< of the list, in place of LIST.sig
  Paths paths{};
  std::optional<std::string> root{};
  ExtraFiles extra = ExtraFiles::none;  ///< a list has no whole folders
  bool ignore_missing = false;
};

namespace cause {
// Of an item, when signing.
inline constexpr Cause outside_root{"outside-root"};            ///< `wanted`: the root
inline constexpr Cause link_not_covered{"link-not-covered"};    ///< `found`: its text
inline constexpr Cause link_loop{"link-loop"};                  ///< under LinkRule::follow
inline constexpr Cause excluded{"excluded"};                    ///< in Tally::passed_over
inline constexpr Cause pattern_unused{"pattern-unused"};        ///< a notice; `found`
inline constexpr Cause pattern_malformed{"pattern-malformed"};  ///< of the job; `found`

// Of an item, when verifying.
inline constexpr Cause content_changed{"content-changed"};
inline constexpr Cause mode_changed{"mode-changed"};  ///< `found` and `wanted`
inline constexpr Cause file_added{"file-added"};
inline constexpr Cause file_missing{"file-missing"};
inline constexpr Cause absent{"absent"};  ///< the same, in Tally::passed_over
inline constexpr Cause link_on_path{"link-on-path"};
inline constexpr Cause link_leaves_root{"link-leaves-root"};
inline constexpr Cause other_link_target{"other-link-target"};  ///< `found` and `wanted`
inline constexpr Cause path_not_plain{"path-not-plain"};
inline constexpr Cause path_listed_twice{"path-listed-twice"};
inline constexpr Cause not_in_manifest{"not-in-manifest"};
/// Of each item of version 1, when one of the causes below is thrown.
inline constexpr Cause manifest_not_verified{"manifest-not-verified"};

// Of the manifest.
inline constexpr Cause manifest_empty{"manifest-empty"};
inline constexpr Cause no_manifest_header{"no-manifest-header"};
inline constexpr Cause manifest_line_malformed{"manifest-line-malformed"};  ///< `line`, `detail`
inline constexpr Cause more_after_closing_line{"more-after-closing-line"};  ///< `line`
inline constexpr Cause no_closing_line{"no-closing-line"};
inline constexpr Cause other_entry_count{"other-entry-count"};  ///< `found` and `wanted`
/// The next two are notices if the threshold is met without that signature.
inline constexpr Cause bad_closing_signature{"bad-closing-signature"};
inline constexpr Cause signature_out_of_place{"signature-out-of-place"};
inline constexpr Cause too_few_signers{"too-few-signers"};    ///< `found` and `wanted`
inline constexpr Cause too_few_keys{"too-few-keys"};          ///< likewise, of the verifier
inline constexpr Cause manifest_too_old{"manifest-too-old"};  ///< likewise, in RFC 3339
inline constexpr Cause manifest_undated{"manifest-undated"};
inline constexpr Cause every_file_missing{"every-file-missing"};
inline constexpr Cause needs_version_2{"needs-version-2"};
inline constexpr Cause too_many_signatures{"too-many-signatures"};  ///< `wanted`: the limit
inline constexpr Cause hash_has_no_sums{"hash-has-no-sums"};        ///< `found`
inline constexpr Cause not_in_sums{"not-in-sums"};  ///< a notice; `found` links and folders

// Of an output.
inline constexpr Cause not_own_manifest{"not-own-manifest"};
inline constexpr Cause manifest_cosigned{"manifest-cosigned"};
/// `found` files, of which `wanted` is the first.
inline constexpr Cause files_would_drop_out{"files-would-drop-out"};
/// `found` inputs failed, of `wanted`.
inline constexpr Cause manifest_not_written{"manifest-not-written"};
inline constexpr Cause signature_not_added{"signature-not-added"};  ///< likewise
}  // namespace cause

/// Writes the manifest only if every file was read, and otherwise throws. No verdict is ok until
/// it is on the disk.
Tally sign_manifest(Runner& runner, const Signer& signer, const SignManifestSettings& settings,
                    const OnVerdict& on_verdict = {});
/// The same, for one more signature, if the whole tree is as the manifest says.
Tally add_signature(Runner& runner, const Signer& signer, const AddSignatureSettings& settings,
                    const OnVerdict& on_verdict = {});
/// Neither gives a verdict until the signatures hold.
Tally verify_manifest(Runner& runner, const Verifier& verifier,
                      const VerifyManifestSettings& settings, const OnVerdict& on_verdict = {});
Tally verify_sums(Runner& runner, const Verifier& verifier, const VerifySumsSettings& settings,
                  const OnVerdict& on_verdict = {});

/// The files of a SHA-2 manifest, as `sha256sum -c` reads them. It checks no signature.
void write_sums(Runner& runner, const std::string& manifest, const std::string& output,
                bool force = false);

}  // namespace latcrypt
