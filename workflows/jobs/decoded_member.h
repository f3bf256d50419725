// From the base64 of a request to bytes.
#pragma once

#include "formats/encoding/base64.h"
#include "latcrypt/signatures.h"
#include "workflows/jobs/job.h"

namespace latcrypt::workflows {

// One member of a job, decoded. A message may be private, so it is wiped.
class DecodedMember {
 public:
  explicit DecodedMember(formats::JobMember member) : member_(member) {}
  DecodedMember(const DecodedMember&) = delete;
  DecodedMember& operator=(const DecodedMember&) = delete;
  ~DecodedMember() { clear(); }

  // Good until the next call. Empty if the member is absent.
  ByteView decode(const Job& job) {
    clear();
    if (job.request.op == formats::JobOp::encrypt) {  // a plaintext is a secret
      const auto secret = formats::from_base64(job.request[member_]);
      if (!secret) {
        throw not_base64(member_);
      }
      bytes_.assign(secret->begin(), secret->end());
    } else if (!formats::decode_base64_vartime(job.request[member_], bytes_)) {
      throw not_base64(member_);
    }
    return bytes_;
  }

 private:
  void clear() {
    wipe(bytes_.data(), bytes_.size());
    bytes_.clear();
  }

  formats::JobMember member_;
  formats::Bytes bytes_;
};

// Good for as long as what `context` has decoded.
inline Mode mode_of(const Job& job, DecodedMember& context) {
  const Mode mode{context.decode(job), job.prehash};
  if (mode.context.size() > longest_context) {
    throw Failure({.cause = cause::request_context_size,
                   .found = std::to_string(mode.context.size()),
                   .wanted = std::to_string(longest_context)});
  }
  return mode;
}

}  // namespace latcrypt::workflows
