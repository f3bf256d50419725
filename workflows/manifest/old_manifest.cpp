#include "workflows/manifest/old_manifest.h"

#include "formats/encoding/base64.h"
#include "formats/encoding/saved_text.h"
#include "formats/manifest/common.h"
#include "formats/manifest/version1.h"
#include "workflows/files/replacing.h"
#include "workflows/manifest/reader.h"

namespace latcrypt::workflows {
namespace {

using OnPath = std::function<void(std::string_view)>;

// How many keys signed it, if this one did, and otherwise 0.
std::size_t read_old_paths(Runner& runner, ManifestReader& reader, const Fingerprint& key,
                           const OnPath& on_path) {
  if (reader.version() == 1) {
    if (formats::version1::read_header(reader.first_line()).key != key) {
      return 0;
    }
    formats::version1::Line line;
    while (const auto text = reader.next_line()) {
      formats::version1::read_line(*text, line);
      if (formats::is_manifest_path(line.path)) {
        on_path(line.path);
      }
    }
    return 1;
  }
  const Manifest manifest(runner, reader);
  if (std::ranges::count(manifest.signatures, formats::to_hex(key),
                         &formats::ManifestSignature::key) == 0) {
    return 0;
  }
  manifest.listing.for_each([&](const formats::ManifestEntry& entry) {
    if (!entry.is_folder()) {
      on_path(entry.path);
    }
  });
  return manifest.signatures.size();
}

}  // namespace

bool may_replace_manifest(Runner& runner, File& old, const Fingerprint& key, const Root& root,
                          const Subtrees& operands) {
  const SecretBytes head = read_head(old);
  if (!formats::looks_like_manifest(formats::decode_text(head))) {
    return false;
  }
  std::uint64_t dropped = 0;
  std::string first;
  std::size_t signers = 0;
  try {
    ManifestReader reader(bytes_from(head, old), old.name());
    signers = read_old_paths(runner, reader, key, [&](std::string_view path) {
      if (!operands.covers(path) && root.peek(std::string(path)) && dropped++ == 0) {
        first = path;
      }
    });
  } catch (const Error&) {
    return false;
  }
  if (signers > 1) {
    throw Failure({cause::manifest_cosigned, old.name()});
  }
  if (dropped != 0) {
    throw Failure({cause::files_would_drop_out, old.name(), std::to_string(dropped), first});
  }
  return signers == 1;
}

}  // namespace latcrypt::workflows
