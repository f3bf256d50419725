#include "workflows/jobs/admission.h"

#include "formats/encoding/base64.h"
#include "latcrypt/key_parts.h"
#include "workflows/keys/research.h"

namespace latcrypt::workflows {

using formats::JobMember;
using formats::JobOp;
using formats::quote_unless_secret;
using formats::refusal;

namespace {

void check_ability(const Algorithm& algorithm, JobOp op) {
  if (!kind_for(op).empty() && kind_for(op) != algorithm.kind) {
    throw Error(std::string(algorithm.name).append(" cannot ").append(name_of(op)));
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
    throw Error("the line passes the limit of " + std::to_string(formats::limits::line >> 20) +
                " MiB");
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
    throw refusal("no member \"algorithm\"", "a name from 'latcrypt algorithms'");
  }
  const Algorithm& algorithm = *job.algorithm;
  if (request.has(JobMember::context) && !algorithm.has_signing_modes) {
    throw Error(std::string(algorithm.name) + " takes no \"context\"");
  }
  if (request.op == JobOp::keygen && !allow_research_) {
    if (const auto objection = research_objection(algorithm)) {
      throw Error(*objection);
    }
  }
  warn_if_research(algorithm);
}

const Algorithm& Admission::algorithm_named(std::string_view name) {
  const Algorithm*& algorithm = algorithms_[name];
  if (algorithm == nullptr) {
    algorithm = find_algorithm(name);
  }
  if (algorithm == nullptr) {
    throw Error("unknown algorithm " + quote_unless_secret(name));
  }
  return *algorithm;
}

const Algorithm& Admission::take_named_key(Job& job) {
  const std::string_view name = job.request[JobMember::key];
  const bool secret = key_member_of(job.request.op) == JobMember::secret_key;
  std::shared_ptr<const NamedKey>& key = keys_[{name, secret}];
  if (!key) {
    key = folder_.load(name, secret);
  }
  const auto refuse = [&](const std::string& fault) {
    return Error((secret ? "secret key " : "public key ") + quote_unless_secret(name) + ": " +
                 fault);
  };
  if (key->algorithm == nullptr) {
    throw refuse(key->fault);
  }
  if (job.algorithm != nullptr && job.algorithm != key->algorithm) {
    throw refuse(formats::found_wanted(key->algorithm->name, job.algorithm->name));
  }
  job.key = key->base64;
  return *key->algorithm;
}

}  // namespace latcrypt::workflows
