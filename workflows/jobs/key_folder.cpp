#include "workflows/jobs/key_folder.h"

#include <cerrno>
#include <climits>

#include "formats/age/keys.h"
#include "formats/encoding/base64.h"
#include "workflows/io/failure.h"
#include "workflows/io/input.h"
#include "workflows/jobs/causes.h"
#include "workflows/keys/load.h"

namespace latcrypt::workflows {
namespace {

bool is_key_name(std::string_view name) {
  const auto allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '.' || c == '-';
  };
  return !name.empty() && name[0] != '.' && name[0] != '-' && std::ranges::all_of(name, allowed);
}

NamedKey unusable(Reason fault) { return {nullptr, std::move(fault)}; }

NamedKey named_key(ByteView raw, const PublicKey& half, Prehash only_prehash) {
  return {.algorithm = &half.algorithm(),
          .base64 = formats::to_base64(raw),
          .only_prehash = only_prehash,
          .public_key = formats::copy_of<formats::Bytes>(half.bytes()),
          .fingerprint = formats::to_hex(formats::fingerprint(half))};
}

NamedKey named_key(const SigningKey& file) {
  return named_key(file.key.bytes(), file.key.public_key(), file.only_prehash);
}

NamedKey named_key(const VerifyingKey& file) {
  return named_key(file.key.bytes(), file.key, file.only_prehash);
}

NamedKey named_age_key(const formats::Key& key, bool secret) {
  if (key.secret_key.has_value() != secret) {
    return unusable(
        {secret ? cause::age_recipient_for_identity : cause::age_identity_for_recipient});
  }
  return named_key(secret ? key.secret_key->bytes() : key.public_key.bytes(), key.public_key,
                   Prehash::none);
}

}  // namespace

KeyFolder::KeyFolder(Runner& runner, std::optional<std::string> folder,
                     const std::optional<std::string>& passphrase_file)
    : folder_(std::move(folder)) {
  if (!folder_) {
    return;
  }
  const auto info = examine(*folder_);
  if (!info) {
    throw system_failure(*folder_, "open the folder", errno);
  }
  if (info->type != FileType::folder) {
    throw Failure({cause::not_a_key_folder, *folder_, name_of(info->type)});
  }
  if (passphrase_file) {
    passphrase_ = read_passphrase(runner, *passphrase_file);
  }
}

std::shared_ptr<const NamedKey> KeyFolder::load(std::string_view name, bool secret) {
  const std::string_view suffix = secret ? ".key" : ".pub";
  if (!folder_) {
    throw Failure({cause::no_key_folder});
  }
  if (!is_key_name(name) || name.size() + suffix.size() > NAME_MAX) {
    throw Failure({cause::not_a_key_name});
  }
  SecretBytes contents;
  try {
    File file = open_regular(join_path(*folder_, name).append(suffix));
    contents = read_all(file, formats::limits::small_file);
  } catch (const Failure& failure) {
    return std::make_shared<NamedKey>(unusable(failure.reason()));
  }
  const Tag tag = Tag::of(contents, secret ? 1 : 0);
  const auto known = parsed_files_.find(tag);
  const auto parsed = known ? *known : parsed_files_.insert(tag, std::make_shared<ParsedOnce>());
  std::call_once(parsed->once, [&] { parsed->key = parse(contents, secret); });
  return {parsed, &parsed->key};
}

NamedKey KeyFolder::parse(ByteView file, bool secret) const {
  AskPassphrase passphrase;
  if (passphrase_) {
    passphrase = [this] { return ByteView(*passphrase_); };
  }
  try {
    if (const auto keys = parsing("", [&] { return formats::age::read_key_list(file); })) {
      return named_age_key(parsing("", [&] { return keys->only_key(); }), secret);
    }
    return secret ? named_key(parse_signing_key("", file, passphrase, "the job"))
                  : named_key(parse_verifying_key("", file, "the job"));
  } catch (const Failure& failure) {
    return unusable(failure.reason());
  }
}

}  // namespace latcrypt::workflows
