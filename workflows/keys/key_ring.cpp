#include "workflows/keys/key_ring.h"

#include <set>

#include "formats/encoding/json.h"
#include "formats/encoding/text.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/leaves.h"
#include "workflows/io/failure.h"
#include "workflows/keys/kind.h"

namespace latcrypt::workflows {
namespace {

using formats::Content;

// For a key among several: its "kid", or else its place.
std::string label_of(const formats::Container& container, std::size_t place) {
  if (container.encoding == formats::Encoding::json) {
    const formats::Json jwk = formats::Json::parse(formats::text_of(container.payload));
    if (const formats::Json* id = jwk.find("kid");
        id != nullptr && id->type() == formats::Json::Type::string) {
      return id->string();
    }
  }
  return std::to_string(place + 1);
}

}  // namespace

void KeyRing::add(const std::string& path, ByteView file) {
  std::vector<Member> found;
  parsing(path, [&] {
    const std::vector<formats::Container> containers = formats::open_all(file);
    if (members_.size() + containers.size() > most_members) {
      throw Failure(
          {.cause = cause::too_many_keys, .file = path, .wanted = std::to_string(most_members)});
    }
    std::vector<formats::x509::Certificate> certificates;
    for (const formats::Container& container : containers) {
      if (container.content == Content::certificate) {
        certificates.push_back(formats::x509::read_certificate(container.payload));
      }
    }
    const std::vector<bool> is_leaf = formats::x509::find_leaves(certificates);
    auto leaf = is_leaf.begin();
    for (const formats::Container& container : containers) {
      Member member = read(path, container, container.content == Content::certificate && *leaf++);
      if (containers.size() > 1 && !member.readings.empty()) {
        member.name.append("#").append(label_of(container, found.size()));
      }
      found.push_back(std::move(member));
    }
  });
  std::ranges::move(found, std::back_inserter(members_));
}

KeyRing::Member KeyRing::read(const std::string& path, const formats::Container& container,
                              bool is_leaf) {
  Member member{path, {}, {}};
  const auto refuse = [&](Cause why, const std::string& found) {
    pass_over(Failure({.cause = why, .file = path, .found = found, .detail = purpose_}));
  };
  try {
    if (container.content == Content::certificate) {
      member.certificate = formats::copy_of<formats::Bytes>(container.payload);
      if (is_leaf) {
        member.readings = {formats::x509::read_subject_key(
            formats::x509::read_certificate(container.payload).key)};
      }
    } else if (formats::holds_key(container) && container.content != Content::public_key) {
      refuse(cause::secret_key_for_public, describe(container));
    } else {
      member.readings = formats::read_key_readings(container, {}, use_, only_);
      if (member.readings.empty()) {
        refuse(cause::no_public_key, describe(container));
      }
    }
  } catch (const formats::ForeignError& error) {
    pass_over(reader_failure(path, error));
  }
  std::erase_if(member.readings, [&](const formats::Key& key) {
    const Algorithm& set = key.public_key.algorithm();
    if (key.secret_key) {
      refuse(cause::secret_key_for_public, "a secret key");
    } else if (only_ != nullptr && &set != only_) {
      pass_over(Failure(
          {cause::not_stated_algorithm, path, std::string(set.name), std::string(only_->name)}));
    } else if (use_ == formats::KeyUse::signatures && set.kind != "signature") {
      refuse(cause::not_a_signing_key, std::string(set.name));
    } else {
      return false;
    }
    return true;
  });
  return member;
}

// A file with a secret key and its certificate is refused for what is wrong with the latter.
void KeyRing::pass_over(const Failure& why) {
  if (!first_refusal_ || first_refusal_->reason().cause == cause::secret_key_for_public) {
    first_refusal_ = why;
  }
}

std::vector<VerifyingKey> KeyRing::keys() const {
  // The links of a chain may each be a file of a folder.
  std::vector<formats::x509::Certificate> certificates;
  for (const Member& member : members_) {
    if (!member.certificate.empty()) {
      certificates.push_back(formats::x509::read_certificate(member.certificate));
    }
  }
  const std::vector<bool> is_issuer = formats::x509::find_issuers(certificates);
  auto issuer = is_issuer.begin();
  std::vector<VerifyingKey> all;
  std::set<std::pair<Fingerprint, Prehash>> seen;
  for (const Member& member : members_) {
    if (!member.certificate.empty() && *issuer++) {
      continue;
    }
    for (const formats::Key& reading : member.readings) {
      VerifyingKey key(reading.public_key, reading.only_prehash);
      key.name = member.name;
      if (seen.emplace(key.fingerprint, key.only_prehash).second) {
        all.push_back(std::move(key));
      }
    }
  }
  if (all.empty()) {
    throw first_refusal_.value_or(
        Failure({cause::no_leaf_certificate, members_.empty() ? "" : members_[0].name}));
  }
  return all;
}

VerifyingKey KeyRing::only_key(const std::string& path) const {
  const std::vector<VerifyingKey> all = keys();
  if (all.size() > 1 && members_.size() == 1) {
    parsing(path, [&] { formats::only_reading(members_[0].readings); });
  }
  if (all.size() > 1) {
    throw Failure({.cause = cause::no_public_key,
                   .file = path,
                   .found = formats::counted(all.size(), "key"),
                   .detail = purpose_});
  }
  return all[0];
}

}  // namespace latcrypt::workflows
