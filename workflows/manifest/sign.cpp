#include "workflows/files/detached.h"
#include "cli/files/manifest.h"
#include "workflows/files/replacing.h"
#include "workflows/files/signer.h"
#include "formats/signatures/manifest.h"

namespace latcrypt::workflows {
namespace {

using Kind = formats::ManifestLine::Kind;

struct Signing {
  Run& run;
  const Signer& signer;
  const Root& root;
  OutputFile& output;
  ItemFeed feed;
  Progress progress;
  formats::ClosingMessage closing{};
  HeldVerdicts signed_items{};  // which count for nothing until the manifest is written
};

class ManifestChunk : public Chunk {
 public:
  explicit ManifestChunk(Signing& job) : job_(job), signer_(job.signer, job.run, job.progress) {}

  bool fill() override { return job_.feed.fill(items_); }

  void work() override {
    signer_.sign(items_, [this](const Item& item) {
      File file = job_.root.open_file(item.path, Outcome::error);
      if (file.info().id == job_.output.existing()) {
        throw output_is_input(item.path);
      }
      return file;
    });
    lines_.clear();
    leaves_.clear();
    for (std::size_t i = 0; i < items_.size(); ++i) {
      attempt(items_[i], [&] { add_entry(items_[i], signer_.signature(i)); });
    }
  }

  void drain() override {
    for (const Item& item : items_) {
      if (item.outcome == Outcome::ok) {
        job_.signed_items.add(item);
      } else {
        job_.run.report.add(item);
      }
    }
    // After a failure, the rest is read only to report every other one.
    if (job_.run.report.worst() == Outcome::ok) {
      job_.output.write(lines_);
      for (const formats::Leaf& leaf : leaves_) {
        job_.closing.add(leaf);
      }
    }
    job_.progress.add_items(items_.size());
  }

 private:
  void add_entry(Item& item, ByteView signature) {
    const Kind kind = item.type == FileType::link ? Kind::link : Kind::file;
    if (item.named && job_.root.is_manifest(item.path)) {
      throw output_is_input(item.path);
    }
    const std::string target =
        kind == Kind::link ? job_.root.read_link(item.path, Outcome::error) : "";
    const ByteView value = kind == Kind::link ? formats::bytes_of(target) : signature;
    formats::append_manifest_entry(lines_, kind, item.path, value);
    leaves_.push_back(formats::manifest_leaf(hash_, kind, item.path, value));
    item.pass();
  }

  Signing& job_;
  FileSigner signer_;
  formats::Sha512 hash_;
  std::vector<Item> items_;
  std::string lines_;
  std::vector<formats::Leaf> leaves_;
};

}  // namespace

Outcome sign_manifest(const Arguments& arguments) {
  for (const Option& other : {option::shard, option::signature_out, option::signature_format}) {
    arguments.refuse_together(other, option::manifest);
  }
  if (arguments.operands().empty() && !arguments.has(option::files_from)) {
    throw arguments.usage_error("no file was named");
  }
  if (std::ranges::count(arguments.operands(), "-") != 0) {
    throw arguments.usage_error("standard input has no path to put in a manifest");
  }
  const std::string& name = arguments.required(option::manifest);
  Inputs inputs;
  const Signer signer(arguments, inputs);
  const PathList paths(arguments, inputs);
  const Root root(arguments, "/dev/stdout");
  Run run(arguments, Form::batch);
  OutputFile output(
      name, {.inputs = &inputs,
             .force = arguments.has(option::force),
             .synced = true,
             .replaceable = [&](File& old) { return is_manifest_by(old, signer.signed_by.key); },
             .replaceable_kind = "a manifest by the same key"});
  if (output.is_standard_output()) {
    run.report.yield_standard_output();
  }
  const WalkRules rules{.root = &root};
  Signing job{run,
              signer,
              root,
              output,
              ItemFeed(paths, rules, run),
              Progress(run.wants_progress(), "file", measure_walk(paths, rules, Shard(arguments)))};

  output.write(formats::write_manifest_header(signer.signed_by));
  run_pipeline(run.threads, [&] { return std::make_unique<ManifestChunk>(job); });
  job.progress.stop();
  if (job.feed.count() == 0) {
    throw nothing_to_process();
  }
  if (run.report.worst() != Outcome::ok) {
    throw Failure(name, "no manifest was written, because " + std::to_string(run.report.total()) +
                            " of " + formats::counted(job.feed.count(), "input") + " failed");
  }
  const formats::Bytes signature = signer.sign(run.engine, job.closing.finish(signer.signed_by));
  output.write(formats::write_manifest_closing(job.closing.entries(), signature));
  output.commit();
  job.signed_items.replay([&](const Verdict& verdict) { run.report.add(verdict); });
  return run.finish("signed", "file");
}

}  // namespace latcrypt::workflows
