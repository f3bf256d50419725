// latcrypt batch verify
#include "cli/commands.h"
#include "workflows/files/detached.h"
#include "cli/files/manifest.h"

namespace latcrypt::cli {
namespace {

Outcome run(const Arguments& arguments) {
  arguments.refuse_without(option::root, option::manifest);
  arguments.refuse_without(option::strict, option::manifest);
  return arguments.has(option::manifest) ? verify_manifest(arguments)
                                         : verify_files(arguments, Form::batch);
}

}  // namespace

Command batch_verify_command() {
  return {"batch verify", "Verify many files, by their signatures or by a manifest", "[PATH...]",
          with_verify_options({option::manifest, option::root, option::strict, option::files_from,
                               option::null, option::shard}),
          run};
}

}  // namespace latcrypt::cli
