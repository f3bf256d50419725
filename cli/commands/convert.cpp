// latcrypt convert
#include "latcrypt/convert.h"

#include "cli/commands.h"
#include "cli/support/signing.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "latcrypt/manifest.h"
#include "workflows/keys/form.h"

namespace latcrypt::cli::convert_command {
namespace {

constexpr Option to{"", "--to", "pem|json|der|raw|age|bc|sums", "the form to write"};
constexpr Option out{"-o", "--out", "OUT", "default: standard output"};
constexpr Option public_only{"", "--public", "", "write the public key alone"};
constexpr Option no_passphrase{"", "--no-passphrase", "", "write a secret key unencrypted"};
constexpr Option new_passphrase_file{"", "--new-passphrase-file", "FILE",
                                     "the output's passphrase, if it differs"};
constexpr Option signer{"-p", "--public-key", "PUB", "the key that made a raw signature"};

Outcome run(const Arguments& arguments) {
  static_cast<void>(arguments.required(to));
  arguments.refuse_together({option::passphrase, new_passphrase_file}, {no_passphrase});
  if (const std::size_t count = arguments.operands().size(); count != 1) {
    throw arguments.usage_error(formats::found_wanted(formats::counted(count, "file"), "one"));
  }
  Report report(arguments, "file");
  Runner runner({.threads = 1, .observer = &report});
  const std::string& input = arguments.operands()[0];
  const std::string form =
      *arguments.choice(to, {"pem", "json", "der", "raw", "age", "bc", "sums"});
  if (form == "sums") {
    for (const Option& other :
         {public_only, option::algorithm, option::passphrase, no_passphrase,
          option::passphrase_file, new_passphrase_file, signer, option::prehash}) {
      if (arguments.has(other)) {
        throw arguments.usage_error(std::string(other.name) + " does not go with --to sums");
      }
    }
    write_sums(runner, input, arguments.value(out).value_or("-"), arguments.has(option::force));
    return Outcome::ok;
  }
  Passphrase typed(std::nullopt, runner);
  const AskPassphrase opening = typed.opening(input);
  const ConvertSettings settings{.input = input,
                                 .output = arguments.value(out).value_or("-"),
                                 .form = workflows::form_named(form),
                                 .algorithm = chosen_algorithm(arguments),
                                 .force = arguments.has(option::force),
                                 .public_only = arguments.has(public_only),
                                 .protection = arguments.has(option::passphrase) ? Protection::add
                                               : arguments.has(no_passphrase) ? Protection::remove
                                                                              : Protection::keep,
                                 .passphrase_file = arguments.value(option::passphrase_file),
                                 .new_passphrase_file = arguments.value(new_passphrase_file),
                                 .passphrase = opening,
                                 .new_passphrase = [&] { return typed.to_protect(); },
                                 .public_key = arguments.nonempty(signer),
                                 .prehash = chosen_prehash(arguments)};
  convert_file(runner, settings);
  return Outcome::ok;
}

}  // namespace

Command describe() {
  return {"convert",
          "Write a key, a signature or a manifest in another form",
          "FILE",
          {to, out, public_only, option::algorithm, option::passphrase, no_passphrase,
           option::passphrase_file, new_passphrase_file, signer, option::prehash, option::force,
           option::quiet},
          run};
}

}  // namespace latcrypt::cli::convert_command
