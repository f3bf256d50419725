// latcrypt keygen
#include "cli/support/keygen.h"
#include "cli/commands.h"
#include "cli/support/console.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/text.h"

namespace latcrypt::cli::keygen_command {
namespace {

constexpr Option out{"-o", "--out", "NAME", "write NAME.key and NAME.pub"};

Outcome run(const Arguments& arguments) {
  const std::string& name = arguments.required(out);
  if (name == "-" || name.ends_with('/')) {
    throw arguments.bad_value(out, "a name to add .key and .pub to");
  }
  Run single(arguments, Form::single);
  const KeygenSettings settings = chosen_keygen_settings(arguments, single.runner);
  const std::string fingerprint = formats::to_hex(generate_key_pair(single.runner, settings, name));
  if (arguments.has(option::quiet)) {
    return Outcome::ok;
  }
  const Algorithm& algorithm = *settings.algorithm;
  if (arguments.has(option::json)) {
    formats::JsonLine object;
    object.integer("index", 0).file_name("path", name + ".key").string("status", "ok");
    object.file_name("public_path", name + ".pub").string("algorithm", algorithm.name);
    print(object.string("key", fingerprint).line());
  } else {
    note("wrote " + formats::printable(name) + ".key and " + formats::printable(name) +
         ".pub: " + std::string(algorithm.name) + ", fingerprint " + fingerprint);
  }
  return Outcome::ok;
}

}  // namespace

Command describe() {
  return {"keygen", "Make a key pair, by default for ml-dsa-65", "", with_keygen_options({out}),
          run};
}

}  // namespace latcrypt::cli::keygen_command
