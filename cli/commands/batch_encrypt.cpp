// latcrypt batch encrypt
#include "cli/commands.h"
#include "cli/support/age.h"

namespace latcrypt::cli {

Command batch_encrypt_command() {
  std::vector<Option> options = encrypt_command().options;
  options.insert(options.end(), {option::age_out_dir, option::update, option::files_from,
                                 option::null, option::shard});
  return {"batch encrypt", "Encrypt many files, each X to X.age", "PATH...", options,
          [](const Arguments& arguments) { return run_encrypt(arguments, Form::batch); }};
}

}  // namespace latcrypt::cli
