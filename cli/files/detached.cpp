#include "cli/files/detached.h"

#include "cli/io/console.h"

namespace latcrypt::cli {

Detached::Detached(Run& current, const PathList& paths, const Option& override,
                   Signatures signatures)
    : run(current),
      chosen_name(run.arguments.value(override)),
      rules{.folders = run.form == Form::batch && !chosen_name,
            .signatures = run.form == Form::batch ? signatures : Signatures::ordinary},
      feed(paths, rules, Shard(run.arguments), run.threads),
      progress(run.wants_progress(), "file", measure_walk(paths, rules, Shard(run.arguments))) {
  const Arguments& arguments = run.arguments;
  const std::string name(override.name);
  if (arguments.operands().empty() && !arguments.has(option::files_from)) {
    throw arguments.usage_error("no file was named");
  }
  if (chosen_name && paths.size() != 1) {
    throw arguments.usage_error(name + " goes with one file, found " +
                                std::to_string(paths.size()));
  }
  if (!chosen_name && std::ranges::count(arguments.operands(), "-") != 0) {
    throw arguments.usage_error("standard input has no name to add .sig to, so it needs " + name);
  }
}

Outcome Detached::process(std::string_view verb,
                          const std::function<std::unique_ptr<Chunk>()>& make_chunk) {
  run_pipeline(run.threads, make_chunk);
  progress.stop();
  if (feed.count() == 0) {
    throw nothing_to_process();
  }
  return run.finish(verb, "file");
}

void DetachedChunk::drain() {
  for (const Item& item : items) {
    files.run.report.add(item);
  }
  files.progress.add_items(items.size());
  flush_output();
}

}  // namespace latcrypt::cli
