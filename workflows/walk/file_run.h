// A job that walks files and gives each a verdict.
#pragma once

#include "workflows/pipeline/pipeline.h"
#include "workflows/pipeline/progress.h"
#include "workflows/pipeline/verdicts.h"
#include "workflows/walk/item_feed.h"

namespace latcrypt::workflows {

struct FileRun {
  FileRun(Runner& current, const PathList& paths, const WalkRules& rules,
          const OnVerdict& on_verdict, ItemFeed::Screen screen = {});

  // Runs the pipeline to its end.
  Tally process(const MakeChunk& make_chunk);
  // For Chunk::drain.
  void report(std::span<const Item> items);

  Runner& runner;
  ItemFeed feed;
  VerdictSink verdicts;
  Progress progress;
};

}  // namespace latcrypt::workflows
