// latcrypt batch decrypt
#include "cli/commands.h"
#include "workflows/age/commands.h"

namespace latcrypt::cli {

Command batch_decrypt_command() {
  return {"batch decrypt", "Decrypt many files, each X.age to X", "PATH...",
          with_decrypt_options({option::out_dir, option::files_from, option::null, option::shard}),
          [](const Arguments& arguments) { return decrypt_files(arguments, Form::batch); }};
}

}  // namespace latcrypt::cli
