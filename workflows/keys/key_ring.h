// The public keys of a file or a folder that may hold several, and other things beside them.
#pragma once

#include "formats/keys/key_file.h"
#include "latcrypt/keys.h"

namespace latcrypt::workflows {

class KeyRing {
 public:
  static constexpr std::size_t most_members = 4096;

  // `purpose` is for a refusal. If `only` is set, raw keys are of that set and others are left out.
  KeyRing(std::string purpose, formats::KeyUse use, const Algorithm* only)
      : purpose_(std::move(purpose)), use_(use), only_(only) {}

  // Throws Failure for a damaged file or key, and then has added nothing.
  void add(const std::string& path, ByteView file);
  // Each key once. Without any, it throws the reason why the first thing was none.
  [[nodiscard]] std::vector<VerifyingKey> keys() const;
  // The same for a place that takes one.
  [[nodiscard]] VerifyingKey only_key(const std::string& path) const;

 private:
  struct Member {
    std::string name;
    std::vector<formats::Key> readings;  // more than one only of a raw key
    formats::Bytes certificate;
  };

  Member read(const std::string& path, const formats::Container& container, bool is_leaf);
  void pass_over(const Failure& why);

  std::string purpose_;
  formats::KeyUse use_;
  const Algorithm* only_;
  std::vector<Member> members_;
  std::optional<Failure> first_refusal_;
};

}  // namespace latcrypt::workflows
