// latcrypt convert
#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/options.h"
#include "cli/support/signing.h"
#include "formats/age/keys.h"
#include "formats/encoding/text.h"
#include "formats/signatures/signature_file.h"
#include "workflows/files/replacing.h"
#include "workflows/keys/load.h"

namespace latcrypt::cli {
namespace {

using formats::Container;
using formats::Content;
using formats::Encoding;

constexpr Option to{"", "--to", "pem|json|der|raw|age|bc", "the form to write"};
constexpr Option out{"-o", "--out", "OUT", "default: standard output"};
constexpr Option public_only{"", "--public", "", "write the public key alone"};
constexpr Option no_passphrase{"", "--no-passphrase", "", "write a secret key unencrypted"};
constexpr Option new_passphrase_file{"", "--new-passphrase-file", "FILE",
                                     "the output's passphrase, if it differs"};
constexpr Option signer{"-p", "--public-key", "PUB", "the key that made a raw signature"};

class Conversion {
 public:
  explicit Conversion(const Arguments& arguments)
      : arguments_(arguments),
        path_(arguments.operands()[0]),
        for_bouncy_castle_(arguments.choice(to, {"pem", "json", "der", "raw", "age", "bc"}) ==
                           "bc"),
        for_age_(arguments.required(to) == "age"),
        encoding_(for_bouncy_castle_ ? Encoding::pem
                  : for_age_         ? Encoding::raw
                                     : formats::encoding_from_name(arguments.required(to))),
        algorithm_(chosen_algorithm(arguments)),
        input_(formats::open_container(read_small_file(path_, inputs_))) {}

  void run() {
    if (const auto keys = input_.encoding == Encoding::raw
                              ? formats::age::read_key_list(input_.payload)
                              : std::nullopt) {
      convert_age_keys(*keys);
      return;
    }
    // Random bytes can begin like DER, but no key in DER is as short as the raw one inside it.
    const bool binary = input_.encoding == Encoding::raw || input_.encoding == Encoding::der;
    const auto raw_key = binary && algorithm_ != nullptr
                             ? formats::read_raw_key(*algorithm_, input_.payload)
                             : std::nullopt;
    if (raw_key || formats::holds_key(input_)) {
      convert_key(raw_key);
    } else if (input_.content == Content::signature ||
               (input_.encoding == Encoding::raw && arguments_.has(signer))) {
      convert_signature();
    } else {
      throw formats::refusal(describe(input_), "a key or a signature",
                             "a raw key needs --algorithm, and a raw signature --public-key");
    }
  }

 private:
  void refuse_options(std::initializer_list<Option> options, std::string_view subject) const {
    for (const Option& option : options) {
      if (arguments_.has(option)) {
        throw arguments_.usage_error(
            std::string(option.name).append(" does not apply to ").append(subject));
      }
    }
  }

  void check_algorithm(const Algorithm& found) const {
    if (algorithm_ != nullptr && algorithm_ != &found) {
      throw formats::refusal(found.name, algorithm_->name, "leave --algorithm out");
    }
  }

  void write(std::string_view bytes, OutputRules rules) {
    rules.inputs = &inputs_;
    rules.force = arguments_.has(option::force);
    rules.synced = true;
    OutputFile file(arguments_.value(out).value_or("-"), std::move(rules));
    file.write(bytes);
    file.commit();
  }

  // Only age's own form holds several keys, or a classic one.
  void convert_age_keys(const formats::age::KeyList& keys) {
    if (!for_age_ || algorithm_ != nullptr) {
      convert_key(keys.only_key());
      return;
    }
    refuse_options(
        {signer, option::prehash, option::passphrase, option::passphrase_file, new_passphrase_file},
        "an age key");
    const bool secret = !arguments_.has(public_only) && !keys.identities.empty();
    write(formats::age::write_key_list(keys, secret), {.secret = secret});
  }

  void convert_key(const std::optional<formats::Key>& raw_key) {
    refuse_options({signer, option::prehash}, "a key");
    Passphrase old_passphrase(arguments_.value(option::passphrase_file), inputs_);
    const bool asks_for_new =
        arguments_.has(option::passphrase) || arguments_.has(new_passphrase_file);
    const bool secret =
        !arguments_.has(public_only) &&
        (raw_key ? raw_key->secret_key.has_value() : input_.content != Content::public_key);
    const bool encrypt = secret && !arguments_.has(no_passphrase) &&
                         (asks_for_new || input_.content == Content::encrypted_key ||
                          arguments_.has(option::passphrase_file));
    if (!secret) {
      refuse_options({option::passphrase, new_passphrase_file}, "a public key");
    }
    if (encrypt && encoding_ != Encoding::pem && encoding_ != Encoding::der) {
      throw arguments_.usage_error(
          (for_age_ ? "an " : "a ") + arguments_.required(to) +
          " key cannot have a passphrase; use pem or der, or --no-passphrase");
    }
    const formats::Key key =
        raw_key ? *raw_key
                : formats::read_key(input_, [&] { return old_passphrase.to_open(path_); });
    check_algorithm(key.public_key.algorithm());

    Passphrase new_passphrase(arguments_.value(new_passphrase_file), inputs_);
    const bool changes = arguments_.has(new_passphrase_file) ||
                         (asks_for_new && !arguments_.has(option::passphrase_file));
    const ByteView passphrase =
        encrypt ? (changes ? new_passphrase : old_passphrase).to_protect() : ByteView();
    formats::KeyView view = formats::view_of(key);
    view.for_bouncy_castle = for_bouncy_castle_;
    view = secret ? view : view.public_part();
    write(
        for_age_ ? formats::age::write_key(view) : formats::write_key(view, encoding_, passphrase),
        {.secret = secret});
    if (encoding_ == Encoding::raw && key.only_prehash != Prehash::none) {
      warn("a raw key does not say that it is for pre-hashing only");
    }
  }

  formats::SignedBy signer_of_raw(ByteView signature) {
    const VerifyingKey key = load_verifying_key(arguments_.required(signer), inputs_);
    const Algorithm& algorithm = key.key.algorithm();
    if (!formats::signature_size_fits(algorithm, signature.size())) {
      throw formats::refusal(formats::counted(signature.size(), "byte"),
                             "a raw " + std::string(algorithm.name) + " signature");
    }
    const Prehash prehash = chosen_mode(arguments_, algorithm).prehash;
    return {&algorithm, key.fingerprint, prehash != Prehash::none ? prehash : key.only_prehash};
  }

  void convert_signature() {
    refuse_options({public_only, option::passphrase, no_passphrase, option::passphrase_file,
                    new_passphrase_file},
                   "a signature");
    if (for_bouncy_castle_) {
      throw arguments_.usage_error("--to bc is for keys; Bouncy Castle reads --to raw signatures");
    }
    if (for_age_) {
      throw arguments_.usage_error("--to age is for keys");
    }
    const formats::SignatureFile file = formats::read_signature(input_);
    if (file.signed_by) {
      refuse_options({signer, option::prehash}, "a signature that names its key");
    }
    const formats::SignedBy signed_by =
        file.signed_by ? *file.signed_by : signer_of_raw(file.signature);
    check_algorithm(*signed_by.algorithm);
    const auto is_by_same_key = [&](File& old) {
      const auto found = read_lone_signature(old);
      return found && found->signed_by && found->signed_by->key == signed_by.key;
    };
    write(formats::write_signature(signed_by, file.signature, encoding_),
          {.replaceable = is_by_same_key, .replaceable_kind = own_signature});
    if (encoding_ == Encoding::raw && signed_by.prehash != Prehash::none) {
      warn("verify the raw signature with --prehash " +
           std::string(formats::prehash_name(signed_by.prehash)));
    }
  }

  const Arguments& arguments_;
  const std::string& path_;
  bool for_bouncy_castle_;
  bool for_age_;
  Encoding encoding_;
  const Algorithm* algorithm_;
  Inputs inputs_;
  Container input_;
};

Outcome run(const Arguments& arguments) {
  static_cast<void>(arguments.required(to));
  arguments.refuse_together(option::passphrase, no_passphrase);
  arguments.refuse_together(new_passphrase_file, no_passphrase);
  if (const std::size_t count = arguments.operands().size(); count != 1) {
    throw arguments.usage_error(formats::found_wanted(formats::counted(count, "file"), "one"));
  }
  parsing(arguments.operands()[0], [&] { Conversion(arguments).run(); });
  return Outcome::ok;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Write a key or a signature in another form",
          "FILE",
          {to, out, public_only, option::algorithm, option::passphrase, no_passphrase,
           option::passphrase_file, new_passphrase_file, signer, option::prehash, option::force,
           option::quiet},
          run};
}

}  // namespace latcrypt::cli
