#include "workflows/jobs/admission.h"

#include "formats/algorithm_table.h"
#include "formats/encoding/base64.h"
#include "latcrypt/key_parts.h"
#include "latcrypt/signatures.h"
#include "workflows/keys/research.h"

namespace latcrypt::workflows {

using formats::JobMember;
using formats::JobOp;
using formats::quote_unless_secret;

namespace {

void check_ability(const Algorithm& algorithm, JobOp op) {
  if (!kind_for(op).empty() && kind_for(op) != algorithm.kind) {
    throw Failure({.cause = cause::algorithm_cannot,
                   .found = std::string(algorithm.name),
                   .wanted = std::string(name_of(op))});
  }
}

std::string_view join_key(Job& job) {
  const auto part = [&](JobMember member) {
    auto bytes = formats::from_base64(job.request[member]);
    if (!bytes) {
      throw not_base64(member);
    }
    return std::move(*bytes);
  };
  const SecretBytes own = part(JobMember::secret_key);
  job.joined_key =
      formats::to_base64(join_key_parts(*job.algorithm, own, part(JobMember::public_key)));
  return job.joined_key;
}

}  // namespace

void Admission::admit(std::span<char> line, Job& job) {
  if (line.empty()) {
    throw Failure(
        {.cause = cause::request_too_long, .wanted = std::to_string(formats::limits::line >> 20)});
  }
  read_job_request(line, job.request);
  const formats::JobRequest& request = job.request;
  if (request.has(JobMember::algorithm)) {
    job.algorithm = &algorithm_named(request[JobMember::algorithm]);
    check_ability(*job.algorithm, request.op);
  }
  check_job_members(request);
  if (request.has(JobMember::key)) {
    job.algorithm = &take_named_key(job);
    check_ability(*job.algorithm, request.op);
  } else if (job.algorithm != nullptr) {
    job.key = request.op == JobOp::decrypt ? join_key(job) : request[key_member_of(request.op)];
  } else {
    throw Failure({cause::request_lacks_algorithm});
  }
  const Algorithm& algorithm = *job.algorithm;
  if (request.has(JobMember::context) && !formats::takes_context(algorithm)) {
    throw Failure({.cause = cause::context_not_taken, .found = std::string(algorithm.name)});
  }
  if (request.op == JobOp::keygen && !rules_.allow_research) {
    refuse_if_research(algorithm);
  }
  if (!is_for_use(algorithm) && noticed_.insert(&algorithm).second) {
    notice_if_research(rules_.observer, algorithm);
  }
}

const Algorithm& Admission::algorithm_named(std::string_view name) {
  const Algorithm*& algorithm = algorithms_[name];
  if (algorithm == nullptr) {
    algorithm = find_algorithm(name);
  }
  if (algorithm == nullptr) {
    throw Failure({.cause = cause::unknown_algorithm, .detail = quote_unless_secret(name)});
  }
  return *algorithm;
}

const Algorithm& Admission::take_named_key(Job& job) {
  const std::string_view name = job.request[JobMember::key];
  const bool secret = key_member_of(job.request.op) == JobMember::secret_key;
  std::shared_ptr<const NamedKey>& key = keys_[{name, secret}];
  if (!key) {
    key = rules_.folder.load(name, secret);
  }
  const auto refuse = [&](const Reason& fault) {
    return Failure({.cause = cause::named_key_unusable,
                    .found = secret ? "secret" : "public",
                    .detail = quote_unless_secret(name) + ": " + rules_.words_for(fault)});
  };
  if (key->algorithm == nullptr) {
    throw refuse(key->fault);
  }
  if (job.algorithm != nullptr && job.algorithm != key->algorithm) {
    throw refuse({.cause = cause::other_algorithm,
                  .found = std::string(key->algorithm->name),
                  .wanted = std::string(job.algorithm->name)});
  }
  job.key = key->base64;
  return *key->algorithm;
}

}  // namespace latcrypt::workflows
