#include "workflows/walk/file_run.h"

namespace latcrypt::workflows {

FileRun::FileRun(Runner& current, const PathList& paths, const WalkRules& rules,
                 const OnVerdict& on_verdict, ItemFeed::Screen screen)
    : runner(current),
      feed(paths, rules, runner, std::move(screen)),
      verdicts{on_verdict},
      progress(runner, measure_walk(paths, rules)) {}

Tally FileRun::process(const MakeChunk& make_chunk) {
  run_pipeline(runner, make_chunk);
  progress.stop();
  Tally tally = verdicts.tally;
  tally.other_shards = feed.walk().count() > tally.total();
  tally.passed_over = feed.walk().passed_over();
  return tally;
}

void FileRun::report(std::span<const Item> items) {
  for (const Item& item : items) {
    verdicts.add(item);
  }
  progress.add_items(items.size());
}

}  // namespace latcrypt::workflows
