// latcrypt batch keygen
#include "cli/commands.h"
#include "cli/support/console.h"
#include "cli/support/progress.h"
#include "cli/support/run.h"
#include "formats/jobs/job_reply.h"
#include "latcrypt/key_parts.h"
#include "workflows/io/folders.h"
#include "workflows/keys/generate.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::cli {
namespace {

constexpr Option count{"-n", "--count", "COUNT", "how many key pairs"};
constexpr Option out_dir{"", "--out-dir", "DIR", "write DIR/INDEX.key and DIR/INDEX.pub"};
constexpr Option out{"-o", "--out", "FILE", "write one file of JSON lines"};

struct Generating {
  Run& run;
  const KeyMaker& maker;
  std::string folder;
  OutputFile* lines;  // null with a folder
  std::uint64_t total;
  Progress progress;
  std::uint64_t next = 0;
};

class KeyChunk : public Chunk {
 public:
  explicit KeyChunk(Generating& job) : job_(job) {}

  bool fill() override {
    verdicts_.clear();
    // A passphrase makes each key slow, so each is then a chunk.
    ChunkCutter cutter(job_.maker.encrypts() ? 1 : job_.total - job_.next, job_.run.threads);
    for (; job_.next < job_.total && !cutter.full(); ++job_.next) {
      verdicts_.push_back({job_.next, join_path(job_.folder, std::to_string(job_.next))});
      cutter.add([] { return 0U; });
    }
    return job_.next < job_.total;
  }

  void work() override {
    const KeyMaker::Pairs pairs = job_.maker.generate(job_.run.engine, verdicts_.size());
    text_.clear();
    for (std::size_t i = 0; i < verdicts_.size(); ++i) {
      attempt(verdicts_[i], [&] { store(job_.maker.view(pairs, i), verdicts_[i]); });
    }
  }

  void drain() override {
    if (job_.lines != nullptr) {
      job_.lines->write(text_);
    }
    for (const Verdict& verdict : verdicts_) {
      job_.run.report.add(verdict);
    }
    job_.progress.add_items(verdicts_.size());
    flush_output();
  }

 private:
  void store(const formats::KeyView& key, Verdict& verdict) {
    if (job_.lines == nullptr) {
      const std::string name = verdict.path;
      verdict.path += ".key";
      job_.maker.write(key, name);
    } else {
      writer_.append({.index = verdict.index,
                      .public_key = key.public_key,
                      .secret_key = own_part(*key.identifier.algorithm, key.secret_key)},
                     text_);
    }
    verdict.pass();
  }

  Generating& job_;
  std::vector<Verdict> verdicts_;
  formats::JobReplyWriter writer_;
  SecretText text_;
};

Outcome run(const Arguments& arguments) {
  static_cast<void>(arguments.required(count));
  const std::uint64_t total = arguments.integer(count, 1, std::uint64_t{1} << 40).value_or(0);
  for (const Option& other :
       {out_dir, option::key_format, option::passphrase, option::passphrase_file}) {
    arguments.refuse_together(other, out);
  }
  if (!arguments.has(out) && !arguments.has(out_dir)) {
    throw arguments.usage_error("--out-dir DIR or --out FILE is required");
  }
  if (arguments.has(option::seed) && total != 1) {
    throw arguments.usage_error("--seed determines one key, so it needs --count 1");
  }
  KeyMaker maker(arguments);
  maker.obtain_passphrase();
  Run batch(arguments, Form::batch);
  std::optional<OutputFile> lines;
  std::string folder;
  if (arguments.has(out)) {
    lines.emplace(arguments.required(out), maker.rules(true));
    batch.report.yield_standard_output();
  } else {
    folder = arguments.required(out_dir);
    create_folder(folder);
  }
  Generating job{batch,
                 maker,
                 folder,
                 lines ? &*lines : nullptr,
                 total,
                 Progress(batch.wants_progress(), "key pair",
                          [=](const std::stop_token&) { return Amount{total}; })};
  run_pipeline(batch.threads, [&] { return std::make_unique<KeyChunk>(job); });
  job.progress.stop();
  if (lines) {
    lines->commit();
  }
  return batch.finish("made", "key pair");
}

}  // namespace

Command batch_keygen_command() {
  return {"batch keygen", "Make many key pairs", "", with_keygen_options({count, out_dir, out}),
          run};
}

}  // namespace latcrypt::cli
