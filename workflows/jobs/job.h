// One request on its way to a reply.
#pragma once

#include <optional>
#include <string>

#include "formats/bytes.h"
#include "formats/jobs/job_request.h"
#include "workflows/io/failure.h"

namespace latcrypt::workflows {

// A job fails unless something passes it.
struct Job {
  void fail(std::string why, Outcome how = Outcome::error) {
    outcome = how;
    reason = std::move(why);
  }

  formats::JobRequest request;
  const Algorithm* algorithm = nullptr;
  std::string_view key;   // in base64, from the line, the named file or `joined_key`
  SecretText joined_key;  // of a request that brings its key in two parts

  Outcome outcome = Outcome::error;
  std::string reason;
  ByteView public_key;
  ByteView secret_key;
  ByteView signature;
  ByteView ciphertext;
  ByteView shared_secret;
  std::optional<ByteView> message;
};

// Runs `step`, which must not call the engine, and says whether it worked. An Error costs this job
// alone.
template <class Step>
bool attempt(Job& job, const Step& step) {
  try {
    step();
    return true;
  } catch (const Error& error) {
    job.fail(error.what());
    return false;
  }
}

inline formats::FormatError not_base64(formats::JobMember member) {
  return formats::refusal(std::string("other text in \"").append(name_of(member)).append("\""),
                          "padded base64");
}

}  // namespace latcrypt::workflows
