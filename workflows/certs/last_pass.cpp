#include "workflows/certs/last_pass.h"

#include <set>

#include "formats/x509/key_check.h"
#include "latcrypt/gpu.h"
#include "workflows/certs/prefetch.h"
#include "workflows/certs/summary.h"
#include "workflows/pipeline/progress.h"

namespace latcrypt::workflows::certs {
namespace {

using formats::dump::Record;

// The size of a portion: small enough to stay in a core's cache, or large enough to be worth a trip
// to the GPU, which only a large dump repays, since most of the work stays on the CPU.
constexpr Amount cpu_portion{32, 256 << 10};
constexpr std::uint64_t all_gpu_portions = 96 << 20;
constexpr std::uint64_t records_worth_a_gpu = 100'000;  // for each thread
// One bundle is one piece however large, so it is judged a part at a time.
constexpr std::size_t most_waiting = 16384;

void set_fault(CertificateVerdict& verdict, WorstFault fault) {
  verdict.validity = fault.validity;
  verdict.reason = std::move(fault.reason);
  verdict.issuer_at_fault = std::move(fault.issuer_at_fault);
  verdict.underlying = fault.underlying;
}

// What would have spoilt a path, for a certificate whose signature alone was asked about.
void add_remarks(const x509::Certificate& certificate, const Links& links,
                 std::vector<Reason>& remarks) {
  if (certificate.extensions.poisoned) {
    remarks.push_back({cause::is_precertificate});
  }
  if (links.remark) {
    remarks.push_back(*links.remark);
  }
  if (auto fault = x509::check_key(certificate.key)) {
    remarks.push_back(with_detail(cause::subject_key_faulty, std::move(fault->reason)));
  }
}

struct LastPass {
  const Evidence& evidence;
  const CertificateSettings& settings;
  Engine& engine;
  Progress& progress;
  const Dump::Failed& failed;
  CertificateSummary& summary;
};

class Judge : public PortionWorker {
 public:
  Judge(const LastPass& pass, std::unique_ptr<CertificateListener> listener)
      : pass_(pass),
        paths_(pass.evidence.paths),
        search_(pass.evidence.issuers, paths_ == nullptr, pass.engine),
        listener_(std::move(listener)),
        summary_(pass.settings.breakdowns) {}

  void work(const Portion& portion) override {
    std::size_t seen = 0;
    portion.each_record([&](const Piece& piece, const Record& record, std::uint64_t index) {
      if (++seen < portion.records.size()) {
        const ByteView next = portion.records.der(portion.records[seen]);
        prefetch(next.data(), next.size());
      }
      if (seeks_signers_ && is_new_signer(portion.records.der(record))) {
        new_signers_.push_back(not_given(piece, record));
      }
      if (pass_.settings.dump.shard.takes(index)) {
        add(piece, record, index, portion.records.der(record));
      }
      if (used_ == most_waiting) {
        settle();
      }
    });
    settle();
  }

  void drain(const Portion& portion) override {
    listener_->deliver();
    if (const Evidence& given = pass_.evidence; pass_.settings.one_pass) {
      refuse_asides(portion, given.statements, given.issuers, paths_ != nullptr, pass_.failed);
      std::ranges::for_each(std::exchange(new_signers_, {}), pass_.failed);
    }
    algorithms_.clear();
    summary_.move_to(pass_.summary);
    pass_.progress.add_items(portion.records.size());
  }

 private:
  // One that waits for its batch of signatures.
  struct WaitingCertificate {
    const Record* record = nullptr;
    std::uint64_t index = 0;
    CertificatePlace place;
    ByteView der;
    std::string fault;              // empty if it parses
    const Issuer* known = nullptr;  // if its signature has been checked already
    Query query;
  };

  [[nodiscard]] bool is_new_signer(ByteView der) const try {
    return may_sign(x509::read_certificate(der)) && pass_.evidence.issuers.find(der) == nullptr;
  } catch (const formats::FormatError&) {
    return false;
  }

  void add(const Piece& piece, const Record& record, std::uint64_t index, ByteView der) {
    WaitingCertificate& next = used_ < waiting_.size() ? waiting_[used_] : waiting_.emplace_back();
    if (++used_ < waiting_.size()) {
      prefetch(&waiting_[used_], sizeof(WaitingCertificate));
    }
    next.record = &record;
    next.index = index;
    next.place = piece.place_of(record);
    next.der = der;
    next.fault = record.fault;
    if (!next.fault.empty()) {
      return;
    }
    try {
      next.query.read(der);
    } catch (const formats::FormatError& error) {
      next.fault = error.what();
      return;
    }
    next.known = pass_.evidence.issuers.find(der);
    if (next.known == nullptr) {
      search_.add(next.query);
    }
  }

  void settle() {
    search_.run([this](const Query& query) {
      return paths_->has_good_path(query.certificate(), query.links);
    });
    for (std::size_t i = 0; i < used_; ++i) {
      if (i + 2 < used_) {
        prefetch(&waiting_[i + 2], sizeof(WaitingCertificate));
        prefetch(waiting_[i + 1].der.data(), waiting_[i + 1].der.size());
      }
      const CertificateVerdict verdict = verdict_on(waiting_[i]);
      summary_.count(verdict);
      listener_->see(verdict);
    }
    used_ = 0;
  }

  CertificateVerdict verdict_on(const WaitingCertificate& item) {
    CertificateVerdict verdict{.index = item.index, .place = item.place};
    if (item.record->fault.empty()) {
      verdict.der = item.der;
    }
    if (item.fault.empty()) {
      verdict.facts = facts_of(item.query);
      judge(item, verdict);
    } else {
      set_fault(verdict, {Validity::malformed, with_detail(cause::malformed, item.fault)});
    }
    verdict.outcome = item.record->past_limit     ? Outcome::error
                      : is_good(verdict.validity) ? Outcome::ok
                                                  : Outcome::invalid;
    return verdict;
  }

  CertificateFacts facts_of(const Query& query) {
    const x509::Certificate& certificate = query.certificate();
    CertificateFacts facts{.subject = {certificate.subject},
                           .issuer = {certificate.issuer},
                           .algorithm = *algorithms_.insert(query.algorithm().name).first,
                           .serial = certificate.serial,
                           .key = {certificate.key},
                           .alt_names = {certificate.extensions.alt_names}};
    if (!certificate.fault.starts_with("validity")) {
      facts.period = {certificate.not_before, certificate.not_after};
    }
    return facts;
  }

  void judge(const WaitingCertificate& item, CertificateVerdict& verdict) const {
    const Links& links =
        item.known != nullptr ? pass_.evidence.links[item.known->id] : item.query.links;
    if (paths_ != nullptr) {
      Judgement judgement = paths_->judge(item.query, links, item.known);
      set_fault(verdict, std::move(judgement.fault));
      if (judgement.anchor != nullptr) {
        verdict.anchor = {judgement.anchor->certificate.subject};
      }
      verdict.revocation_checked = judgement.revocation_checked;
      verdict.quantum_safe = judgement.quantum_safe;
      return;
    }
    set_fault(verdict, links.signature);
    if (is_good(verdict.validity)) {
      add_remarks(item.query.certificate(), links, verdict.remarks);
    }
  }

  const LastPass& pass_;
  const PathValidator* paths_;
  // Revocation data counts only if its signer's whole path is known.
  const bool seeks_signers_ =
      pass_.settings.one_pass && paths_ != nullptr && !pass_.evidence.statements.empty();
  std::vector<Failure> new_signers_;
  IssuerSearch search_;
  std::deque<WaitingCertificate> waiting_;  // the first used_ of them
  std::size_t used_ = 0;

  std::unique_ptr<CertificateListener> listener_;
  // The names that the portion's verdicts have views of, since a Query may serve again before they
  // are delivered.
  std::set<std::string> algorithms_;
  PortionSummary summary_;
};

}  // namespace

void foresee_verdicts(Runner& runner, const CertificateSettings& settings, std::uint64_t count) {
  if (count / settings.dump.shard.count >= records_worth_a_gpu * runner.threads()) {
    start_gpu(runner.engine());
  }
}

void give_verdicts(Runner& runner, Dump& dump, const Evidence& evidence,
                   const CertificateSettings& settings,
                   const MakeCertificateListener& make_listener, const Dump::Failed& failed,
                   CertificateSummary& summary) {
  Progress progress(
      runner, [total = dump.count()](const std::stop_token& /*stop*/) { return Amount{total}; });
  const LastPass pass{evidence, settings, runner.engine(), progress, failed, summary};
  const auto make_judge = [&] {
    auto listener = make_listener ? make_listener() : nullptr;
    if (!listener) {
      throw Error("the job was given no listener");
    }
    return std::make_unique<Judge>(pass, std::move(listener));
  };
  const Amount gpu_portion{
      512, std::clamp<std::uint64_t>(all_gpu_portions / runner.threads(), 1 << 20, 6 << 20)};
  const auto least = [&] { return is_gpu_running(pass.engine) ? gpu_portion : cpu_portion; };
  if (settings.one_pass) {
    dump.only_pass(make_judge, least, failed,
                   [&](const Reason& reason) { runner.observer().notice(reason); });
  } else {
    dump.pass(make_judge, least);
  }
}

}  // namespace latcrypt::workflows::certs
