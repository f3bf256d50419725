// latcrypt batch sign
#include "cli/commands.h"
#include "workflows/files/detached.h"
#include "cli/files/manifest.h"

namespace latcrypt::cli {
namespace {

Outcome run(const Arguments& arguments) {
  arguments.refuse_without(option::root, option::manifest);
  return arguments.has(option::manifest) ? sign_manifest(arguments)
                                         : sign_files(arguments, Form::batch);
}

}  // namespace

Command batch_sign_command() {
  return {"batch sign", "Sign many files, beside each one or into a manifest", "PATH...",
          with_sign_options(
              {option::manifest, option::root, option::files_from, option::null, option::shard}),
          run};
}

}  // namespace latcrypt::cli
