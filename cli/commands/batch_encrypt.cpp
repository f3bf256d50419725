// latcrypt batch encrypt
#include "cli/commands.h"
#include "cli/support/age.h"

namespace latcrypt::cli::batch_encrypt_command {

Command describe() {
  std::vector<Option> options = encrypt_command::describe().options;
  options.insert(options.end(), {option::age_out_dir, option::update, option::files_from,
                                 option::null, option::shard});
  return {"batch encrypt", "Encrypt many files, each X to X.age", "PATH...", options,
          [](const Arguments& arguments) { return encrypt_command::run(arguments, Form::batch); }};
}

}  // namespace latcrypt::cli::batch_encrypt_command
