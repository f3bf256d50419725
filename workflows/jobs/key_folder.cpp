#include "workflows/jobs/key_folder.h"

#include <cerrno>
#include <climits>

#include "formats/age/keys.h"
#include "formats/encoding/base64.h"
#include "workflows/io/input.h"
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

NamedKey unusable(std::string fault) { return {nullptr, {}, std::move(fault)}; }

template <class Loaded>
NamedKey named_key(const Loaded& loaded) {
  if (loaded.only_prehash != Prehash::none) {
    return unusable("this key is only for " +
                    std::string(formats::prehash_name(loaded.only_prehash)) +
                    " pre-hashes, which jobs do not use");
  }
  return {&loaded.key.algorithm(), formats::to_base64(loaded.key.bytes()), {}};
}

NamedKey named_age_key(const formats::Key& key, bool secret) {
  if (key.secret_key.has_value() != secret) {
    return unusable(secret ? formats::found_wanted("an age recipient", "an identity")
                           : formats::found_wanted("an age identity", "a recipient"));
  }
  const formats::KeyView view = formats::view_of(key);
  return {view.identifier.algorithm,
          formats::to_base64(secret ? view.secret_key : view.public_key),
          {}};
}

}  // namespace

KeyFolder::KeyFolder(const Arguments& arguments) : folder_(arguments.value(option::keys)) {
  arguments.refuse_without(option::passphrase_file, option::keys);
  if (!folder_) {
    return;
  }
  const auto info = examine(*folder_);
  if (!info) {
    throw system_failure(*folder_, "open the folder", errno);
  }
  if (info->type != FileType::folder) {
    throw Failure(*folder_, formats::found_wanted(describe(info->type), "a folder"),
                  "--keys takes the folder that holds NAME.key and NAME.pub");
  }
  if (const auto file = arguments.value(option::passphrase_file)) {
    Inputs inputs;
    passphrase_ = formats::copy_of<SecretBytes>(Passphrase(file, inputs).to_open(*folder_));
  }
}

std::shared_ptr<const NamedKey> KeyFolder::load(std::string_view name, bool secret) {
  const std::string_view suffix = secret ? ".key" : ".pub";
  if (!folder_) {
    throw Error("a named key needs --keys DIR");
  }
  if (!is_key_name(name) || name.size() + suffix.size() > NAME_MAX) {
    throw formats::refusal("other text in \"key\"", "a name like [A-Za-z0-9_][A-Za-z0-9._-]*");
  }
  SecretBytes contents;
  try {
    File file = open_regular(join_path(*folder_, name).append(suffix));
    contents = read_all(file, formats::limits::small_file);
  } catch (const Failure& failure) {
    return std::make_shared<NamedKey>(unusable(failure.reason()));
  }
  const Tag tag = Tag::of(contents, secret ? 1 : 0);
  const auto known = entries_.find(tag);
  const auto entry = known ? *known : entries_.insert(tag, std::make_shared<Entry>());
  std::call_once(entry->parsed, [&] { entry->key = parse(contents, secret); });
  return {entry, &entry->key};
}

NamedKey KeyFolder::parse(ByteView file, bool secret) const {
  // A service has nobody at a terminal to ask.
  const auto passphrase = [this]() -> ByteView {
    if (!passphrase_) {
      throw Failure("", "the key is encrypted, and --passphrase-file was not given");
    }
    return *passphrase_;
  };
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
