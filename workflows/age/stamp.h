// How an update knows that an age file is current, without a key that opens it: the file has an
// extended attribute with a digest of what it was made from, and for whom.
#pragma once

#include "formats/age/keys.h"
#include "formats/encoding/sha256.h"
#include "workflows/io/file.h"

namespace latcrypt::workflows {

class Stamper {
 public:
  Stamper(std::span<const formats::age::RecipientKey> recipients, bool armored, bool updates);

  // Whether the job also heeds the stamps that it finds.
  [[nodiscard]] bool updates() const { return updates_; }
  // Once `output` is whole and has its times. False if its file system has no such attributes.
  [[nodiscard]] bool stamp(const std::string& path, const FileInfo& source,
                           const File& output) const;
  // Never, unless it updates.
  [[nodiscard]] bool is_current(const std::string& path, const std::string& output) const;
  // From any version of the file at `path`.
  static bool is_made_from(const std::string& path, const File& output);

 private:
  // Two digests, cut short so that they stay inside an inode of ext4.
  struct Stamp {
    std::array<std::uint8_t, 8> path;
    std::array<std::uint8_t, 16> state;

    bool operator==(const Stamp&) const = default;
  };

  [[nodiscard]] Stamp stamp_of(const std::string& path, const FileInfo& source,
                               const FileInfo& output) const;

  formats::Sha256Digest settings_{};
  bool updates_;
};

}  // namespace latcrypt::workflows
