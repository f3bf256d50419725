// A request line of `batch jobs`. See latcrypt-batch-jobs(1).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace latcrypt::formats {

enum class JobOp : std::uint8_t {
  keygen,
  sign,
  verify,
  encapsulate,
  decapsulate,
  encrypt,
  decrypt,
  public_key,
  // Only for the service.
  sign_begin,
  sign_update,
  sign_end,
  stats,
};

// Every member but `id`. All are strings but the last, which is true or false.
enum class JobMember : std::uint8_t {
  op,
  algorithm,
  key,
  secret_key,
  public_key,
  message,
  signature,
  context,
  ciphertext,
  digest,
  prehash,
  fingerprint,
  deterministic,
};

std::string_view name_of(JobOp op);
std::string_view name_of(JobMember member);

// Views into the line. Byte fields are still in base64.
struct JobRequest {
  [[nodiscard]] bool has(JobMember member) const { return (*this)[member].data() != nullptr; }
  std::string_view operator[](JobMember member) const {
    return members[static_cast<std::size_t>(member)];
  }
  void set(JobMember member, std::string_view text) {
    members[static_cast<std::size_t>(member)] = text;
  }
  [[nodiscard]] bool is_deterministic() const {
    return (*this)[JobMember::deterministic] == "true";
  }

  std::string_view id;  // as JSON, spelled as it came; empty if absent
  JobOp op = JobOp::keygen;
  std::array<std::string_view, static_cast<std::size_t>(JobMember::deterministic) + 1> members{};
};

// Undoes escapes within `line`. Throws FormatError, but sets `id` even then if the line has a good
// one before any syntax error.
void read_job_request(std::span<char> line, JobRequest& request);

// Throws FormatError unless the request has the members that its operation takes, and no others.
void check_job_members(const JobRequest& request);

// The Algorithm::kind that can do `op`, or empty if all can.
std::string_view kind_for(JobOp op);
// The member that `key` stands for: secret_key or public_key.
JobMember key_member_of(JobOp op);

// For a reason: `word` in quotes, unless it is long enough to be a secret in the wrong place.
std::string quote_unless_secret(std::string_view word);

}  // namespace latcrypt::formats
