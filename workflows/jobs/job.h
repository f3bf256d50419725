// One request on its way to a reply.
#pragma once

#include <memory>
#include <optional>

#include "formats/bytes.h"
#include "formats/jobs/job_request.h"
#include "workflows/io/failure.h"
#include "workflows/jobs/causes.h"

namespace latcrypt::workflows {

// Jobs that fail alike hold one between them, so a failure need cost no more than a success.
using SharedReason = std::shared_ptr<const Reason>;

inline SharedReason share(Reason reason) { return std::make_shared<Reason>(std::move(reason)); }

// Of a named key, and safe to show.
struct KeyIdentity {
  std::string name;
  std::string fingerprint;  // in hex
};

// A job fails unless something passes it.
struct Job {
  void fail(SharedReason why, Outcome how = Outcome::error) {
    outcome = how;
    reason = std::move(why);
  }
  // Takes back whatever it had to give.
  void withdraw(SharedReason why) {
    fail(std::move(why));
    public_key = secret_key = signature = ciphertext = shared_secret = {};
    message.reset();
    facts = {};
  }
  [[nodiscard]] bool undecided() const { return outcome != Outcome::ok && !reason; }

  formats::JobRequest request;
  const Algorithm* algorithm = nullptr;
  std::string_view key;   // in base64, from the line, the named file or `joined_key`
  SecretText joined_key;  // of a request that brings its key in two parts
  const KeyIdentity* named = nullptr;
  Prehash prehash = Prehash::none;
  bool may_be_manifest = false;

  Outcome outcome = Outcome::error;
  SharedReason reason;
  ByteView public_key;
  ByteView secret_key;
  ByteView signature;
  ByteView ciphertext;
  ByteView shared_secret;
  std::optional<ByteView> message;
  std::string_view facts;
};

// Runs `step`, which must not call the engine, and says whether it worked. An Error costs this job
// alone.
template <class Step>
bool attempt(Job& job, const Step& step) {
  try {
    step();
    return true;
  } catch (const Failure& failure) {
    job.fail(share(failure.reason()));
  } catch (const Error& error) {
    job.fail(share({.cause = cause::malformed, .detail = error.what()}));
  }
  return false;
}

inline Failure not_base64(formats::JobMember member) {
  return Failure({.cause = cause::member_not_base64, .detail = std::string(name_of(member))});
}

}  // namespace latcrypt::workflows
