// Writes the entries of a tree in order as their digests come, and signs them once.
#include <ctime>

#include "latcrypt/manifest.h"
#include "workflows/files/signer.h"
#include "workflows/io/output.h"
#include "workflows/manifest/inventory.h"
#include "workflows/manifest/link_check.h"
#include "workflows/manifest/old_manifest.h"
#include "workflows/manifest/reader.h"
#include "workflows/pipeline/verdicts.h"

namespace latcrypt::workflows {
namespace {

struct ManifestSigning {
  const ManifestTerms& terms;
  const Subtrees& operands;
  Inventory& inventory;
  TreeHasher& hasher;
  Progress& progress;
  OutputFile& output;
  formats::ManifestDigest& digest;
  VerdictSink& failures;
  std::uint64_t items;  // so far
  std::uint64_t files_and_links = 0;
};

class SignEntriesChunk : public HashingChunk {
 public:
  explicit SignEntriesChunk(ManifestSigning& job)
      : HashingChunk(job.hasher), job_(job), exclusions_(job.terms.exclude) {}

  bool fill() override { return job_.inventory.next_batch(nodes_); }

 private:
  using Kind = formats::ManifestEntry::Kind;

  void choose(std::vector<HashedFile>& files) override {
    for (const TreeNode* node : nodes_) {
      if (node->type == FileType::regular && !node->is_hashed) {
        node->write_path(files.emplace_back(HashedFile{"", job_.terms.hash}).path);
      }
    }
  }

  void conclude(std::span<const HashedFile> files) override {
    lines_.clear();
    records_.clear();
    failed_.clear();
    items_ = files_and_links_ = 0;
    for (TreeNode* node : nodes_) {
      node->write_path(path_);
      const Failure* failure = job_.inventory.failure_of(*node);
      if (node->type == FileType::regular && !node->is_hashed) {
        failure = files[0].failure.get();
        node->digest = files[0].digest;
        node->mode = files[0].mode;
        files = files.subspan(1);
      }
      try {
        failure != nullptr ? fail(*failure) : add(*node);
      } catch (const Failure& thrown) {
        fail(thrown);
      }
      items_ += node->is_item() ? 1 : 0;
      files_and_links_ += node->type != FileType::folder ? 1 : 0;
    }
  }

  void deliver() override {
    for (Verdict& verdict : failed_) {
      verdict.index += job_.items;
      job_.failures.add(verdict);
    }
    // After a failure, the rest is read only to report every other one.
    if (job_.failures.tally.total() == 0) {
      job_.output.write(lines_);
      job_.digest.add(records_);
    }
    job_.items += items_;
    job_.files_and_links += files_and_links_;
    job_.progress.add_items(items_);
  }

  void fail(const Failure& failure) {
    failed_.emplace_back(Verdict{items_, path_.empty() ? "." : path_}).fail(failure);
  }

  void add(const TreeNode& node) {
    formats::ManifestEntry entry{.path = path_, .mode = node.mode};
    std::string target;
    if (node.type == FileType::regular) {
      entry.value = formats::text_of(node.digest).substr(0, digest_size(job_.terms.hash));
    } else if (node.type == FileType::folder) {
      entry.kind = node.is_empty ? Kind::empty_folder : Kind::whole_folder;
    } else if (node.type == FileType::link) {
      entry.kind = Kind::link;
      entry.value = target = checked_target();
    } else {
      throw Failure({cause::special_file, path_, name_of(node.type)});
    }
    formats::append_entry_line(lines_, entry);
    formats::append_record(records_, entry);
  }

  std::string checked_target() {
    const Root& root = job_.hasher.root;
    if (job_.terms.links == LinkRule::follow) {
      throw Failure({cause::link_to_nothing, path_});
    }
    std::string target = root.read_link(path_, Outcome::error);
    if (job_.terms.links == LinkRule::inside) {
      require_covered_link(root, path_, target, [&](const std::string& path) {
        return job_.operands.covers(path) && !exclusions_.cover(path);
      });
    }
    return target;
  }

  ManifestSigning& job_;
  Exclusions exclusions_;
  std::vector<TreeNode*> nodes_;
  std::string path_;
  std::string lines_;
  std::string records_;
  std::vector<Verdict> failed_;
  std::uint64_t items_ = 0;
  std::uint64_t files_and_links_ = 0;
};

// What the user named, by where it lies under the root.
struct Operands {
  Operands(const PathList& paths, const Root& root, Exclusions& exclusions) {
    LineReader names = paths.reader();
    while (const auto name = names.next()) {
      Verdict verdict{failed.size(), std::string(*name)};
      attempt(verdict, [&] { add(verdict.path = root.locate(verdict.path), root, exclusions); });
      if (verdict.reason) {
        failed.push_back(std::move(verdict));
      }
    }
    taken.settle();
  }

  void add(std::string path, const Root& root, Exclusions& exclusions) {
    if (const auto info = root.peek(path); info && info->type == FileType::folder) {
      path = join_path(path, "");
    }
    if (exclusions.cover(path)) {
      ++excluded;
    } else if (root.is_manifest(path)) {
      throw Failure({cause::output_is_input, path});
    } else {
      taken.add(path);
    }
  }

  Subtrees taken;
  std::vector<Verdict> failed;
  std::uint64_t excluded = 0;
};

void pass_all(const Inventory& inventory, VerdictSink& verdicts) {
  Verdict verdict{.outcome = Outcome::ok};
  for (const TreeNode* node : inventory.nodes()) {
    if (node->is_item()) {
      node->write_path(verdict.path);
      verdicts.add(verdict);
      ++verdict.index;
    }
  }
}

}  // namespace
}  // namespace latcrypt::workflows

latcrypt::Tally latcrypt::sign_manifest(Runner& runner, const Signer& signer,
                                        const SignManifestSettings& settings,
                                        const OnVerdict& on_verdict) {
  using namespace workflows;
  if (settings.paths.shard.count != 1) {
    throw Error("a manifest is signed in one shard");
  }
  const formats::SignedBy signed_by = checked_manifest_signer(runner, signer);
  formats::ManifestHeader header = header_of(settings.terms);
  if (!header.time && !signer.deterministic) {
    header.time = std::time(nullptr);
  }
  const std::string first_line = parsing("", [&] { return write_manifest_header(header); });
  Exclusions exclusions(header.exclude);
  const PathList paths(settings.paths, runner.inputs());
  paths.check_names(false);
  Root root(settings.manifest, settings.root, "/dev/stdout");
  root.follow(settings.terms.links == LinkRule::follow ? Root::Follow::all : Root::Follow::none);
  const Operands operands(paths, root, exclusions);

  Progress progress(runner, measure_walk(paths, {.root = &root}));
  const auto replaceable = [&](File& old) {
    return !operands.failed.empty() ||
           may_replace_manifest(runner, old, signed_by.key, root, operands.taken);
  };
  OutputFile output(settings.manifest, {.inputs = &runner.inputs(),
                                        .force = settings.force,
                                        .synced = true,
                                        .replaceable = replaceable,
                                        .if_exists = cause::not_own_manifest});
  VerdictSink verdicts{on_verdict};
  for (const Verdict& verdict : operands.failed) {
    verdicts.add(verdict);
  }
  TreeHasher hasher(runner, root, Purpose::signing, progress);
  hasher.output = output.existing();
  Inventory inventory(operands.taken, exclusions, hasher, header.hash);
  formats::ManifestDigest digest(header);
  ManifestSigning job{settings.terms, operands.taken, inventory,
                      hasher,         progress,       output,
                      digest,         verdicts,       operands.failed.size()};
  output.write(first_line);
  hasher.pool.run([&] { return std::make_unique<SignEntriesChunk>(job); });
  progress.stop();

  if (const std::uint64_t failed = verdicts.tally.total(); failed != 0) {
    throw Failure({cause::manifest_not_written, settings.manifest, std::to_string(failed),
                   std::to_string(job.items)});
  }
  for (const std::string& pattern : exclusions.unused()) {
    runner.observer().notice({.cause = cause::pattern_unused, .found = pattern});
  }
  if (const std::uint64_t excluded = operands.excluded + inventory.excluded(); excluded != 0) {
    verdicts.tally.passed_over[cause::excluded] = excluded;
  }
  if (job.files_and_links != 0) {
    const std::string message = digest.message_for(signed_by);
    output.write(
        write_signature_line(signed_by, sign_message(runner, signer, formats::bytes_of(message))));
    output.commit();
    pass_all(inventory, verdicts);
  }
  return verdicts.tally;
}
