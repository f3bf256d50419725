// latcrypt keygen
#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/run.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "workflows/keys/generate.h"

namespace latcrypt::cli {
namespace {

constexpr Option out{"-o", "--out", "NAME", "write NAME.key and NAME.pub"};

Outcome run(const Arguments& arguments) {
  const std::string& name = arguments.required(out);
  if (name == "-" || name.ends_with('/')) {
    throw arguments.bad_value(out, "a name to add .key and .pub to");
  }
  KeyMaker maker(arguments);
  Run single(arguments, Form::single);
  maker.check_names(name);
  maker.obtain_passphrase();
  const KeyMaker::Pairs pair = maker.generate(single.engine, 1);
  const formats::KeyView key = maker.view(pair, 0);
  maker.write(key, name);

  if (arguments.has(option::quiet)) {
    return Outcome::ok;
  }
  const Algorithm& algorithm = *key.identifier.algorithm;
  const std::string fingerprint = formats::to_hex(formats::fingerprint(algorithm, key.public_key));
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

Command keygen_command() {
  return {"keygen", "Make a key pair, by default for ml-dsa-65", "", with_keygen_options({out}),
          run};
}

}  // namespace latcrypt::cli
