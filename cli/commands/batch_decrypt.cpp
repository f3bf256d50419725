// latcrypt batch decrypt
#include "cli/commands.h"
#include "cli/support/age.h"

namespace latcrypt::cli::batch_decrypt_command {

Command describe() {
  std::vector<Option> options = decrypt_command::describe().options;
  options.insert(options.end(),
                 {option::age_out_dir, option::files_from, option::null, option::shard});
  return {"batch decrypt", "Decrypt many files, each X.age to X", "PATH...", options,
          [](const Arguments& arguments) { return decrypt_command::run(arguments, Form::batch); }};
}

}  // namespace latcrypt::cli::batch_decrypt_command
