// One signed manifest for many files. latcrypt(5) has its format.
#pragma once

#include <optional>
#include <string>

#include "latcrypt/signatures.h"

namespace latcrypt {

struct SignManifestSettings {
  std::string manifest{};
  Paths paths{};  ///< in one shard
  /// What the manifest's paths are relative to. By default that is its folder, or for a stream the
  /// current one.
  std::optional<std::string> root{};
  bool force = false;  ///< replace any file, and not only a manifest by the same key
};

struct VerifyManifestSettings {
  std::string manifest{};
  Paths paths{};  ///< the part of the tree to check; with no names and no list, all of it
  std::optional<std::string> root{};
  bool strict = false;  ///< a file that the manifest lacks is invalid
};

namespace cause {
inline constexpr Cause outside_root{"outside-root"};  ///< `wanted`: the root
inline constexpr Cause link_on_path{"link-on-path"};
inline constexpr Cause file_missing{"file-missing"};
inline constexpr Cause other_link_target{"other-link-target"};  ///< `found` and `wanted`
inline constexpr Cause path_not_plain{"path-not-plain"};
inline constexpr Cause path_listed_twice{"path-listed-twice"};
inline constexpr Cause not_in_manifest{"not-in-manifest"};
/// Of each item, when one of the causes below is thrown.
inline constexpr Cause manifest_not_verified{"manifest-not-verified"};
inline constexpr Cause manifest_empty{"manifest-empty"};
inline constexpr Cause no_manifest_header{"no-manifest-header"};
inline constexpr Cause manifest_line_malformed{"manifest-line-malformed"};  ///< `line`, `detail`
inline constexpr Cause more_after_closing_line{"more-after-closing-line"};  ///< `line`
inline constexpr Cause no_closing_line{"no-closing-line"};
inline constexpr Cause other_entry_count{"other-entry-count"};  ///< `found` and `wanted`
inline constexpr Cause bad_closing_signature{"bad-closing-signature"};
inline constexpr Cause not_own_manifest{"not-own-manifest"};  ///< an output that exists
/// `found` inputs failed, of `wanted`.
inline constexpr Cause manifest_not_written{"manifest-not-written"};
}  // namespace cause

/// Writes the manifest only if every file was signed, and otherwise throws. No verdict is ok until
/// it is on the disk.
Tally sign_manifest(Runner& runner, const Signer& signer, const SignManifestSettings& settings,
                    const OnVerdict& on_verdict = {});
/// Gives no verdict until the manifest's closing signature has been checked.
Tally verify_manifest(Runner& runner, const Verifier& verifier,
                      const VerifyManifestSettings& settings, const OnVerdict& on_verdict = {});

}  // namespace latcrypt
