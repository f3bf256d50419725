#include "workflows/certs/survey.h"

#include "formats/x509/name.h"
#include "workflows/certs/named_leaves.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::workflows::certs {
namespace {

using formats::dump::Record;

class Loader : public PortionWorker {
 public:
  Loader(Issuers& issuers, bool anchors) : issuers_(issuers), anchors_(anchors) {}

  void work(const Portion& /*portion*/) override {}

  void drain(const Portion& portion) override {
    portion.each_record([&](const Piece& piece, const Record& record, std::uint64_t /*index*/) {
      parsing(piece.path + piece.place_of(record).suffix(), [&] {
        if (!record.fault.empty()) {
          throw formats::FormatError(record.fault);
        }
        issuers_.add(x509::read_certificate(portion.records.der(record)), anchors_);
      });
    });
  }

 private:
  Issuers& issuers_;
  bool anchors_;
};

struct Survey {
  bool signatures_only;
  Engine& engine;
  Issuers& issuers;
  Progress& progress;
  NamedLeaves leaves{};
  Issuers nobody{};
};

// Keeps the CAs, and notes the names of all others.
class Surveyor : public PortionWorker {
 public:
  explicit Surveyor(Survey& survey)
      : survey_(survey), search_(survey.nobody, true, survey.engine) {}

  void work(const Portion& portion) override {
    subjects_.assign(portion.records.size(), NamedLeaves::no_leaf);
    wishes_.clear();
    last_issuer_.reset();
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
    survey_.progress.add_items(subjects_.size());
    for (const Piece& piece : portion.pieces) {
      survey_.progress.add_bytes(piece.size);
    }
  }

 private:
  void take(const x509::Certificate& certificate, std::uint64_t& subject) {
    const bool is_ca = certificate.extensions.is_ca.value_or(false);
    if (!last_issuer_ || !formats::equal_vartime(certificate.issuer, *last_issuer_)) {
      x509::comparable_name(certificate.issuer, issuer_);
      last_issuer_ = certificate.issuer;
    }
    x509::comparable_name(certificate.subject, subject_);
    if (is_ca) {
      survey_.issuers.add(certificate, false);
    } else {
      subject = NamedLeaves::hash(subject_);
    }
    if (subject_ != issuer_ || (is_ca && survey_.signatures_only)) {
      wish(certificate);
    } else if (survey_.signatures_only) {
      own_names_.push_back(certificate.der);
    }
  }

  // `issuer_` is the certificate's.
  void wish(const x509::Certificate& certificate) {
    wishes_.emplace_back(issuer_, certificate.extensions.authority_key_id);
  }

  // A leaf that signed itself needs no other, which keeps a dump full of those out of memory.
  void check_own_names() {
    queries_.resize(std::max(queries_.size(), own_names_.size()));
    std::vector<Query*> pending;
    for (const ByteView der : own_names_) {
      pending.push_back(&queries_[pending.size()]);
      pending.back()->read(der);
    }
    search_.run(pending, {});
    for (const Query& query : std::span(queries_).first(own_names_.size())) {
      if (!query.links.self_signed && query.algorithm().unsupported.empty()) {
        x509::comparable_name(query.certificate().issuer, issuer_);
        wish(query.certificate());
      }
    }
  }

  Survey& survey_;
  IssuerSearch search_;
  std::vector<std::uint64_t> subjects_;
  std::vector<NamedLeaves::Wish> wishes_;
  std::optional<ByteView> last_issuer_;
  std::string issuer_;
  std::string subject_;
  std::vector<ByteView> own_names_;
  std::vector<Query> queries_;
};

void load_path(Runner& runner, const std::string& path, const ReadingRules& rules, bool anchors,
               Issuers& issuers) {
  const PathList paths(Paths{.names = {path}}, runner.inputs());
  Dump dump(runner, paths, rules);
  dump.first_pass([&] { return std::make_unique<Loader>(issuers, anchors); },
                  [](const Failure& failure) { throw Failure(failure); });
  if (dump.count() == 0) {
    throw Failure({cause::no_issuer_in_folder, path});
  }
}

}  // namespace

void load_issuers(Runner& runner, const CertificateSettings& settings, Issuers& issuers) {
  const ReadingRules rules{.verdicts_on_standard_output = settings.verdicts_on_standard_output};
  for (const std::string& path : settings.anchors) {
    load_path(runner, path, rules, true, issuers);
  }
  for (const std::string& path : settings.untrusted) {
    load_path(runner, path, rules, false, issuers);
  }
}

void survey(Runner& runner, Dump& dump, bool signatures_only, Progress& progress,
            const Dump::Failed& failed, Issuers& issuers) {
  Survey shared{signatures_only, runner.engine(), issuers, progress};
  dump.first_pass([&] { return std::make_unique<Surveyor>(shared); }, failed);
  issuers.seal();
  // On a path a leaf can only fail as an issuer, so it is of interest only where there is no CA.
  if (shared.leaves.fetch(dump, signatures_only, issuers)) {
    issuers.seal();
  }
}

std::vector<Links> link_issuers(Runner& runner, const Issuers& issuers, bool signatures_only) {
  const std::span<const Issuer* const> all = issuers.all();
  const std::size_t share = std::clamp<std::size_t>(all.size() / runner.threads(), 8, 256);
  std::vector<Links> links;
  links.reserve(all.size());
  run_in_order(
      runner.threads(), runner.observer(), (all.size() + share - 1) / share,
      [&](std::size_t number) {
        std::vector<Query> queries(std::min(share, all.size() - number * share));
        std::vector<Query*> pending;
        for (std::size_t i = 0; i < queries.size(); ++i) {
          // An anchor's signature matters only to the reason given for a precertificate.
          if (const Issuer& issuer = *all[number * share + i];
              !issuer.anchor || issuer.certificate.extensions.poisoned) {
            queries[i].read(issuer.der);
            pending.push_back(&queries[i]);
          }
        }
        IssuerSearch(issuers, signatures_only, runner.engine())
            .run(pending, [](const Query& /*query*/) { return false; });
        return queries;
      },
      [&](std::vector<Query>& queries) {
        for (Query& query : queries) {
          links.push_back(std::move(query.links));
        }
      });
  return links;
}

}  // namespace latcrypt::workflows::certs
