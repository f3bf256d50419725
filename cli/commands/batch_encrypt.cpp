// latcrypt batch encrypt
#include "cli/commands.h"
#include "workflows/age/commands.h"

namespace latcrypt::cli {

Command batch_encrypt_command() {
  return {"batch encrypt", "Encrypt many files, each X to X.age", "PATH...",
          with_encrypt_options(
              {option::out_dir, option::update, option::files_from, option::null, option::shard}),
          [](const Arguments& arguments) { return encrypt_files(arguments, Form::batch); }};
}

}  // namespace latcrypt::cli
