#include "workflows/age/files.h"

#include "workflows/io/descriptors.h"

namespace latcrypt::workflows {

AgeRun::AgeRun(Runner& runner, const AgeFiles& settings, Direction direction,
               const OnVerdict& on_verdict)
    : paths(settings.paths, runner.inputs()),
      outputs(runner, settings, paths, direction),
      files(runner, paths, outputs.walk_rules(), on_verdict,
            [this](Item& item) { outputs.claim(item); }) {}

Tally AgeRun::process(const MakeChunk& make_chunk) {
  Tally tally = files.process(make_chunk);
  if (tally.ok != 0) {
    outputs.finish();
  }
  return tally;
}

ByteView AgeRun::passphrase(const AskPassphrase& ask) {
  const std::lock_guard lock(asking_);
  if (no_passphrase_) {
    std::rethrow_exception(no_passphrase_);
  }
  try {
    return passphrase_ ? *passphrase_ : passphrase_.emplace(ask());
  } catch (...) {
    no_passphrase_ = std::current_exception();
    throw;
  }
}

unsigned AgeRun::threads_for_a_file() const {
  return static_cast<unsigned>(
      std::max<std::size_t>(1, files.runner.threads() / (waiting_items_ + busy_chunks_)));
}

AgeChunk::AgeChunk(AgeRun& current)
    : shared(current),
      engine(current.files.runner.engine()),
      open(open_by_path(current.files.runner.inputs())),
      stream(current.files.runner.observer()),
      most_open(files_for_each(current.files.runner.threads()) / 2),
      written(current.outputs, most_open) {}

bool AgeChunk::fill() {
  const bool more = shared.files.feed.fill(items_);
  ++shared.busy_chunks_;
  shared.waiting_items_ = shared.files.feed.waiting();
  return more;
}

void AgeChunk::work() {
  routes_.clear();
  for (Item& item : items_) {
    routes_.push_back(shared.outputs.route(item));
  }
  for (std::span<const Route> rest = routes_; !rest.empty();) {
    rest = rest.subspan(take_group(rest));
  }
  written.commit();
  --shared.busy_chunks_;
}

}  // namespace latcrypt::workflows
