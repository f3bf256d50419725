// latcrypt batch decrypt
#include "cli/commands.h"
#include "cli/support/age.h"

namespace latcrypt::cli::batch_decrypt_command {

Command describe() {
  return {
      "batch decrypt", "Decrypt many files, each X.age to X", "PATH...",
      with_decrypt_options({option::age_out_dir, option::files_from, option::null, option::shard}),
      [](const Arguments& arguments) { return decrypt_command::run(arguments, Form::batch); }};
}

}  // namespace latcrypt::cli::batch_decrypt_command
