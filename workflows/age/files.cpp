#include "workflows/age/files.h"

#include <unistd.h>

#include "formats/encoding/text.h"
#include "workflows/io/descriptors.h"

namespace latcrypt::workflows {
namespace {

PathList named_paths(const Arguments& arguments, Form form, Inputs& inputs) {
  const std::size_t count = arguments.operands().size();
  if (form == Form::single && count > 1) {
    throw Failure("", formats::found_wanted(formats::counted(count, "file"), "at most one"),
                  "'latcrypt batch encrypt' and 'latcrypt batch decrypt' take many");
  }
  return form == Form::single && count == 0 ? PathList("-") : PathList(arguments, inputs);
}

// A bar would be drawn over it.
bool is_typed_input(const Arguments& arguments, Form form) {
  const std::vector<std::string>& operands = arguments.operands();
  return (operands.empty() ? form == Form::single : operands[0] == "-") &&
         isatty(STDIN_FILENO) != 0;
}

}  // namespace

AgeRun::AgeRun(const Arguments& arguments, Form form, Direction direction, Inputs& inputs)
    : paths(named_paths(arguments, form, inputs)),
      run(arguments, form),
      outputs(run, paths, direction, inputs),
      files(run, paths, outputs.walk_rules(),
            run.wants_progress() && !outputs.is_terminal() && !is_typed_input(arguments, form),
            [this](Item& item) { outputs.claim(item); }) {}

Outcome AgeRun::process(std::string_view verb,
                        const std::function<std::unique_ptr<Chunk>()>& make_chunk) {
  return files.process(verb, make_chunk, [this] { outputs.finish(); });
}

ByteView AgeRun::passphrase(const std::function<ByteView()>& ask) {
  const auto one_at_a_time = files.progress.pause();
  if (no_passphrase_) {
    std::rethrow_exception(no_passphrase_);
  }
  try {
    return passphrase_ ? *passphrase_ : passphrase_.emplace(ask());
  } catch (const Failure&) {
    no_passphrase_ = std::current_exception();
    throw;
  }
}

unsigned AgeRun::threads_for_a_file() const {
  return static_cast<unsigned>(
      std::max<std::size_t>(1, run.threads / (waiting_items_ + busy_chunks_)));
}

AgeChunk::AgeChunk(AgeRun& current)
    : shared(current),
      stream(current.files.progress),
      most_open(files_for_each(current.run.threads) / 2),
      written(current.outputs, most_open) {}

bool AgeChunk::fill() {
  const bool more = shared.files.feed.fill(items_);
  ++shared.busy_chunks_;
  shared.waiting_items_ = shared.files.feed.waiting();
  return more;
}

void AgeChunk::work() {
  for (std::span<Item> rest = items_; !rest.empty();) {
    rest = rest.subspan(take_group(rest));
  }
  written.commit();
  --shared.busy_chunks_;
}

}  // namespace latcrypt::workflows
