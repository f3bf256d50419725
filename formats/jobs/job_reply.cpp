#include "formats/jobs/job_reply.h"

#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"

namespace latcrypt::formats {
namespace {

void append_secret(std::string_view opening, ByteView bytes, SecretText& out) {
  if (!bytes.empty()) {
    out.append(opening).append(to_base64(bytes)) += '"';
  }
}

}  // namespace

std::size_t JobReply::longest() const {
  constexpr std::size_t framing = 160;       // names, punctuation, padding and a 20-digit index
  constexpr std::size_t longest_escape = 6;  // backslash, 'u' and four digits
  return framing + id.size() + longest_escape * reason.size() +
         (public_key.size() + secret_key.size() + signature.size() + ciphertext.size() +
          shared_secret.size() + message.value_or(ByteView()).size()) *
             4 / 3;
}

void JobReplyWriter::append_public(std::string_view opening, ByteView bytes, SecretText& out) {
  if (!bytes.empty()) {
    encoded_.clear();
    append_base64_vartime(encoded_, bytes);
    out.append(opening).append(encoded_) += '"';
  }
}

void JobReplyWriter::append(const JobReply& reply, SecretText& out) {
  out.append(R"({"index":)").append(std::to_string(reply.index));
  if (!reply.id.empty()) {
    out.append(R"(,"id":)").append(reply.id);
  }
  out.append(R"(,"status":")").append(reply.status) += '"';
  append_public(R"(,"signature":")", reply.signature, out);
  append_public(R"(,"public_key":")", reply.public_key, out);
  append_secret(R"(,"secret_key":")", reply.secret_key, out);
  append_public(R"(,"ciphertext":")", reply.ciphertext, out);
  append_secret(R"(,"shared_secret":")", reply.shared_secret, out);
  if (reply.message) {
    out.append(R"(,"message":")").append(to_base64(*reply.message)) += '"';
  }
  if (reply.reason.empty()) {
    out.append("}\n");
  } else {
    // An object of its own, less the opening brace, ends this one.
    out.append(",").append(JsonLine().string("reason", reply.reason).line(), 1);
  }
}

}  // namespace latcrypt::formats
