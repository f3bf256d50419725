// latcrypt encrypt
#include "cli/commands.h"
#include "workflows/age/commands.h"

namespace latcrypt::cli {

Command encrypt_command() {
  return {"encrypt", "Encrypt a file, in the format of age", "[FILE]", with_encrypt_options({}),
          [](const Arguments& arguments) { return encrypt_files(arguments, Form::single); }};
}

}  // namespace latcrypt::cli
