// latcrypt decrypt
#include "cli/commands.h"
#include "workflows/age/commands.h"

namespace latcrypt::cli {

Command decrypt_command() {
  return {"decrypt", "Decrypt an age file", "[FILE]", with_decrypt_options({}),
          [](const Arguments& arguments) { return decrypt_files(arguments, Form::single); }};
}

}  // namespace latcrypt::cli
