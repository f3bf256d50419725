#include "workflows/manifest/comparison.h"

#include <future>

#include "formats/manifest/common.h"
#include "workflows/manifest/additions.h"
#include "workflows/manifest/link_check.h"
#include "workflows/manifest/tree_hasher.h"

namespace latcrypt::workflows {
namespace {

using formats::ManifestEntry;

std::string mode_in_words(std::uint8_t mode) {
  std::string words = (mode & ManifestEntry::executable) != 0 ? "executable" : "not executable";
  words += (mode & ManifestEntry::set_user_id) != 0 ? ", set-user-ID" : "";
  return words + ((mode & ManifestEntry::set_group_id) != 0 ? ", set-group-ID" : "");
}

struct Comparing {
  const Comparison& settings;
  TreeHasher& hasher;
  Progress& progress;
  ListedPaths& listed;
  VerdictSink& verdicts;
  // The source's:
  Listing::Reader records;
  std::uint64_t next_index = 0;
  // The sink's:
  PathSet respellings{};
  bool found_a_file = false;
};

class CompareChunk : public HashingChunk {
 public:
  explicit CompareChunk(Comparing& job)
      : HashingChunk(job.hasher),
        job_(job),
        settings_(job.settings),
        exclusions_(settings_.terms.exclude) {}

  bool fill() override {
    const std::uint64_t items = settings_.listing.counts().items();
    records_ = job_.records.next(job_.hasher.batch_size(items - job_.next_index));
    checks_.clear();
    for (std::string_view rest = records_; !rest.empty();) {
      if (const ManifestEntry entry = formats::take_record(rest); entry.is_item()) {
        checks_.push_back({entry, job_.next_index++});
        if (settings_.as_signer || ListedPaths::may_be_respelled(entry.path)) {
          job_.listed.prepare();
        }
      }
    }
    return job_.next_index < items;
  }

 private:
  using Kind = ManifestEntry::Kind;

  struct Check {
    ManifestEntry entry;
    std::uint64_t index;
    bool selected = false;
    bool wanted = false;  // and in this shard
    bool hashed = false;
    std::string respelled{};
    std::unique_ptr<Failure> failure{};

    [[nodiscard]] std::string_view place() const {
      return respelled.empty() ? entry.path : respelled;
    }
    void fail(const Failure& why) { failure = std::make_unique<Failure>(why); }
  };

  // Every shard looks for every other spelling, so that all agree on which files those are.
  void choose(std::vector<HashedFile>& files) override {
    hits_.clear();
    found_a_file_ = false;
    for (Check& check : checks_) {
      const ManifestEntry& entry = check.entry;
      const bool plain = entry.is_folder() || formats::is_manifest_path(entry.path);
      check.respelled = plain ? job_.listed.respelled(entry.path) : "";
      check.selected =
          settings_.selection.selects(entry.path, hits_) ||
          (!check.respelled.empty() && settings_.selection.selects(check.respelled, hits_));
      check.wanted = check.selected && settings_.shard.takes(check.index);
      if (!plain) {
        check.fail(invalid({cause::path_not_plain}));
      } else if (check.wanted && entry.kind == Kind::file) {
        const FileHash hash = entry.value.size() == digest_size(FileHash::sha256)
                                  ? FileHash::sha256
                                  : settings_.terms.hash;
        files.push_back({std::string(check.place()), hash});
        check.hashed = true;
      } else if (check.wanted) {
        check_other(check);
      } else if (check.selected && entry.kind == Kind::file && settings_.ignore_missing &&
                 !found_a_file_) {
        found_a_file_ = settings_.root.peek(std::string(check.place())).has_value();
      }
    }
  }

  void check_other(Check& check) try {
    const std::string path(check.place());
    if (check.entry.is_folder()) {
      static_cast<void>(settings_.root.open_folder(path, Outcome::invalid));
      return;
    }
    const std::string target = settings_.root.read_link(path, Outcome::invalid);
    if (target != check.entry.value) {
      throw invalid({.cause = cause::other_link_target,
                     .found = target,
                     .wanted = std::string(check.entry.value)});
    }
    if (settings_.as_signer && settings_.terms.links == LinkRule::inside) {
      require_covered_link(settings_.root, path, target, [&](const std::string& step) {
        return (!is_folder_path(step) && job_.listed.contains(step)) ||
               (settings_.listing.whole_folders().covers(step) && !exclusions_.cover(step));
      });
    }
  } catch (const Failure& failure) {
    check.fail(failure);
  }

  void conclude(std::span<const HashedFile> files) override {
    for (Check& check : checks_) {
      if (!check.hashed) {
        continue;
      }
      const HashedFile& file = files[0];
      files = files.subspan(1);
      const ManifestEntry& entry = check.entry;
      if (file.failure) {
        Reason reason = file.failure->reason();
        reason.file = reason.file == file.path ? entry.path : reason.file;
        check.fail(Failure(reason, file.failure->outcome()));
      } else if (!formats::text_of(file.digest).starts_with(entry.value)) {
        check.fail(invalid({cause::content_changed}));
      } else if (file.mode != entry.mode && !settings_.ignore_modes) {
        check.fail(invalid({.cause = cause::mode_changed,
                            .found = mode_in_words(file.mode),
                            .wanted = mode_in_words(entry.mode)}));
      }
      found_a_file_ = found_a_file_ || !is_missing(check);
    }
  }

  static bool is_missing(const Check& check) {
    return check.failure && check.failure->reason().cause == cause::file_missing;
  }

  void deliver() override {
    Verdict verdict;
    for (Check& check : checks_) {
      // One file stands for one entry.
      if (!check.respelled.empty() && !job_.respellings.insert(PathDigest(check.respelled))) {
        check.fail(invalid({cause::file_missing}));
      }
      if (check.wanted && settings_.ignore_missing && is_missing(check)) {
        ++job_.verdicts.tally.passed_over[cause::absent];
      } else if (check.wanted) {
        verdict.index = check.index;
        verdict.path = check.entry.path;
        verdict.reason.reset();
        check.failure ? verdict.fail(*check.failure) : verdict.pass();
        job_.verdicts.add(verdict);
      }
    }
    for (const PathDigest& hit : hits_) {
      settings_.selection.record_hit(hit);
    }
    job_.found_a_file = job_.found_a_file || found_a_file_;
    job_.progress.add_items(checks_.size());
  }

  Comparing& job_;
  const Comparison& settings_;
  Exclusions exclusions_;
  std::string records_;
  std::vector<Check> checks_;
  std::vector<PathDigest> hits_;
  bool found_a_file_ = false;
};

// The selected parts of those in which an added file is a fault.
void choose_closed_folders(const Comparison& comparison, ListedPaths& listed, Subtrees& chosen) {
  Subtrees closed;
  if (comparison.extra == ExtraFiles::all) {
    closed.add("");
  } else if (comparison.extra == ExtraFiles::under_whole_folders) {
    for (const std::string_view folder : comparison.listing.whole_folders().paths()) {
      closed.add(folder);
      if (ListedPaths::may_be_respelled(folder)) {
        listed.prepare();
        const std::string other = listed.respelled(folder);
        closed.add(other.empty() ? folder : other);
      }
    }
  }
  closed.settle();
  std::vector<PathDigest> hits;
  for (const std::string_view folder : closed.paths()) {
    if (comparison.selection.selects(folder, hits)) {
      chosen.add(folder);
    }
  }
  comparison.selection.for_each_named([&](const std::string& path) {
    if (const std::string folder = join_path(path, ""); closed.covers(folder)) {
      const auto info = comparison.root.peek(path);
      if (info && info->type == FileType::folder) {
        chosen.add(folder);
      }
    }
  });
  chosen.settle();
}

void report_unlisted(Comparing& job, const std::vector<Addition>& additions) {
  std::uint64_t index = job.next_index;
  PathSet& known = job.respellings;
  job.settings.selection.for_each_named([&](const std::string& path) {
    if (!job.settings.selection.was_hit(path) && !job.settings.root.is_manifest(path) &&
        known.insert(PathDigest(path))) {
      job.verdicts.add(
          {index++, path.empty() ? "." : path, Outcome::invalid, Reason{cause::not_in_manifest}});
    }
  });
  for (const auto& [path, failure] : additions) {
    if (failure || !known.contains(PathDigest(path))) {
      Verdict verdict{index++, path.empty() ? "." : path};
      verdict.fail(failure ? *failure : invalid({cause::file_added}));
      job.verdicts.add(verdict);
    }
  }
}

// Runs beside the hashing, which it would otherwise make half as long again.
class AdditionSearch {
 public:
  AdditionSearch(const Comparison& comparison, ListedPaths& listed, unsigned threads) {
    constexpr std::uint64_t worth_a_thread = 1000;
    choose_closed_folders(comparison, listed, folders_);
    const bool beside = threads > 1 && comparison.listing.counts().items() >= worth_a_thread;
    found_ = std::async(beside ? std::launch::async | std::launch::deferred : std::launch::deferred,
                        find_additions, std::cref(comparison.root), std::cref(folders_),
                        Exclusions(comparison.terms.exclude), std::ref(listed), (threads + 3) / 4,
                        stop_.get_token());
  }
  ~AdditionSearch() { stop_.request_stop(); }

  std::vector<Addition> result() { return found_.get(); }

 private:
  Subtrees folders_;
  std::stop_source stop_;
  std::future<std::vector<Addition>> found_;
};

}  // namespace

Tally compare_tree(Runner& runner, const Comparison& comparison, const OnVerdict& on_verdict) {
  const std::uint64_t items = comparison.listing.counts().items();
  Progress progress(runner, [items](const std::stop_token&) { return Amount{items}; });
  ListedPaths listed(comparison.listing, comparison.root);
  std::optional<AdditionSearch> search;
  if (comparison.shard.remainder == 0) {
    search.emplace(comparison, listed, runner.threads());
  }
  TreeHasher hasher(runner, comparison.root,
                    comparison.as_signer ? Purpose::signing : Purpose::verifying, progress);
  VerdictSink verdicts{on_verdict};
  Comparing job{comparison, hasher,   progress,
                listed,     verdicts, Listing::Reader(comparison.listing)};
  hasher.pool.run([&] { return std::make_unique<CompareChunk>(job); });
  if (search) {
    report_unlisted(job, search->result());
  }
  progress.stop();
  if (comparison.ignore_missing && !job.found_a_file) {
    throw invalid({cause::every_file_missing, comparison.name});
  }
  verdicts.tally.other_shards = comparison.shard.count > 1 && items != 0;
  return verdicts.tally;
}

}  // namespace latcrypt::workflows
