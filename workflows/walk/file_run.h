// A run that walks files and gives each a verdict.
#pragma once

#include "workflows/walk/walk.h"
#include "workflows/pipeline/pipeline.h"
#include "cli/support/run.h"

namespace latcrypt::workflows {

struct FileRun {
  FileRun(Run& current, const PathList& paths, WalkRules walk_rules, bool wants_progress,
          ItemFeed::Screen screen = {});

  // Runs the pipeline to its end, and `last_step` before the summary if any item was good.
  Outcome process(std::string_view verb, const std::function<std::unique_ptr<Chunk>()>& make_chunk,
                  const std::function<void()>& last_step = {});
  // For Chunk::drain.
  void report(std::span<const Item> items);

  Run& run;
  WalkRules rules;
  ItemFeed feed;
  Progress progress;
};

// For commands that derive a second name from each file's, as in "add .sig to". The option
// `override` gives that name for exactly one file, and standard input needs it.
void check_operands(const Arguments& arguments, const PathList& paths, const Option& override,
                    std::string_view derivation);

}  // namespace latcrypt::workflows
