// latcrypt sign
#include "cli/commands.h"
#include "workflows/files/detached.h"

namespace latcrypt::cli {

Command sign_command() {
  return {"sign", "Sign files", "FILE...", with_sign_options({}),
          [](const Arguments& arguments) { return sign_files(arguments, Form::single); }};
}

}  // namespace latcrypt::cli
