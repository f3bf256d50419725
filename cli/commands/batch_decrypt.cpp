// latcrypt batch decrypt
#include "cli/commands.h"
#include "cli/support/age.h"

namespace latcrypt::cli {

Command batch_decrypt_command() {
  return {
      "batch decrypt", "Decrypt many files, each X.age to X", "PATH...",
      with_decrypt_options({option::age_out_dir, option::files_from, option::null, option::shard}),
      [](const Arguments& arguments) { return run_decrypt(arguments, Form::batch); }};
}

}  // namespace latcrypt::cli
