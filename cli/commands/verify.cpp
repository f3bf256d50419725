// latcrypt verify
#include "cli/commands.h"
#include "workflows/files/detached.h"

namespace latcrypt::cli {

Command verify_command() {
  return {"verify", "Verify the signatures of files", "FILE...", with_verify_options({}),
          [](const Arguments& arguments) { return verify_files(arguments, Form::single); }};
}

}  // namespace latcrypt::cli
