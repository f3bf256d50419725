// What the versions of the manifest share when they are verified.
#pragma once

#include "latcrypt/manifest.h"
#include "workflows/manifest/reader.h"
#include "workflows/walk/root.h"

namespace latcrypt::workflows {

// `size` is that of its file, or 0.
Tally verify_version1(Runner& runner, const Verifier& verifier,
                      const VerifyManifestSettings& settings, ManifestReader& reader,
                      std::uint64_t size, const Root& root, const OnVerdict& on_verdict);

// These throw if a manifest with so many good signatures, or of that time, is not enough.
void require_signers(const VerifyManifestSettings& settings, const std::string& name,
                     std::size_t count);
void require_recent(const VerifyManifestSettings& settings, const std::string& name,
                    std::optional<std::int64_t> time);

}  // namespace latcrypt::workflows
