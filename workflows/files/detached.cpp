#include "workflows/files/detached.h"

namespace latcrypt::workflows {

Detached::Detached(Run& current, const PathList& paths, const Option& override,
                   Signatures signatures)
    : FileRun(current, paths,
              {.folders = current.form == Form::batch && !current.arguments.has(override),
               .signatures = current.form == Form::batch ? signatures : Signatures::ordinary},
              current.wants_progress()),
      chosen_name(run.arguments.value(override)) {
  check_operands(run.arguments, paths, override, "add .sig to");
}

}  // namespace latcrypt::workflows
