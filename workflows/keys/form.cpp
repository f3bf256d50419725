#include "workflows/keys/form.h"

#include "formats/age/keys.h"

namespace latcrypt::workflows {
namespace {

using formats::Encoding;

// Both in the order of FileForm.
constexpr std::array encodings{Encoding::pem, Encoding::der, Encoding::json,
                               Encoding::raw, Encoding::raw, Encoding::pem};
constexpr std::array<std::string_view, 6> form_names{"pem", "der", "json", "raw", "age", "bc"};

}  // namespace

Encoding encoding_of(FileForm form) { return encodings.at(static_cast<std::size_t>(form)); }

FileForm form_of(Encoding encoding) {
  return static_cast<FileForm>(std::ranges::find(encodings, encoding) - encodings.begin());
}

FileForm form_named(std::string_view name) {
  return static_cast<FileForm>(std::ranges::find(form_names, name) - form_names.begin());
}

bool takes_passphrase(FileForm form) {
  return encoding_of(form) == Encoding::pem || encoding_of(form) == Encoding::der;
}

ByteView checked_new_passphrase(ByteView passphrase, const std::string& file) {
  if (passphrase.empty()) {
    throw Failure({cause::empty_new_passphrase, file});
  }
  return passphrase;
}

SecretText encode_key(formats::KeyView key, FileForm form, ByteView passphrase) {
  key.for_bouncy_castle = form == FileForm::bouncy_castle && !key.secret_key.empty();
  return form == FileForm::age ? formats::age::write_key(key)
                               : formats::write_key(key, encoding_of(form), passphrase);
}

}  // namespace latcrypt::workflows

std::string_view latcrypt::name_of(FileForm form) {
  return workflows::form_names.at(static_cast<std::size_t>(form));
}
