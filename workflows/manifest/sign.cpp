#include "formats/signatures/manifest.h"
#include "latcrypt/manifest.h"
#include "workflows/files/replacing.h"
#include "workflows/files/signer.h"
#include "workflows/io/output.h"
#include "workflows/walk/file_run.h"

namespace latcrypt::workflows {
namespace {

using Kind = formats::ManifestLine::Kind;

struct ManifestSigning {
  FileRun& files;
  const Signer& signer;
  const Root& root;
  OutputFile& output;
  formats::ClosingMessage closing{};
  HeldVerdicts signed_items{};  // which count for nothing until the manifest is written
};

class SignEntriesChunk : public Chunk {
 public:
  explicit SignEntriesChunk(ManifestSigning& job)
      : job_(job), signer_(job.signer, job.files.runner, job.files.progress) {}

  bool fill() override { return job_.files.feed.fill(items_); }

  void work() override {
    signer_.sign(items_, [this](const Item& item) {
      File file = job_.root.open_file(item.path, Outcome::error);
      if (file.info().id == job_.output.existing()) {
        throw Failure({cause::output_is_input, item.path});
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
        job_.files.verdicts.add(item);
      }
    }
    // After a failure, the rest is read only to report every other one.
    if (job_.files.verdicts.tally.total() == 0) {
      job_.output.write(lines_);
      for (const formats::Leaf& leaf : leaves_) {
        job_.closing.add(leaf);
      }
    }
    job_.files.progress.add_items(items_.size());
  }

 private:
  void add_entry(Item& item, ByteView signature) {
    const Kind kind = item.type == FileType::link ? Kind::link : Kind::file;
    if (item.named && job_.root.is_manifest(item.path)) {
      throw Failure({cause::output_is_input, item.path});
    }
    const std::string target =
        kind == Kind::link ? job_.root.read_link(item.path, Outcome::error) : "";
    const ByteView value = kind == Kind::link ? formats::bytes_of(target) : signature;
    formats::append_manifest_entry(lines_, kind, item.path, value);
    leaves_.push_back(formats::manifest_leaf(hash_, kind, item.path, value));
    item.pass();
  }

  ManifestSigning& job_;
  FileSigner signer_;
  formats::Sha512 hash_;
  std::vector<Item> items_;
  std::string lines_;
  std::vector<formats::Leaf> leaves_;
};

}  // namespace

}  // namespace latcrypt::workflows

latcrypt::Tally latcrypt::sign_manifest(Runner& runner, const Signer& signer,
                                        const SignManifestSettings& settings,
                                        const OnVerdict& on_verdict) {
  using namespace workflows;
  if (settings.paths.shard.count != 1) {
    throw Error("a manifest is signed in one shard");
  }
  const formats::SignedBy signed_by = checked_signed_by(signer);
  const PathList paths(settings.paths, runner.inputs());
  paths.check_names(false);
  const Root root(settings.manifest, settings.root, "/dev/stdout");
  const WalkRules walk{.root = &root};
  FileRun files(runner, paths, walk, on_verdict);
  OutputFile output(settings.manifest,
                    {.inputs = &runner.inputs(),
                     .force = settings.force,
                     .synced = true,
                     .replaceable = [&](File& old) { return is_manifest_by(old, signed_by.key); },
                     .if_exists = cause::not_own_manifest});
  ManifestSigning job{files, signer, root, output};

  output.write(formats::write_manifest_header(signed_by));
  const std::uint64_t failed =
      files.process([&] { return std::make_unique<SignEntriesChunk>(job); }).total();
  const std::uint64_t found = files.feed.walk().count();
  if (found == 0) {
    return {};
  }
  if (failed != 0) {
    throw Failure({cause::manifest_not_written, settings.manifest, std::to_string(failed),
                   std::to_string(found)});
  }
  const formats::Bytes signature =
      sign_message(runner.engine(), signer, job.closing.finish(signed_by));
  output.write(formats::write_manifest_closing(job.closing.entries(), signature));
  output.commit();
  job.signed_items.replay([&](const Verdict& verdict) { files.verdicts.add(verdict); });
  return files.verdicts.tally;
}
