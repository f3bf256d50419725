// Making key pairs: one, a folder of them, or a file of lines.
#include "formats/age/keys.h"
#include "formats/jobs/job_reply.h"
#include "latcrypt/key_parts.h"
#include "workflows/io/folders.h"
#include "workflows/io/output.h"
#include "workflows/keys/form.h"
#include "workflows/keys/research.h"
#include "workflows/pipeline/pipeline.h"
#include "workflows/pipeline/progress.h"
#include "workflows/pipeline/verdicts.h"

namespace latcrypt {
namespace workflows {
namespace {

void check_passphrase_fits(const KeygenSettings& settings, FileForm form) {
  if (settings.passphrase && !takes_passphrase(form)) {
    throw Failure({.cause = cause::passphrase_not_in_form,
                   .found = form == FileForm::json  ? "a JSON key"
                            : form == FileForm::age ? "an age key"
                                                    : "a raw key"});
  }
}

// Fresh from the engine, in rows.
struct KeyPairs {
  [[nodiscard]] formats::KeyView operator[](std::size_t i) const {
    return {{algorithm},
            Rows::fixed(public_keys, algorithm->public_key_size)[i],
            Rows::fixed(secret_keys, algorithm->secret_key_size)[i]};
  }

  const Algorithm* algorithm;
  formats::Bytes public_keys;
  SecretBytes secret_keys;
};

class KeyMaker {
 public:
  KeyMaker(Runner& runner, const KeygenSettings& settings, std::uint64_t count)
      : runner_(runner), settings_(settings) {
    check_keygen_settings(runner, settings);
    if (settings.test_pair && count != 1) {
      throw Failure({cause::test_pair_for_many});
    }
    runner.engine();  // a missing GPU is better known before a prompt, or a new folder
  }

  [[nodiscard]] bool encrypts() const { return static_cast<bool>(settings_.passphrase); }

  [[nodiscard]] OutputRules rules(bool secret) const {
    return {
        .inputs = &runner_.inputs(), .force = settings_.force, .secret = secret, .synced = true};
  }

  // Throws now what `write` would be refused for.
  void check_names(const std::string& name) const {
    for (const std::string& path : {name + ".key", name + ".pub"}) {
      if (const auto info = examine(path); !info || info->type == FileType::regular) {
        const OutputFile never_committed(path, rules(true));
      }
    }
  }

  // Call it before `write`.
  void obtain_passphrase() {
    if (encrypts()) {
      passphrase_ = checked_new_passphrase(settings_.passphrase());
    }
  }

  [[nodiscard]] KeyPairs generate(std::size_t count) const {
    const Algorithm& algorithm = *settings_.algorithm;
    KeyPairs pairs{&algorithm, formats::Bytes(count * algorithm.public_key_size),
                   SecretBytes(count * algorithm.secret_key_size)};
    std::vector<Result> results(count);
    if (settings_.test_pair) {
      results.at(0).status =
          settings_.test_pair(runner_.engine(), pairs.public_keys, pairs.secret_keys);
    } else {
      runner_.engine().generate(algorithm, pairs.public_keys, pairs.secret_keys, results);
    }
    if (std::ranges::any_of(results, [](Result result) { return result.status != Status::ok; })) {
      throw Failure({cause::not_generated});
    }
    return pairs;
  }

  // NAME.key and NAME.pub: both or neither.
  void write(const formats::KeyView& key, const std::string& name) const {
    OutputFile secret_file(name + ".key", rules(true));
    OutputFile public_file(name + ".pub", rules(false));
    secret_file.write(encode_key(key, settings_.form, passphrase_));
    public_file.write(encode_key(key.public_part(), settings_.form));
    OutputFile::commit_both(public_file, secret_file);
  }

 private:
  Runner& runner_;
  const KeygenSettings& settings_;
  ByteView passphrase_;
};

// What the chunks of one job share.
struct Generating {
  Runner& runner;
  const KeyMaker& maker;
  std::uint64_t total;
  std::string folder{};
  OutputFile* lines = nullptr;  // in place of the folder
  std::uint64_t next = 0;
};

class KeyChunk : public Chunk {
 public:
  KeyChunk(Generating& job, VerdictSink& sink, Progress& progress)
      : job_(job), sink_(sink), progress_(progress) {}

  bool fill() override {
    verdicts_.clear();
    // A passphrase makes each key slow, so each is then a chunk.
    ChunkCutter cutter(job_.maker.encrypts() ? 1 : job_.total - job_.next, job_.runner.threads());
    for (; job_.next < job_.total && !cutter.full(); ++job_.next) {
      verdicts_.push_back({job_.next, join_path(job_.folder, std::to_string(job_.next))});
      cutter.add([] { return 0U; });
    }
    return job_.next < job_.total;
  }

  void work() override {
    const KeyPairs pairs = job_.maker.generate(verdicts_.size());
    text_.clear();
    for (std::size_t i = 0; i < verdicts_.size(); ++i) {
      attempt(verdicts_[i], [&] { store(pairs[i], verdicts_[i]); });
    }
  }

  void drain() override {
    if (job_.lines != nullptr) {
      job_.lines->write(text_);
    }
    for (const Verdict& verdict : verdicts_) {
      sink_.add(verdict);
    }
    progress_.add_items(verdicts_.size());
  }

 private:
  void store(const formats::KeyView& key, Verdict& verdict) {
    if (job_.lines == nullptr) {
      const std::string name = verdict.path;
      verdict.path += ".key";
      job_.maker.write(key, name);
    } else {
      formats::append_reply({.index = verdict.index,
                             .public_key = key.public_key,
                             .secret_key = own_part(*key.identifier.algorithm, key.secret_key)},
                            text_);
    }
    verdict.pass();
  }

  Generating& job_;
  VerdictSink& sink_;
  Progress& progress_;
  std::vector<Verdict> verdicts_;
  SecretText text_;
};

Tally generate_many(Generating job, const OnVerdict& on_verdict) {
  VerdictSink sink{on_verdict};
  Progress progress(job.runner, [&](const std::stop_token&) { return Amount{job.total}; });
  run_pipeline(job.runner, [&] { return std::make_unique<KeyChunk>(job, sink, progress); });
  return sink.tally;
}

}  // namespace
}  // namespace workflows

using namespace workflows;

void check_keygen_settings(Runner& runner, const KeygenSettings& settings) {
  if (settings.algorithm == nullptr) {
    throw Failure({cause::no_algorithm});
  }
  if (!settings.allow_research) {
    refuse_if_research(*settings.algorithm);
  }
  notice_if_research(runner.observer(), *settings.algorithm);
  check_passphrase_fits(settings, settings.form);
  if (settings.form == FileForm::age && !formats::age::has_key_form(*settings.algorithm)) {
    throw Failure({.cause = cause::no_age_form, .wanted = std::string(formats::age::hybrid_name)});
  }
}

Fingerprint generate_key_pair(Runner& runner, const KeygenSettings& settings,
                              const std::string& name) {
  if (name.empty() || name.ends_with('/')) {
    throw Failure({cause::output_unnamed});
  }
  KeyMaker maker(runner, settings, 1);
  maker.check_names(name);
  maker.obtain_passphrase();
  const KeyPairs pairs = maker.generate(1);
  maker.write(pairs[0], name);
  return formats::fingerprint(*settings.algorithm, pairs[0].public_key);
}

Tally generate_key_folder(Runner& runner, const KeygenSettings& settings, std::uint64_t count,
                          const std::string& folder, const OnVerdict& on_verdict) {
  KeyMaker maker(runner, settings, count);
  maker.obtain_passphrase();
  create_folder(folder);
  return generate_many({runner, maker, count, folder}, on_verdict);
}

Tally generate_key_lines(Runner& runner, const KeygenSettings& settings, std::uint64_t count,
                         const std::string& path, const OnVerdict& on_verdict) {
  check_passphrase_fits(settings, FileForm::json);
  const KeyMaker maker(runner, settings, count);
  OutputFile lines(path, maker.rules(true));
  Tally tally = generate_many({runner, maker, count, "", &lines}, on_verdict);
  if (tally.outcome() == Outcome::ok) {
    lines.commit();
  }
  return tally;
}

}  // namespace latcrypt
