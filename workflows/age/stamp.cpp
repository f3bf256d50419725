#include "workflows/age/stamp.h"

#include <sys/xattr.h>

#include <algorithm>
#include <filesystem>

namespace latcrypt::workflows {
namespace {

namespace age = formats::age;

constexpr const char* attribute = "user.latcrypt.stamp";

formats::Sha256Digest digest_of(const age::RecipientKey& recipient) {
  const auto* key = std::get_if<PublicKey>(&recipient);
  return key != nullptr ? formats::fingerprint(*key)
                        : formats::sha256(std::get<age::X25519Point>(recipient));
}

template <class Part>
Part cut_digest(ByteView bytes) {
  Part part{};
  std::copy_n(formats::sha256(bytes).begin(), part.size(), part.begin());
  return part;
}

// Links are not resolved, so that one to the latest snapshot stays the same path.
std::string absolute(const std::string& path) {
  std::error_code no_current_folder;
  return std::filesystem::absolute(path, no_current_folder).lexically_normal();
}

void append_number(formats::Bytes& out, std::uint64_t number) {
  for (int shift = 0; shift < 64; shift += 8) {
    out.push_back(static_cast<std::uint8_t>(number >> shift));
  }
}

}  // namespace

Stamper::Stamper(std::span<const age::RecipientKey> recipients, bool armored, bool updates)
    : updates_(updates) {
  std::vector<formats::Sha256Digest> digests(recipients.size());
  std::ranges::transform(recipients, digests.begin(), digest_of);
  std::ranges::sort(digests);
  formats::Bytes settings;
  append_number(settings, armored ? 1 : 0);
  for (const formats::Sha256Digest& digest : digests) {
    formats::append(settings, digest);
  }
  settings_ = formats::sha256(settings);
}

// The source's device is left out, since its number may change at each boot. The output's own size
// and time show whether it was cut or written to since.
Stamper::Stamp Stamper::stamp_of(const std::string& path, const FileInfo& source,
                                 const FileInfo& output) const {
  auto facts = formats::copy_of<formats::Bytes>(settings_);
  for (const std::uint64_t number : {source.id.second, source.size, output.size}) {
    append_number(facts, number);
  }
  for (const FileTime& time : {source.changed, source.modified, output.modified}) {
    append_number(facts, static_cast<std::uint64_t>(time.seconds.count()));
    append_number(facts, static_cast<std::uint64_t>(time.fraction.count()));
  }
  return {cut_digest<decltype(Stamp::path)>(formats::bytes_of(absolute(path))),
          cut_digest<decltype(Stamp::state)>(facts)};
}

bool Stamper::stamp(const std::string& path, const FileInfo& source, const File& output) const {
  const auto info = examine(output.descriptor());
  const Stamp made = info ? stamp_of(path, source, *info) : Stamp{};
  return info && fsetxattr(output.descriptor(), attribute, &made, sizeof(made), 0) == 0;
}

bool Stamper::is_current(const std::string& path, const std::string& output) const {
  const auto source = updates_ ? examine(path) : std::nullopt;
  const auto info = source ? examine(output, Links::keep) : std::nullopt;
  Stamp found{};
  return info && source->type == FileType::regular &&
         lgetxattr(output.c_str(), attribute, &found, sizeof(found)) == ssize_t{sizeof(found)} &&
         found == stamp_of(path, *source, *info);
}

bool Stamper::is_made_from(const std::string& path, const File& output) {
  Stamp found{};
  return fgetxattr(output.descriptor(), attribute, &found, sizeof(found)) ==
             ssize_t{sizeof(found)} &&
         found.path == cut_digest<decltype(Stamp::path)>(formats::bytes_of(absolute(path)));
}

}  // namespace latcrypt::workflows
