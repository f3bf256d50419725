// One pass over the manifest checks the files and gathers the leaves. No verdict is given until the
// closing line has vouched for the entries.
#include "workflows/files/detached.h"
#include "cli/files/manifest.h"
#include "workflows/manifest/selection.h"
#include "workflows/files/verifier.h"
#include "workflows/io/input.h"
#include "formats/signatures/manifest.h"

namespace latcrypt::workflows {
namespace {

using formats::ManifestLine;
using Kind = ManifestLine::Kind;

Failure altered(std::string_view name, const std::string& reason) {
  return Failure::invalid(name, reason, "the manifest is cut or altered, so none of it counts");
}

std::optional<std::string_view> next_line(LineReader& lines) {
  while (const auto line = lines.next()) {
    if (const std::string_view text = formats::trim(*line); !text.empty()) {
      return text;
    }
  }
  return std::nullopt;
}

struct Verifying {
  Run& run;
  File& file;
  LineReader& lines;
  const Root& root;
  Selection& selection;
  Candidate signer;
  Shard shard;
  std::uint64_t expected_lines;  // a guess from the file's size; 0 for a pipe
  Progress progress;
  // The source's:
  std::uint64_t lines_read = 0;
  // The sink's:
  formats::ClosingMessage closing{};
  std::optional<ManifestLine> closing_line{};
  PathSet listed{};
  HeldVerdicts verdicts{};
};

class ManifestChunk : public Chunk {
 public:
  explicit ManifestChunk(Verifying& job) : job_(job), checker_(job.run, job.progress) {}

  bool fill() override {
    constexpr std::size_t most_text = 8 << 20;
    // Where the guess runs out, suppose that as many lines follow as have been read.
    const std::uint64_t read = job_.lines_read;
    ChunkCutter cutter(job_.expected_lines >= read ? job_.expected_lines - read : read,
                       job_.run.threads);
    text_.clear();
    for (size_ = 0; !cutter.full() && text_.size() < most_text; ++size_) {
      const auto line = next_line(job_.lines);
      if (!line) {
        return false;
      }
      Entry& entry = size_ < entries_.size() ? entries_[size_] : entries_.emplace_back();
      entry.item = {};
      entry.item.index = job_.lines_read++;
      entry.line_number = job_.lines.line_number();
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
      Entry& entry = entries_[i];
      try {
        formats::read_manifest_line(std::string_view(text_).substr(start, entry.end - start),
                                    entry.line);
      } catch (const Error& error) {
        const Failure cause = Failure::from_error("", error, Outcome::invalid);
        const Failure failure = altered(job_.file.name(), place(entry) + cause.reason());
        malformed_.emplace(failure.file(), failure.reason(), failure.hint(), cause.outcome());
        size_ = i;
        break;
      }
      if (entry.line.kind != Kind::closing) {
        prepare(entry);
      }
    }
    checker_.verify(
        [this](const Item& item) { return job_.root.open_file(item.path, Outcome::invalid); });
  }

  void drain() override {
    for (Entry& entry : std::span(entries_).first(size_)) {
      if (job_.closing_line) {
        throw altered(job_.file.name(),
                      place(entry) + "found more after the closing line, wanted nothing");
      }
      if (entry.line.kind == Kind::closing) {
        job_.closing_line = entry.line;
        continue;
      }
      job_.closing.add(entry.leaf);
      if (!job_.listed.insert(entry.digest)) {
        entry.item.fail(Failure::invalid("", "the manifest lists this path twice"));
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
  struct Entry {
    std::uint64_t line_number = 0;
    std::size_t end = 0;  // of its line, in text_
    ManifestLine line;
    formats::Leaf leaf{};
    PathDigest digest;
    bool wanted = false;
    Item item;
  };

  static std::string place(const Entry& entry) {
    return "line " + std::to_string(entry.line_number) + ": ";
  }

  // Only to size the chunk, so whatever is wrong with the line can wait for `work`.
  std::uint64_t file_size(std::string_view text, ManifestLine& line) const {
    try {
      formats::read_manifest_line(text, line);
    } catch (const Error&) {
      return 0;
    }
    const auto info =
        formats::is_manifest_path(line.path) ? job_.root.peek(line.path) : std::nullopt;
    return info ? info->size : 0;
  }

  void prepare(Entry& entry) {
    const ManifestLine& line = entry.line;
    entry.leaf = formats::manifest_leaf(hash_, line.kind, line.path, line.value);
    entry.digest = PathDigest(line.path);
    entry.wanted = job_.selection.selects(line.path, hits_) && job_.shard.takes(entry.item.index);
    if (entry.wanted) {
      entry.item.path = line.path;
      attempt(entry.item, [&] { check(line, entry.item); });
    }
  }

  void check(const ManifestLine& line, Item& item) {
    if (!formats::is_manifest_path(line.path)) {
      throw Failure::invalid("",
                             "found an absolute or roundabout path, wanted a plain relative one");
    }
    if (line.kind == Kind::file) {
      checker_.add(item, job_.signer, line.value);
      return;
    }
    const std::string target = job_.root.read_link(line.path, Outcome::invalid);
    if (const std::string_view wanted = formats::text_of(line.value); target != wanted) {
      throw Failure::invalid(
          "", formats::found_wanted("a link to " + formats::quote(target), formats::quote(wanted)));
    }
    item.pass();
  }

  Verifying& job_;
  FileVerifier checker_;
  formats::Sha512 hash_;
  std::string text_;
  std::vector<Entry> entries_;  // the first size_ are in use
  std::size_t size_ = 0;
  std::vector<PathDigest> hits_;
  std::optional<Failure> malformed_;
};

void check_closing_line(Verifying& job, const formats::SignedBy& signed_by) {
  const std::string& name = job.file.name();
  if (!job.closing_line) {
    throw altered(name, "found no closing line, wanted one");
  }
  const ManifestLine& line = *job.closing_line;
  if (line.entries != job.closing.entries()) {
    throw altered(name, "the closing line counts " + std::to_string(line.entries) +
                            " entries, found " + std::to_string(job.closing.entries()));
  }
  if (!verify_message(job.run.engine, job.signer, job.closing.finish(signed_by), line.value)) {
    throw Failure::invalid(name, "the closing signature does not match",
                           "the manifest was altered, or signed with another --context");
  }
}

formats::SignedBy read_header(LineReader& lines, const std::string& name) {
  const auto header = next_line(lines);
  if (!header || !formats::looks_like_manifest(*header)) {
    throw Failure::invalid(name,
                           formats::found_wanted(header ? "another first line" : "an empty file",
                                                 "a manifest's header"),
                           "'latcrypt inspect' says what a file is");
  }
  return parsing(
      name, [&] { return formats::read_manifest_header(*header); }, Outcome::invalid);
}

}  // namespace

Outcome verify_manifest(const Arguments& arguments) {
  arguments.refuse_together(option::signature_in, option::manifest);
  const Shard shard(arguments);
  Inputs inputs;
  const Verifier verifier(arguments, inputs);
  File file = open_input(arguments.required(option::manifest));
  const Root root(arguments, "/dev/stdin");
  Selection selection(arguments, root, inputs);
  Run run(arguments, Form::batch);

  LineReader lines(text_from(bytes_from(file)), file.name());
  const formats::SignedBy signed_by = read_header(lines, file.name());
  const std::uint64_t expected =
      file.info().size / (signed_by.algorithm->signature_size * 4 / 3 + 32);
  if (selection.is_everything()) {
    run.engine.expect(expected / shard.count());
  }
  Verifying job{run,
                file,
                lines,
                root,
                selection,
                verifier.match(signed_by, file.name()),
                shard,
                expected,
                Progress(run.wants_progress(), "file",
                         [=](const std::stop_token&) { return Amount{expected}; })};
  std::optional<Failure> broken;
  try {
    run_pipeline(run.threads, [&] { return std::make_unique<ManifestChunk>(job); });
    check_closing_line(job, signed_by);
  } catch (const Failure& failure) {
    broken = failure;
  }
  job.progress.stop();

  job.verdicts.replay([&](Verdict& verdict) {
    if (broken) {
      verdict.fail(Failure::invalid("", "the manifest does not verify"));
    }
    run.report.add(verdict);
  });
  if (broken) {
    throw Failure(*broken);
  }
  if (shard.is_first()) {
    selection.report_unlisted(job.listed, arguments.has(option::strict), job.closing.entries(),
                              run.report);
  }
  if (run.report.total() == 0 && (job.closing.entries() == 0 || !arguments.has(option::shard))) {
    throw nothing_to_process();
  }
  return run.finish("verified", "file");
}

}  // namespace latcrypt::workflows
