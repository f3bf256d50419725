#include "workflows/certs/survey.h"

#include "formats/x509/name.h"
#include "workflows/certs/issuer_search.h"
#include "workflows/certs/named_leaves.h"

namespace latcrypt::workflows::certs {
namespace {

using formats::dump::Record;

struct Survey {
  bool signatures_only;
  Engine& engine;
  Issuers& issuers;
  Statements& statements;
  const Dump::Failed& failed;
  Progress& progress;
  NamedLeaves leaves{};
  Issuers nobody{};
  std::set<std::string> logs{};  // the part of each tile's path that leads to its log
};

// Keeps the CAs and those who may sign revocation data, and notes the names of all others.
class Surveyor : public PortionWorker {
 public:
  explicit Surveyor(Survey& survey)
      : survey_(survey), search_(survey.nobody, true, survey.engine) {}

  void work(const Portion& portion) override {
    subjects_.assign(portion.records.size(), NamedLeaves::no_leaf);
    wishes_.clear();
    own_names_.clear();
    for (std::size_t i = 0; i < subjects_.size(); ++i) {
      try {
        if (const Record& record = portion.records[i]; record.fault.empty()) {
          take(x509::read_certificate(portion.records.der(record)), subjects_[i]);
        }
      } catch (const formats::FormatError&) {
        continue;  // it gets its verdict with the others
      }
    }
    check_own_names();
    NamedLeaves::tidy(wishes_);
  }

  void drain(const Portion& portion) override {
    survey_.leaves.add(subjects_, wishes_);
    keep_asides(portion, survey_.statements, survey_.issuers, survey_.failed);
    survey_.progress.add_items(subjects_.size());
    for (const Piece& piece : portion.pieces) {
      if (const std::size_t at = piece.path.rfind("tile/data/");
          piece.layout.kind == formats::dump::Kind::log_tile && at != std::string::npos) {
        survey_.logs.insert(piece.path.substr(0, at));
      }
      survey_.progress.add_bytes(piece.size);
    }
  }

 private:
  void take(const x509::Certificate& certificate, std::uint64_t& subject) {
    const x509::Extensions& extensions = certificate.extensions;
    const bool is_kept = may_sign(certificate);
    const std::string& issuer = issuer_of(certificate);
    x509::comparable_name(certificate.subject, subject_);
    if (is_kept) {
      survey_.issuers.add(certificate, false);
    } else {
      subject = NamedLeaves::hash(subject_);
    }
    if (subject_ != issuer || (is_kept && survey_.signatures_only)) {
      wishes_.emplace_back(issuer, extensions.authority_key_id);
    } else if (survey_.signatures_only) {
      own_names_.push_back(certificate.der);
    }
  }

  const std::string& issuer_of(const x509::Certificate& certificate) {
    return issuers_.get(certificate.issuer, [](ByteView name) {
      std::string comparable;
      x509::comparable_name(name, comparable);
      return comparable;
    });
  }

  // A leaf that signed itself needs no other, which keeps a dump full of those out of memory.
  void check_own_names() {
    queries_.resize(std::max(queries_.size(), own_names_.size()));
    for (std::size_t i = 0; i < own_names_.size(); ++i) {
      queries_[i].read(own_names_[i]);
      search_.add(queries_[i]);
    }
    search_.run({});
    for (const Query& query : std::span(queries_).first(own_names_.size())) {
      if (!query.links.self_signed && query.algorithm().unsupported.empty()) {
        const x509::Certificate& certificate = query.certificate();
        wishes_.emplace_back(issuer_of(certificate), certificate.extensions.authority_key_id);
      }
    }
  }

  Survey& survey_;
  IssuerSearch search_;
  std::vector<std::uint64_t> subjects_;
  std::vector<NamedLeaves::Wish> wishes_;
  formats::Memo<std::string> issuers_;
  std::string subject_;
  std::vector<ByteView> own_names_;
  std::vector<Query> queries_;
};

// A log of the static API keeps its issuers in a folder beside its tiles.
void load_issuers_of_logs(Runner& runner, const std::set<std::string>& logs, Holdings& holdings) {
  for (const std::string& log : logs) {
    const std::string folder = log + "issuer";
    if (const auto info = examine(folder); info && info->type == FileType::folder) {
      load_pool(runner, folder, holdings);
    }
  }
}

}  // namespace

void survey(Runner& runner, Dump& dump, const CertificateSettings& settings, Progress& progress,
            const Dump::Failed& failed, Holdings& holdings) {
  Issuers& issuers = holdings.issuers;
  Survey shared{settings.signatures_only, runner.engine(), issuers,
                holdings.statements,      failed,          progress};
  dump.first_pass([&] { return std::make_unique<Surveyor>(shared); }, failed,
                  [&](const Reason& reason) { runner.observer().notice(reason); });
  load_issuers_of_logs(runner, shared.logs, holdings);
  if (!settings.one_pass) {
    shared.leaves.fetch(dump, issuers);
  }
}

}  // namespace latcrypt::workflows::certs
