#include "workflows/jobs/admission.h"

#include "formats/algorithm_table.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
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

Prehash prehash_named(std::string_view name) try {
  return formats::prehash_from_name(name);
} catch (const formats::FormatError&) {
  throw formats::refusal("the prehash " + quote_unless_secret(name),
                         "a hash of FIPS 204, such as sha512");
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

void Admission::admit(RequestLines& lines, std::vector<Job>& jobs) {
  jobs.assign(lines.sizes.size(), {});
  std::span<char> rest(lines.text);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    attempt(jobs[i], [&] { admit(rest.first(lines.sizes[i]), jobs[i]); });
    rest = rest.subspan(lines.sizes[i]);
  }
}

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
  if (request.op >= JobOp::sign_begin && !rules_.is_service) {
    throw Failure({.cause = cause::only_for_service, .detail = std::string(name_of(request.op))});
  }
  job.may_be_manifest = rules_.allow_digests;
  if (request.op >= JobOp::sign_update) {
    return;
  }
  if (request.op == JobOp::public_key) {
    give_public_key(job);
    return;
  }
  if (request.has(JobMember::prehash)) {
    job.prehash = prehash_named(request[JobMember::prehash]);
  }
  if (request.has(JobMember::key)) {
    job.algorithm = &take_named_key(job, key_member_of(request.op) == JobMember::secret_key);
    check_ability(*job.algorithm, request.op);
  } else if (job.algorithm != nullptr) {
    job.key = request.op == JobOp::decrypt ? join_key(job) : request[key_member_of(request.op)];
  } else {
    throw Failure({cause::request_lacks_algorithm});
  }
  const Algorithm& algorithm = *job.algorithm;
  check_mode(job);
  if (request.op == JobOp::keygen && !rules_.allow_research) {
    refuse_if_research(algorithm);
  }
  if (!formats::is_for_use(algorithm) && noticed_.insert(&algorithm).second) {
    notice_if_research(rules_.observer, algorithm);
  }
}

// Only ML-DSA's digest may be signed. Falcon's has the nonce, and two signatures with one nonce
// would give away the key.
void Admission::check_mode(const Job& job) const {
  const formats::JobRequest& request = job.request;
  const Algorithm& algorithm = *job.algorithm;
  const bool signs_digest = request.op == JobOp::sign && request.has(JobMember::digest);
  const auto refuse_if = [&](bool wrong, JobMember member) {
    if (wrong) {
      throw Failure({.cause = cause::member_not_taken,
                     .found = std::string(algorithm.name),
                     .detail = std::string(name_of(member))});
    }
  };
  refuse_if(request.has(JobMember::context) && !formats::takes_context(algorithm),
            JobMember::context);
  if (!algorithm.has_signing_modes) {
    refuse_if(request.has(JobMember::prehash), JobMember::prehash);
    refuse_if(request.is_deterministic(), JobMember::deterministic);
    refuse_if(signs_digest, JobMember::digest);
  }
  if (signs_digest && !rules_.allow_digests) {
    throw Failure({cause::digests_not_allowed});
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

Admission::KeyInUse& Admission::key_named(std::string_view name, bool secret) {
  KeyInUse& key = keys_[{name, secret}];
  if (!key.file) {
    key.file = rules_.folder.load(name, secret);
    key.identity = {std::string(name), key.file->fingerprint};
  }
  return key;
}

// That of the secret key, which is what signs, unless only NAME.pub is usable.
void Admission::give_public_key(Job& job) {
  const std::string_view name = job.request[JobMember::key];
  const bool secret = key_named(name, true).file->algorithm != nullptr ||
                      key_named(name, false).file->algorithm == nullptr;
  job.algorithm = &take_named_key(job, secret);
  KeyInUse& key = key_named(name, secret);
  if (key.facts.empty()) {
    formats::JsonLine facts;
    facts.string("algorithm", job.algorithm->name).string("fingerprint", key.file->fingerprint);
    if (key.file->only_prehash != Prehash::none) {
      facts.string("prehash", formats::prehash_name(key.file->only_prehash));
    }
    key.facts = facts.text();
  }
  job.public_key = key.file->public_key;
  job.facts = key.facts;
  job.outcome = Outcome::ok;
}

const Algorithm& Admission::take_named_key(Job& job, bool secret) {
  const std::string_view name = job.request[JobMember::key];
  const KeyInUse& used = key_named(name, secret);
  const NamedKey* key = used.file.get();
  const auto refuse = [&](const Reason& fault) {
    return Failure({.cause = cause::named_key_unusable,
                    .found = secret ? "secret" : "public",
                    .detail = quote_unless_secret(name) + ": " + rules_.words_for(fault)});
  };
  if (key->algorithm == nullptr) {
    throw refuse(key->fault);
  }
  job.named = &used.identity;
  if (job.request.has(JobMember::fingerprint) &&
      job.request[JobMember::fingerprint] != key->fingerprint) {
    throw refuse({cause::key_replaced});
  }
  if (key->only_prehash != Prehash::none && key->only_prehash != job.prehash &&
      job.request.op != JobOp::public_key) {
    throw refuse({.cause = cause::key_only_for_prehash,
                  .found = std::string(formats::prehash_name(key->only_prehash))});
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
