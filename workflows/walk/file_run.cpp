#include "workflows/walk/file_run.h"

#include "cli/support/console.h"

namespace latcrypt::workflows {

FileRun::FileRun(Run& current, const PathList& paths, WalkRules walk_rules, bool wants_progress,
                 ItemFeed::Screen screen)
    : run(current),
      rules(std::move(walk_rules)),
      feed(paths, rules, run, std::move(screen)),
      progress(wants_progress, "file", measure_walk(paths, rules, Shard(run.arguments))) {}

Outcome FileRun::process(std::string_view verb,
                         const std::function<std::unique_ptr<Chunk>()>& make_chunk,
                         const std::function<void()>& last_step) {
  run_pipeline(run.threads, make_chunk);
  progress.stop();
  if (feed.count() == 0) {
    throw nothing_to_process(feed.passed_over());
  }
  if (last_step && run.report.count(Outcome::ok) != 0) {
    last_step();
  }
  return run.finish(verb, "file", feed.passed_over());
}

void FileRun::report(std::span<const Item> items) {
  for (const Item& item : items) {
    run.report.add(item);
  }
  progress.add_items(items.size());
  flush_output();
}

void check_operands(const Arguments& arguments, const PathList& paths, const Option& override,
                    std::string_view derivation) {
  const std::string name(override.name);
  if (arguments.operands().empty() && !arguments.has(option::files_from)) {
    throw arguments.usage_error("no file was named");
  }
  if (arguments.has(override) && paths.size() != 1) {
    throw arguments.usage_error(name + " goes with one file, found " +
                                std::to_string(paths.size()));
  }
  if (!arguments.has(override) && std::ranges::count(arguments.operands(), "-") != 0) {
    throw arguments.usage_error("standard input has no name to " + std::string(derivation) +
                                ", so it needs " + name);
  }
}

}  // namespace latcrypt::workflows
