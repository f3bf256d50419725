#include "formats/jobs/job_reply.h"

#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/json_scanner.h"
#include "formats/error.h"

namespace latcrypt::formats {
namespace {

void append_secret(std::string_view opening, ByteView bytes, SecretText& out) {
  if (!bytes.empty()) {
    out.append(opening).append(to_base64(bytes)) += '"';
  }
}

void append_public(std::string_view opening, ByteView bytes, SecretText& out) {
  if (!bytes.empty()) {
    append_base64_vartime(out.append(opening), bytes);
    out += '"';
  }
}

}  // namespace

std::size_t JobReply::longest() const {
  constexpr std::size_t framing = 160;       // names, punctuation, padding and a 20-digit index
  constexpr std::size_t longest_escape = 6;  // backslash, 'u' and four digits
  return framing + id.size() + facts.size() + longest_escape * reason.size() +
         (public_key.size() + secret_key.size() + signature.size() + ciphertext.size() +
          shared_secret.size() + message.value_or(ByteView()).size()) *
             4 / 3;
}

ReadReply::ReadReply(std::string_view line) {
  JsonScanner in(line);
  in.expect('{');
  do {
    const std::string_view name = in.take_quoted().value_or("");
    in.expect(':');
    const std::string_view value = in.skip_value().json;
    const std::string_view inside = value.substr(1, value.size() - 2);
    if (name == "index") {
      index = value;
    } else if (name == "status") {
      status = inside;
    } else if (name == "reason") {
      reason = Json::parse(value).string();
    } else if (name == "signature") {
      signature = inside;
    }
    has_secret = has_secret || name == "secret_key" || name == "shared_secret" || name == "message";
  } while (in.take(','));
  in.expect('}');
  in.expect_end();
  if (status != "ok" && status != "invalid" && status != "error") {
    throw refusal("no status", "a reply");
  }
}

void append_reply(const JobReply& reply, SecretText& out) {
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
  if (!reply.facts.empty()) {
    out.append(",").append(reply.facts.substr(1, reply.facts.size() - 2));
  }
  if (reply.reason.empty()) {
    out.append("}\n");
  } else {
    // An object of its own, less the opening brace, ends this one.
    out.append(",").append(JsonLine().string("reason", reply.reason).line(), 1);
  }
}

}  // namespace latcrypt::formats
