#include "workflows/certs/verdicts.h"

#include "cli/support/console.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/sha256.h"
#include "formats/x509/key_check.h"
#include "formats/x509/name.h"

namespace latcrypt::workflows::certs {
namespace {

using formats::dump::Record;

// Records in a portion: few enough to stay in a core's cache, or enough to be worth a trip to the
// GPU, which only a large dump repays, since most of the work stays on the CPU.
constexpr std::uint64_t cpu_portion = 32;
constexpr std::uint64_t gpu_portion = 512;
constexpr std::uint64_t records_worth_a_gpu = 100'000;  // for each thread
// One bundle is one piece however large, so it is judged a part at a time.
constexpr std::size_t most_items = 2 * gpu_portion;

struct Shared {
  const Evidence& evidence;
  const Shard& shard;
  Run& run;
  bool json;
  bool quiet;
  Progress progress;
  Summary summary{};
};

class Judge : public PortionWorker {
 public:
  explicit Judge(Shared& shared)
      : shared_(shared),
        paths_(shared.evidence.paths),
        search_(shared.evidence.issuers, paths_ == nullptr, shared.run.engine) {}

  void work(const Portion& portion) override {
    output_.clear();
    outcomes_.clear();
    portion.each_record([&](const Piece& piece, const Record& record, std::uint64_t index) {
      if (shared_.shard.takes(index)) {
        add(piece, record, index, portion.records.der(record));
      }
      if (used_ == most_items) {
        settle();
      }
    });
    settle();
  }

  void drain(const Portion& portion) override {
    print(output_);
    for (const Outcome outcome : outcomes_) {
      shared_.run.report.tally(outcome);
    }
    shared_.summary.take(summary_);
    shared_.progress.add_items(portion.records.size());
  }

 private:
  struct Entry {
    const Piece* piece = nullptr;
    const Record* record = nullptr;
    std::uint64_t index = 0;
    ByteView der;
    std::string fault;              // empty if it parses
    const Issuer* known = nullptr;  // if its signature has been checked already
    Query query;
  };

  void add(const Piece& piece, const Record& record, std::uint64_t index, ByteView der) {
    Entry& entry = used_ < entries_.size() ? entries_[used_] : entries_.emplace_back();
    ++used_;
    entry.piece = &piece;
    entry.record = &record;
    entry.index = index;
    entry.der = der;
    entry.fault = record.fault;
    if (!entry.fault.empty()) {
      return;
    }
    try {
      entry.query.read(der);
    } catch (const formats::FormatError& error) {
      entry.fault = error.what();
      return;
    }
    entry.known = shared_.evidence.issuers.find(der);
    if (entry.known == nullptr) {
      pending_.push_back(&entry.query);
    }
  }

  void settle() {
    search_.run(pending_, [this](const Query& query) {
      return paths_->has_good_path(query.certificate(), query.links);
    });
    for (std::size_t i = 0; i < used_; ++i) {
      report(entries_[i], judge(entries_[i]));
    }
    used_ = 0;
  }

  [[nodiscard]] Finding judge(const Entry& entry) const {
    if (!entry.fault.empty()) {
      return {Standing::malformed, entry.fault};
    }
    const Links& links =
        entry.known != nullptr ? shared_.evidence.links[entry.known->id] : entry.query.links;
    if (paths_ != nullptr) {
      return paths_->judge(entry.query, links, entry.known != nullptr && entry.known->anchor);
    }
    Finding finding = links.signature;
    if (!is_good(finding.standing)) {
      return finding;
    }
    if (const auto fault = x509::check_key(entry.query.certificate().key)) {
      finding.reason.append(finding.reason.empty() ? "" : "; ")
          .append("subject key: " + fault->reason);
    }
    if (entry.query.certificate().extensions.poisoned) {
      finding.reason.insert(0, finding.reason.empty() ? "a precertificate" : "a precertificate; ");
    }
    return finding;
  }

  void report(const Entry& entry, const Finding& finding) {
    const bool good = is_good(finding.standing);
    outcomes_.push_back(entry.record->past_limit ? Outcome::error
                        : good                   ? Outcome::ok
                                                 : Outcome::invalid);
    if (shared_.quiet && good) {
      return;
    }
    subject_.clear();
    if (entry.fault.empty()) {
      x509::append_name(entry.query.certificate().subject, subject_);
      name_issuer(entry.query.certificate().issuer);
      summary_.count(finding.standing, entry.query.algorithm().name, short_issuer_);
    } else {
      summary_.count(finding.standing);
    }
    if (shared_.json) {
      write_json(entry, finding);
    } else {
      write_text(entry, finding);
    }
  }

  void name_issuer(ByteView name) {
    if (short_issuer_.empty() || !formats::equal_vartime(name, last_issuer_)) {
      last_issuer_.assign(name.begin(), name.end());
      short_issuer_ = x509::quote_name(name);
      issuer_.clear();
      if (shared_.json) {
        x509::append_name(name, issuer_);
      }
    }
  }

  void write_text(const Entry& entry, const Finding& finding) {
    if (entry.piece->path != last_path_) {
      last_path_ = entry.piece->path;
      printable_path_ = formats::printable(last_path_);
    }
    output_.append(printable_path_).append(entry.piece->place_of(*entry.record));
    if (!subject_.empty()) {
      output_.append(" \"").append(subject_).append("\"");
    }
    if (!is_good(finding.standing)) {
      output_.append(": FAILED (").append(name_of(finding.standing)).append(": ");
    } else {
      output_.append(finding.reason.empty() ? ": OK\n" : ": OK (");
    }
    if (!is_good(finding.standing) || !finding.reason.empty()) {
      output_.append(finding.reason).append(")\n");
    }
  }

  void write_json(const Entry& entry, const Finding& finding) {
    formats::JsonLine object;
    object.integer("index", entry.index);
    object.file_name("source", entry.piece->path + entry.piece->place_of(*entry.record));
    if (entry.record->fault.empty()) {
      object.string("sha256", formats::to_hex(formats::sha256(entry.der)));
    }
    if (entry.fault.empty()) {
      object.string("subject", subject_).string("issuer", issuer_);
      object.string("algorithm", entry.query.algorithm().name);
    }
    object.string("status", name_of(finding.standing));
    if (!finding.reason.empty()) {
      object.string("reason", finding.reason);
    }
    output_ += object.line();
  }

  Shared& shared_;
  const Paths* paths_;
  SignerSearch search_;
  std::deque<Entry> entries_;  // the first used_ of them
  std::size_t used_ = 0;
  std::vector<Query*> pending_;

  std::string output_;
  std::vector<Outcome> outcomes_;
  Summary summary_;

  std::string subject_;
  formats::Bytes last_issuer_;
  std::string issuer_;
  std::string short_issuer_;
  std::string last_path_;
  std::string printable_path_;
};

}  // namespace

Summary give_verdicts(const Dump& dump, const Evidence& evidence, const Shard& shard, Run& run) {
  Shared shared{evidence,
                shard,
                run,
                run.arguments.has(option::json),
                run.arguments.has(option::quiet),
                Progress(run.wants_progress(), "certificate",
                         [&](const std::stop_token& /*stop*/) { return Amount{dump.count()}; })};
  const Device device = chosen_device(run.arguments);
  const std::uint64_t own = dump.count() / shard.count();
  const bool for_gpu = device == Device::gpu ||
                       (device == Device::automatic && own >= records_worth_a_gpu * run.threads);
  if (for_gpu) {
    run.engine.expect(own);
  }
  dump.pass([&] { return std::make_unique<Judge>(shared); }, for_gpu ? gpu_portion : cpu_portion);
  return std::move(shared.summary);
}

}  // namespace latcrypt::workflows::certs
