#include "workflows/certs/loader.h"

namespace latcrypt::workflows::certs {
namespace {

enum class Use : std::uint8_t { anchors, issuers };

// One path of the user's, and the folders that it links to.
class Loading {
 public:
  Loading(Runner& runner, Use use, const Dump::Failed& failed, Holdings& holdings,
          std::set<std::string>& anchors)
      : runner_(runner), use_(use), failed_(failed), holdings_(holdings), anchors_(anchors) {}

  void load(const std::string& path, const ReadingRules& rules) {
    const auto info = examine(path);
    in_folder_ = info && info->type == FileType::folder;
    for (paths_ = {path}; !paths_.empty();) {
      const PathList list(Paths{.names = std::exchange(paths_, {})}, runner_.inputs());
      Dump(runner_, list, rules)
          .first_pass([&] { return std::make_unique<Worker>(*this); },
                      [&](const Failure& failure) { on_failed_file(failure); },
                      [](const Reason& /*bare_file*/) {});
    }
    if (!in_folder_ && !found_some_ && use_ == Use::anchors && !faults_.empty()) {
      throw Failure(faults_[0]);
    }
    for (const Reason& fault : faults_) {
      runner_.observer().notice(fault);
    }
    if (in_folder_ && !found_some_) {
      runner_.observer().notice({cause::nothing_in_folder, path});
    }
  }

 private:
  struct Worker : PortionWorker {
    explicit Worker(Loading& owner) : loading(owner) {}

    void work(const Portion& /*portion*/) override {}
    void drain(const Portion& portion) override { loading.take(portion); }

    Loading& loading;
  };

  void take(const Portion& portion) {
    using formats::dump::Record;
    portion.each_record([&](const Piece& piece, const Record& record, std::uint64_t /*index*/) {
      try {
        if (!record.fault.empty()) {
          throw formats::FormatError(record.fault);
        }
        take(x509::read_certificate(portion.records.der(record)), record.trust.get());
      } catch (const formats::FormatError& error) {
        faults_.push_back(
            reader_failure(piece.path + piece.place_of(record).suffix(), error).reason());
      }
    });
    portion.each_aside([&](const Piece& /*piece*/, const Record& record) {
      found_some_ = true;
      if (record.role == formats::dump::Role::distrust && use_ == Use::anchors) {
        holdings_.trust.note_by_number(portion.records.der(record), *record.trust);
      }
    });
    keep_asides(portion, holdings_.statements, holdings_.issuers, [&](const Failure& failure) {
      in_folder_ ? faults_.push_back(failure.reason()) : failed_(failure);
    });
  }

  void take(const x509::Certificate& certificate, const formats::dump::TrustSettings* settings) {
    found_some_ = true;
    if (use_ != Use::anchors) {
      holdings_.issuers.add(certificate, false);
      return;
    }
    anchors_.emplace(formats::text_of(certificate.der));
    if (settings != nullptr) {
      holdings_.trust.note(certificate, *settings);
    }
  }

  void on_failed_file(const Failure& failure) {
    const Reason& reason = failure.reason();
    if (!in_folder_) {
      throw Failure(failure);
    }
    if (reason.cause == cause::link_to_no_file && reason.found == name_of(FileType::folder)) {
      follow(reason.file);
    } else if (reason.cause != cause::no_certificate_in_file) {
      faults_.push_back(reason);
    }
  }

  // A link to a folder above itself is a loop, and would take in all that is beside it.
  void follow(const std::string& link) {
    const auto target = real_path(link);
    const auto home = real_path(folder_of(link));
    if (target && home && !join_path(*home, "").starts_with(join_path(*target, "")) &&
        followed_.insert(*target).second) {
      paths_.push_back(link);
    }
  }

  Runner& runner_;
  Use use_;
  const Dump::Failed& failed_;
  Holdings& holdings_;
  std::set<std::string>& anchors_;
  bool in_folder_ = false;
  bool found_some_ = false;
  std::vector<std::string> paths_;  // yet to be read
  std::set<std::string> followed_;
  std::vector<Reason> faults_;
};

}  // namespace

void load_holdings(Runner& runner, const CertificateSettings& settings, const ReadingRules& rules,
                   const Dump::Failed& failed, Holdings& holdings) {
  std::set<std::string> anchors;
  const auto load = [&](const std::vector<std::string>& paths, Use use) {
    for (const std::string& path : paths) {
      Loading(runner, use, failed, holdings, anchors).load(path, rules);
    }
  };
  load(settings.anchors, Use::anchors);
  if (anchors.empty() && !settings.anchors.empty()) {
    throw Failure({cause::no_anchor});
  }
  bool trusts_some = anchors.empty();
  for (const std::string& der : anchors) {
    const x509::Certificate certificate = x509::read_certificate(formats::bytes_of(der));
    const bool trusted = holdings.trust.may_anchor(certificate);
    holdings.issuers.add(certificate, trusted);
    trusts_some = trusts_some || trusted;
  }
  if (!trusts_some) {
    failed(Failure({cause::every_anchor_rejected}));
  }
  load(settings.untrusted, Use::issuers);
  load(settings.revocation_data, Use::issuers);
}

void load_pool(Runner& runner, const std::string& folder, Holdings& holdings) {
  std::set<std::string> none;
  Loading(runner, Use::issuers, {}, holdings, none).load(folder, {});
}

}  // namespace latcrypt::workflows::certs
