// Version 1 has a signature for each file. One pass over the manifest checks the files and gathers
// the leaves. No verdict is given until the closing line has vouched for the entries.
#include "formats/manifest/common.h"
#include "formats/manifest/version1.h"
#include "workflows/files/verifier.h"
#include "workflows/manifest/selection.h"
#include "workflows/manifest/verify.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::workflows {
namespace {

namespace v1 = formats::version1;

struct ManifestVerifying {
  Runner& runner;
  ManifestReader& reader;
  const Root& root;
  Selection& selection;
  Candidate signer;
  Shard shard;
  std::uint64_t expected_lines;  // a guess from the file's size; 0 for a pipe
  Progress progress;
  // The source's:
  std::uint64_t lines_read = 0;
  // The sink's:
  v1::ClosingMessage closing{};
  std::optional<v1::Line> closing_line{};
  PathSet listed{};
  HeldVerdicts verdicts{};
};

class VerifyEntriesChunk : public Chunk {
 public:
  explicit VerifyEntriesChunk(ManifestVerifying& job)
      : job_(job), checker_(job.runner, job.progress) {}

  bool fill() override {
    constexpr std::size_t most_text = 8 << 20;
    // Where the guess runs out, suppose that as many lines follow as have been read.
    const std::uint64_t read = job_.lines_read;
    ChunkCutter cutter(job_.expected_lines >= read ? job_.expected_lines - read : read,
                       job_.runner.threads());
    text_.clear();
    for (size_ = 0; !cutter.full() && text_.size() < most_text; ++size_) {
      const auto line = job_.reader.next_line();
      if (!line) {
        return false;
      }
      CheckedLine& entry = size_ < entries_.size() ? entries_[size_] : entries_.emplace_back();
      entry.item = {};
      entry.item.index = job_.lines_read++;
      entry.line_number = job_.reader.line_number();
      text_ += *line;
      entry.end = text_.size();
      cutter.add([&] { return file_size(*line, entry.line); });
    }
    return true;
  }

  void work() override {
    hits_.clear();
    malformed_.reset();
    for (std::size_t i = 0, start = 0; i < size_; start = entries_[i++].end) {
      CheckedLine& entry = entries_[i];
      try {
        v1::read_line(std::string_view(text_).substr(start, entry.end - start), entry.line);
      } catch (const Error& error) {
        malformed_ = job_.reader.malformed(entry.line_number, error);
        size_ = i;
        break;
      }
      if (entry.line.kind != v1::Line::Kind::closing) {
        prepare(entry);
      }
    }
    checker_.verify(
        [this](const Item& item) { return job_.root.open_file(item.path, Outcome::invalid); });
  }

  void drain() override {
    for (CheckedLine& entry : std::span(entries_).first(size_)) {
      if (job_.closing_line) {
        throw invalid({.cause = cause::more_after_closing_line,
                       .file = job_.reader.name(),
                       .line = entry.line_number});
      }
      if (entry.line.kind == v1::Line::Kind::closing) {
        job_.closing_line = entry.line;
        continue;
      }
      job_.closing.add(entry.leaf);
      if (!job_.listed.insert(entry.digest)) {
        entry.item.fail(invalid({cause::path_listed_twice}));
      }
      if (entry.wanted) {
        job_.verdicts.add(entry.item);
      }
    }
    for (const PathDigest& hit : hits_) {
      job_.selection.record_hit(hit);
    }
    job_.progress.add_items(size_);
    if (malformed_) {
      throw Failure(*malformed_);
    }
  }

 private:
  struct CheckedLine {
    std::uint64_t line_number = 0;
    std::size_t end = 0;  // of its line, in text_
    v1::Line line;
    FileDigest leaf{};
    PathDigest digest;
    bool wanted = false;
    Item item;
  };

  // Only to size the chunk, so whatever is wrong with the line can wait for `work`.
  std::uint64_t file_size(std::string_view text, v1::Line& line) const {
    try {
      v1::read_line(text, line);
    } catch (const Error&) {
      return 0;
    }
    const auto info =
        formats::is_manifest_path(line.path) ? job_.root.peek(line.path) : std::nullopt;
    return info ? info->size : 0;
  }

  void prepare(CheckedLine& entry) {
    const v1::Line& line = entry.line;
    entry.leaf = v1::leaf_of(hash_, line);
    entry.digest = PathDigest(line.path);
    entry.wanted = job_.selection.selects(line.path, hits_) && job_.shard.takes(entry.item.index);
    if (entry.wanted) {
      entry.item.path = line.path;
      attempt(entry.item, [&] { check(line, entry.item); });
    }
  }

  void check(const v1::Line& line, Item& item) {
    if (!formats::is_manifest_path(line.path)) {
      throw invalid({cause::path_not_plain});
    }
    if (line.kind == v1::Line::Kind::file) {
      checker_.add(item, job_.signer, line.value);
      return;
    }
    const std::string target = job_.root.read_link(line.path, Outcome::invalid);
    if (const std::string_view wanted = formats::text_of(line.value); target != wanted) {
      throw invalid(
          {.cause = cause::other_link_target, .found = target, .wanted = std::string(wanted)});
    }
    item.pass();
  }

  ManifestVerifying& job_;
  FileVerifier checker_;
  formats::Digester hash_{FileHash::sha512};
  std::string text_;
  std::vector<CheckedLine> entries_;  // the first size_ are in use
  std::size_t size_ = 0;
  std::vector<PathDigest> hits_;
  std::optional<Failure> malformed_;
};

void check_closing_line(ManifestVerifying& job, const formats::SignedBy& signed_by) {
  const std::string& name = job.reader.name();
  if (!job.closing_line) {
    throw invalid({cause::no_closing_line, name});
  }
  const v1::Line& line = *job.closing_line;
  if (line.entries != job.closing.entries()) {
    throw invalid({cause::other_entry_count, name, std::to_string(job.closing.entries()),
                   std::to_string(line.entries)});
  }
  if (!verify_message(job.runner, job.signer, formats::bytes_of(job.closing.finish(signed_by)),
                      line.value)) {
    throw invalid({cause::bad_closing_signature, name});
  }
}

}  // namespace

Tally verify_version1(Runner& runner, const Verifier& verifier,
                      const VerifyManifestSettings& settings, ManifestReader& reader,
                      std::uint64_t size, const Root& root, const OnVerdict& on_verdict) {
  const Shard& shard = settings.paths.shard;
  Selection selection(settings.paths, root, runner.inputs());
  if (selection.is_nothing()) {
    return {};
  }
  Engine& engine = runner.engine();

  const formats::SignedBy signed_by = parsing(
      reader.name(), [&] { return v1::read_header(reader.first_line()); }, Outcome::invalid);
  require_signers(settings, reader.name(), 1);
  require_recent(settings, reader.name(), std::nullopt);
  const std::uint64_t expected = size / (signed_by.algorithm->signature_size * 4 / 3 + 32);
  if (selection.is_everything()) {
    engine.expect(expected / shard.count);
  }
  ManifestVerifying job{runner,
                        reader,
                        root,
                        selection,
                        match(verifier, signed_by, reader.name()),
                        shard,
                        expected,
                        Progress(runner, [=](const std::stop_token&) { return Amount{expected}; })};
  std::optional<Failure> broken;
  try {
    run_pipeline(runner, [&] { return std::make_unique<VerifyEntriesChunk>(job); });
    check_closing_line(job, signed_by);
  } catch (const Failure& failure) {
    broken = failure;
  }
  job.progress.stop();

  VerdictSink verdicts{on_verdict};
  job.verdicts.replay([&](Verdict& verdict) {
    if (broken) {
      verdict.fail(invalid({cause::manifest_not_verified}));
    } else if (settings.ignore_missing && verdict.reason &&
               verdict.reason->cause == cause::file_missing) {
      ++verdicts.tally.passed_over[cause::absent];
      return;
    }
    verdicts.add(verdict);
  });
  if (broken) {
    throw Failure(*broken);
  }
  if (settings.ignore_missing && verdicts.tally.total() == 0 &&
      !verdicts.tally.passed_over.empty()) {
    throw invalid({cause::every_file_missing, reader.name()});
  }
  if (shard.remainder == 0) {
    selection.report_unlisted(job.listed, settings.extra == ExtraFiles::all, job.closing.entries(),
                              verdicts);
  }
  verdicts.tally.other_shards = shard.count > 1 && job.closing.entries() != 0;
  return verdicts.tally;
}

}  // namespace latcrypt::workflows
