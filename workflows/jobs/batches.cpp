#include "workflows/jobs/batches.h"

#include <map>
#include <tuple>

#include "formats/algorithm_table.h"
#include "formats/encoding/base64.h"
#include "formats/manifest/common.h"
#include "latcrypt/gpu.h"
#include "latcrypt/key_parts.h"
#include "latcrypt/signatures.h"
#include "workflows/jobs/decoded_member.h"
#include "workflows/jobs/key_plan.h"

namespace latcrypt::workflows {
namespace {

using formats::JobMember;
using formats::JobOp;

class Column {
 public:
  void add(ByteView row) {
    bytes_ += formats::text_of(row);
    offsets_.push_back(bytes_.size());
  }
  [[nodiscard]] Rows rows() const { return Rows::ragged(formats::bytes_of(bytes_), offsets_); }

 private:
  SecretText bytes_;
  std::vector<std::uint64_t> offsets_{0};
};

// The items of one call that takes keys.
struct CallColumns {
  // Fails the job instead if a member is bad. With no `row` of the table, its key is one-time.
  void add(Job& job, std::optional<std::uint32_t> row) {
    attempt(job, [&] {
      const SecretBytes key = row ? SecretBytes() : decode_key(job);
      const bool digested = job.request.has(JobMember::digest);
      const ByteView message = digested ? formats::sized(digest_field.decode(job),
                                                         job.algorithm->digest_size, "a digest")
                                        : message_field.decode(job);
      const ByteView signature = signature_field.decode(job);
      const ByteView ciphertext = ciphertext_field.decode(job);
      if (job.request.op == JobOp::decapsulate) {
        formats::sized(ciphertext, job.algorithm->ciphertext_size, "a ciphertext");
      }
      if (job.request.op == JobOp::encrypt && message.size() > job.algorithm->message_size) {
        throw Failure({.cause = cause::request_message_size,
                       .found = std::to_string(message.size()),
                       .wanted = std::to_string(job.algorithm->message_size),
                       .detail = std::string(job.algorithm->name)});
      }
      if (job.request.op == JobOp::sign && !digested && !job.may_be_manifest &&
          formats::text_of(message).starts_with(formats::manifest_prefix)) {
        throw Failure({cause::like_closing_message});
      }
      jobs.push_back(&job);
      messages.add(message);
      signatures.add(signature);
      ciphertexts.add(ciphertext);
      if (row) {
        key_rows.push_back(*row);
      } else {
        one_time_keys.add(key);
      }
    });
  }

  std::vector<Job*> jobs;
  Column messages;
  Column signatures;
  Column ciphertexts;
  Column one_time_keys;
  std::vector<std::uint32_t> key_rows;
  DecodedMember message_field{JobMember::message};
  DecodedMember digest_field{JobMember::digest};
  DecodedMember signature_field{JobMember::signature};
  DecodedMember ciphertext_field{JobMember::ciphertext};
};

// Decides jobs that share an operation and an algorithm, by what the engine said of each.
class Settler {
 public:
  void settle(Job& job, Status status) {
    if (status == Status::ok) {
      job.outcome = Outcome::ok;
      return;
    }
    SharedReason& reason = reasons_[status];
    if (!reason) {
      reason = share(reason_for(job, status));
    }
    const bool checks = job.request.op == JobOp::verify || job.request.op == JobOp::decrypt;
    job.fail(reason, status == Status::invalid && checks ? Outcome::invalid : Outcome::error);
  }

 private:
  static Reason reason_for(const Job& job, Status status) {
    const JobOp op = job.request.op;
    if (status == Status::invalid) {
      return {op == JobOp::verify    ? cause::bad_signature
              : op == JobOp::decrypt ? cause::not_decrypted
                                     : cause::ciphertext_malformed};
    }
    if (status == Status::bad_key) {
      return {.cause = cause::key_malformed, .found = std::string(job.algorithm->name)};
    }
    return {.cause = cause::operation_failed, .detail = std::string(name_of(op))};
  }

  std::map<Status, SharedReason> reasons_;
};

enum class Filled : std::uint8_t { whole, as_results_say };

// Points `member` of each job that succeeded at its row of the column.
template <class View>
void give_out(std::span<Job* const> jobs, std::span<const Result> results, ByteView column,
              View Job::*member, Filled filled = Filled::whole) {
  const Rows rows = Rows::fixed(column, column.size() / jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (results[i].status == Status::ok) {
      jobs[i]->*member = filled == Filled::whole ? rows[i] : rows[i].first(results[i].size);
    }
  }
}

// Jobs that share an operation, an algorithm and a mode.
class JobGroup {
 public:
  JobGroup(std::span<Job* const> jobs, Engine& engine, JobOutputs& outputs)
      : jobs_(jobs), algorithm_(*jobs[0]->algorithm), engine_(engine), outputs_(outputs) {}

  void run(PreparedKeys& keys) {
    const JobOp op = jobs_[0]->request.op;
    if (op == JobOp::keygen) {
      generate();
    } else if (key_member_of(op) == JobMember::secret_key) {
      run_with_keys(keys.secret_keys);
    } else {
      run_with_keys(keys.public_keys);
    }
  }

 private:
  void fail_all(const SharedReason& reason) {
    for (Job* job : jobs_) {
      job->fail(reason);
    }
  }

  std::span<std::uint8_t> public_output(std::size_t size) {
    return {outputs_.public_columns.emplace_back(borrow_public_column(engine_, size)).get(), size};
  }
  std::span<std::uint8_t> secret_output(std::size_t size) {
    return outputs_.secret_columns.emplace_back(size);
  }

  void generate() {
    const auto public_keys = public_output(jobs_.size() * algorithm_.public_key_size);
    const auto secret_keys = secret_output(jobs_.size() * algorithm_.secret_key_size);
    std::vector<Result> results(jobs_.size());
    engine_.generate(algorithm_, public_keys, secret_keys, results);
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      settler_.settle(*jobs_[i], results[i].status);
    }
    give_out(jobs_, results, public_keys, &Job::public_key);
    give_out(jobs_, results, secret_keys, &Job::secret_key);
    for (Job* job : jobs_) {
      if (job->outcome == Outcome::ok) {
        job->secret_key = own_part(algorithm_, job->secret_key);
      }
    }
  }

  template <class Key>
  void run_with_keys(Cache<Key>& cache) {
    DecodedMember context(JobMember::context);
    const bool has_mode = attempt(*jobs_[0], [&] { mode_ = mode_of(*jobs_[0], context); });
    if (!has_mode) {
      fail_all(SharedReason(jobs_[0]->reason));
      return;
    }
    const KeyPlan<Key> plan(jobs_, cache);
    CallColumns prepared;
    for (const auto& [job, row] : plan.prepared) {
      prepared.add(*job, row);
    }
    call(prepared, Keys<Key>{.table = plan.table, .index = prepared.key_rows});
    CallColumns one_time;
    for (Job* job : plan.one_time) {
      one_time.add(*job, std::nullopt);
    }
    call(one_time, Keys<Key>{.one_time = one_time.one_time_keys.rows()});
  }

  template <class Key>
  void call(const CallColumns& items, const Keys<Key>& keys) {
    if (items.jobs.empty()) {
      return;
    }
    std::vector<Result> results(items.jobs.size());
    compute(items, keys, results);
    for (std::size_t i = 0; i < results.size(); ++i) {
      Job& job = *items.jobs[i];
      settler_.settle(job, results[i].status);
      if (results[i].status == Status::bad_key) {
        // For the same reason as a small batch gives.
        attempt(job, [&] { static_cast<void>(Key(algorithm_, decode_key(job))); });
      }
    }
  }

  void compute(const CallColumns& items, const Keys<SecretKey>& keys, std::span<Result> results) {
    if (jobs_[0]->request.op == JobOp::sign) {
      sign(items, keys, results);
      return;
    }
    if (jobs_[0]->request.op == JobOp::decrypt) {
      const auto messages = secret_output(results.size() * algorithm_.message_size);
      engine_.decrypt(algorithm_, keys, items.ciphertexts.rows(), messages, results);
      give_out(items.jobs, results, messages, &Job::message, Filled::as_results_say);
      return;
    }
    const auto secrets = secret_output(results.size() * algorithm_.shared_secret_size);
    engine_.decapsulate(algorithm_, keys, items.ciphertexts.rows(), secrets, results);
    give_out(items.jobs, results, secrets, &Job::shared_secret);
  }

  void sign(const CallColumns& items, const Keys<SecretKey>& keys, std::span<Result> results) {
    const auto signatures = public_output(results.size() * algorithm_.signature_size);
    engine_.sign(algorithm_,
                 {.keys = keys,
                  .messages = items.messages.rows(),
                  .mode = mode_,
                  .digests = jobs_[0]->request.has(JobMember::digest),
                  .deterministic = jobs_[0]->request.is_deterministic()},
                 signatures, results);
    give_out(items.jobs, results, signatures, &Job::signature, Filled::as_results_say);
  }

  void compute(const CallColumns& items, const Keys<PublicKey>& keys, std::span<Result> results) {
    if (jobs_[0]->request.op == JobOp::verify) {
      engine_.verify(algorithm_,
                     {.keys = keys,
                      .messages = items.messages.rows(),
                      .signatures = items.signatures.rows(),
                      .mode = mode_,
                      .digests = jobs_[0]->request.has(JobMember::digest)},
                     results);
      return;
    }
    const auto ciphertexts = public_output(results.size() * algorithm_.ciphertext_size);
    if (jobs_[0]->request.op == JobOp::encrypt) {
      engine_.encrypt(algorithm_, keys, items.messages.rows(), ciphertexts, results);
    } else {
      const auto secrets = secret_output(results.size() * algorithm_.shared_secret_size);
      engine_.encapsulate(algorithm_, keys, ciphertexts, secrets, results);
      give_out(items.jobs, results, secrets, &Job::shared_secret);
    }
    give_out(items.jobs, results, ciphertexts, &Job::ciphertext);
  }

  std::span<Job* const> jobs_;
  const Algorithm& algorithm_;
  Engine& engine_;
  JobOutputs& outputs_;
  Mode mode_;
  Settler settler_;
};

}  // namespace

JobOutputs run_batches(std::span<Job* const> jobs, Engine& engine, PreparedKeys& keys) {
  std::map<std::tuple<JobOp, std::string_view, std::string_view, Prehash, bool, bool>,
           std::vector<Job*>>
      groups;
  for (Job* job : jobs) {
    groups[{job->request.op, job->algorithm->name, job->request[JobMember::context], job->prehash,
            job->request.has(JobMember::digest), job->request.is_deterministic()}]
        .push_back(job);
  }
  JobOutputs outputs;
  for (const auto& [shared, group] : groups) {
    JobGroup(group, engine, outputs).run(keys);
  }
  return outputs;
}

}  // namespace latcrypt::workflows
