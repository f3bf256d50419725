#include "workflows/service/long_message.h"

#include "formats/manifest/common.h"
#include "workflows/jobs/decoded_member.h"
#include "workflows/jobs/key_plan.h"

namespace latcrypt::workflows {

using formats::JobMember;
using formats::JobOp;

void LongMessage::take(std::span<Job> jobs) {
  for (Job& job : jobs) {
    const JobOp op = job.request.op;
    if (job.undecided() &&
        (op == JobOp::sign_begin || op == JobOp::sign_update || op == JobOp::sign_end)) {
      attempt(job, [&] {
        if (op == JobOp::sign_begin) {
          begin(job);
        }
        add(job);
        if (op == JobOp::sign_end) {
          end(job);
        } else {
          job.outcome = Outcome::ok;
        }
      });
    }
    // Any line that failed may have been meant as a part, and what is left is another message.
    if (job.reason) {
      drop();
    }
  }
}

void LongMessage::begin(Job& job) {
  drop();
  const KeyPlan<SecretKey> plan(std::array{&job}, answering_.keys.secret_keys);
  if (job.reason) {
    throw Failure(*job.reason);
  }
  DecodedMember context(JobMember::context);
  open_.push_back({Hasher(plan.table.at(0), mode_of(job, context)), job.algorithm,
                   SecretText(job.key),
                   job.named != nullptr ? std::optional(*job.named) : std::nullopt,
                   job.request.is_deterministic()});
}

void LongMessage::add(Job& job) {
  if (open_.empty()) {
    throw Failure({cause::no_message_begun});
  }
  State& state = open_.front();
  DecodedMember member(JobMember::message);
  const ByteView part = member.decode(job);
  state.head.append(formats::text_of(part), 0, formats::manifest_prefix.size() - state.head.size());
  if (state.head == formats::manifest_prefix && !job.may_be_manifest) {
    throw Failure({cause::like_closing_message});
  }
  state.hasher.update(part);
}

void LongMessage::end(Job& job) {
  ended_.splice(ended_.end(), open_);
  State& state = ended_.back();
  if (state.named &&
      answering_.folder.load(state.named->name, true)->fingerprint != state.named->fingerprint) {
    throw Failure({cause::key_replaced});
  }
  formats::Bytes digest(state.algorithm->digest_size);
  state.hasher.finish(digest);
  formats::append_base64_vartime(state.digest, digest);
  job.request.op = JobOp::sign;
  job.request.set(JobMember::digest, state.digest);
  job.request.set(JobMember::deterministic, state.deterministic ? "true" : "false");
  job.algorithm = state.algorithm;
  job.key = state.key;
  job.named = state.named ? &*state.named : nullptr;
}

}  // namespace latcrypt::workflows
