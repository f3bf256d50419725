#include "latcrypt/convert.h"

#include "formats/age/keys.h"
#include "latcrypt/signatures.h"
#include "workflows/files/replacing.h"
#include "workflows/io/output.h"
#include "workflows/keys/form.h"
#include "workflows/keys/load.h"

namespace latcrypt::workflows {
namespace {

using formats::Content;
using formats::Encoding;

// A setting that only some inputs take.
struct Setting {
  bool given;
  Cause if_stray;
};

void refuse(std::initializer_list<Setting> settings, const char* subject) {
  for (const Setting& setting : settings) {
    if (setting.given) {
      throw Failure({.cause = setting.if_stray, .found = subject});
    }
  }
}

// Those of a key's input and output. Each is read or asked for at most once.
class Passphrases {
 public:
  Passphrases(Runner& runner, const ConvertSettings& settings)
      : runner_(runner), settings_(settings) {
    if (settings.passphrase_file) {
      old_ = read_passphrase(runner, *settings.passphrase_file);
    }
  }

  ByteView to_open() {
    if (!old_) {
      old_ = formats::copy_of<SecretBytes>(ask_for(settings_.input, settings_.passphrase));
    }
    return *old_;
  }

  void read_new() {
    if (settings_.new_passphrase_file) {
      new_ = read_passphrase(runner_, *settings_.new_passphrase_file);
    }
  }

  // After the two above.
  [[nodiscard]] ByteView to_protect() const {
    if (new_) {
      return checked_new_passphrase(*new_, *settings_.new_passphrase_file);
    }
    if (old_ && (settings_.passphrase_file || settings_.protection == Protection::keep)) {
      return checked_new_passphrase(*old_, settings_.passphrase_file.value_or(""));
    }
    if (!settings_.new_passphrase) {
      throw Failure({cause::no_new_passphrase});
    }
    return checked_new_passphrase(settings_.new_passphrase());
  }

 private:
  Runner& runner_;
  const ConvertSettings& settings_;
  std::optional<SecretBytes> old_;
  std::optional<SecretBytes> new_;
};

class Conversion {
 public:
  Conversion(Runner& runner, const ConvertSettings& settings)
      : runner_(runner),
        settings_(settings),
        input_(formats::open_container(runner.inputs().read_small_file(settings.input))) {}

  void run() {
    if (const auto keys = input_.encoding == Encoding::raw
                              ? formats::age::read_key_list(input_.payload)
                              : std::nullopt) {
      convert_age_keys(*keys);
      return;
    }
    const bool raw_signature =
        input_.encoding == Encoding::raw && public_key_.given && input_.foreign.empty();
    const bool locked = is_locked();
    const auto readings =
        locked || raw_signature
            ? std::vector<formats::Key>()
            : formats::read_key_readings(input_, {}, formats::KeyUse::any, settings_.algorithm);
    if (locked || !readings.empty()) {
      convert_key(locked ? std::nullopt : std::optional(formats::only_reading(readings)));
    } else if (input_.content == Content::signature || raw_signature) {
      convert_signature();
    } else {
      throw Failure({cause::not_key_or_signature, settings_.input, describe(input_)});
    }
  }

 private:
  // Such a key is read only once the settings have been checked.
  [[nodiscard]] bool is_locked() const {
    return input_.content == Content::encrypted_key || input_.content == Content::key_store;
  }

  void check_algorithm(const Algorithm& found) const {
    if (settings_.algorithm != nullptr && settings_.algorithm != &found) {
      throw Failure({cause::not_stated_algorithm, settings_.input, std::string(found.name),
                     std::string(settings_.algorithm->name)});
    }
  }

  void write(std::string_view bytes, OutputRules rules) const {
    rules.inputs = &runner_.inputs();
    rules.force = settings_.force;
    rules.synced = true;
    OutputFile file(settings_.output, std::move(rules));
    file.write(bytes);
    file.commit();
  }

  void notice_if_lost(Prehash prehash, Cause loss) const {
    if (encoding_of(settings_.form) == Encoding::raw && prehash != Prehash::none) {
      runner_.observer().notice(
          {.cause = loss, .found = std::string(formats::prehash_name(prehash))});
    }
  }

  // Only age's own form holds several keys, or a classic one.
  void convert_age_keys(const formats::age::KeyList& keys) {
    if (settings_.form != FileForm::age || settings_.algorithm != nullptr) {
      convert_key(keys.only_key());
      return;
    }
    refuse({public_key_, prehash_, add_protection_, passphrase_file_, new_passphrase_file_},
           "an age key");
    const bool secret = !settings_.public_only && !keys.identities.empty();
    write(formats::age::write_key_list(keys, secret), {.secret = secret});
  }

  // Whether the output gets a passphrase. Throws if the settings ask for one that it cannot have.
  [[nodiscard]] bool encrypts(bool secret) const {
    if (!secret || remove_protection_.given) {
      refuse({add_protection_, new_passphrase_file_},
             secret ? "an unencrypted key" : "a public key");
      return false;
    }
    const bool wanted = add_protection_.given || new_passphrase_file_.given ||
                        passphrase_file_.given || is_locked();
    if (wanted && !takes_passphrase(settings_.form)) {
      throw Failure({.cause = cause::passphrase_would_be_lost,
                     .found = settings_.form == FileForm::json  ? "a json key"
                              : settings_.form == FileForm::age ? "an age key"
                                                                : "a raw key"});
    }
    return wanted;
  }

  void convert_key(const std::optional<formats::Key>& open_key) {
    refuse({public_key_, prehash_}, "a key");
    Passphrases passphrases(runner_, settings_);
    const bool secret = !settings_.public_only && (!open_key || open_key->secret_key);
    const bool encrypt = encrypts(secret);
    const formats::Key key =
        open_key ? *open_key : formats::read_key(input_, [&] { return passphrases.to_open(); });
    check_algorithm(key.public_key.algorithm());
    passphrases.read_new();
    const formats::KeyView view = formats::view_of(key);
    write(encode_key(secret ? view : view.public_part(), settings_.form,
                     encrypt ? passphrases.to_protect() : ByteView()),
          {.secret = secret});
    notice_if_lost(key.only_prehash, cause::raw_key_loses_prehash);
  }

  [[nodiscard]] formats::SignedBy signer_of_raw(ByteView signature) const {
    const VerifyingKey key = read_verifying_key(runner_, settings_.public_key.value());
    const Algorithm& algorithm = key.key.algorithm();
    if (!formats::signature_size_fits(algorithm, signature.size())) {
      throw Failure({cause::not_raw_signature, settings_.input, std::to_string(signature.size()),
                     std::string(algorithm.name)});
    }
    if (prehash_.given && !algorithm.has_signing_modes) {
      throw Failure(
          {.cause = cause::algorithm_has_no_prehash, .found = std::string(algorithm.name)});
    }
    return {&algorithm, key.fingerprint, prehash_.given ? settings_.prehash : key.only_prehash};
  }

  void convert_signature() {
    refuse(
        {public_only_, add_protection_, remove_protection_, passphrase_file_, new_passphrase_file_},
        "a signature");
    if (settings_.form == FileForm::bouncy_castle) {
      throw Failure({cause::signature_for_bouncy_castle});
    }
    if (settings_.form == FileForm::age) {
      throw Failure({cause::signature_for_age});
    }
    const formats::SignatureFile file = formats::read_signature(input_);
    if (file.signed_by) {
      refuse({public_key_, prehash_}, "a signature that names its key");
    }
    const formats::SignedBy signed_by =
        file.signed_by ? *file.signed_by : signer_of_raw(file.signature);
    check_algorithm(*signed_by.algorithm);
    const auto is_by_same_key = [&](File& old) {
      const auto found = read_lone_signature(old);
      return found && found->signed_by && found->signed_by->key == signed_by.key;
    };
    write(formats::write_signature(signed_by, file.signature, encoding_of(settings_.form)),
          {.replaceable = is_by_same_key, .if_exists = cause::not_own_signature});
    notice_if_lost(signed_by.prehash, cause::raw_signature_loses_prehash);
  }

  Runner& runner_;
  const ConvertSettings& settings_;
  formats::Container input_;
  Setting public_only_{settings_.public_only, cause::stray_public_only};
  Setting add_protection_{settings_.protection == Protection::add, cause::stray_add_protection};
  Setting remove_protection_{settings_.protection == Protection::remove,
                             cause::stray_remove_protection};
  Setting passphrase_file_{settings_.passphrase_file.has_value(), cause::stray_passphrase_file};
  Setting new_passphrase_file_{settings_.new_passphrase_file.has_value(),
                               cause::stray_new_passphrase_file};
  Setting public_key_{settings_.public_key.has_value(), cause::stray_public_key};
  Setting prehash_{settings_.prehash != Prehash::none, cause::stray_prehash};
};

}  // namespace
}  // namespace latcrypt::workflows

void latcrypt::convert_file(Runner& runner, const ConvertSettings& settings) {
  workflows::parsing(settings.input, [&] { workflows::Conversion(runner, settings).run(); });
}
