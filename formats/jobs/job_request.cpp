#include "formats/jobs/job_request.h"

#include "formats/encoding/json_scanner.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats {
namespace {

using enum JobMember;

constexpr auto member_names = std::to_array<std::string_view>(
    {"op", "algorithm", "key", "secret_key", "public_key", "message", "signature", "context",
     "ciphertext", "digest", "prehash", "fingerprint", "deterministic"});
static_assert(member_names.size() == JobRequest{}.members.size());

template <class... Members>
constexpr unsigned set_of(Members... members) {
  return (0U | ... | (1U << static_cast<unsigned>(members)));
}

struct Shape {
  std::string_view name;
  std::string_view kind;
  unsigned required;
  unsigned optional;
};

constexpr unsigned named_key = set_of(key, fingerprint);
constexpr unsigned variant = set_of(context, prehash);

// In the order of JobOp.
constexpr std::array shapes{
    Shape{"keygen", "", set_of(), set_of()},
    Shape{"sign", "signature", set_of(secret_key, message),
          named_key | variant | set_of(digest, deterministic)},
    Shape{"verify", "signature", set_of(public_key, message, signature),
          named_key | variant | set_of(digest)},
    Shape{"encapsulate", "kem", set_of(public_key), named_key},
    Shape{"decapsulate", "kem", set_of(secret_key, ciphertext), named_key},
    Shape{"encrypt", "encryption", set_of(public_key, message), named_key},
    Shape{"decrypt", "encryption", set_of(secret_key, public_key, ciphertext), named_key},
    Shape{"public_key", "", set_of(key), set_of()},
    Shape{"sign_begin", "signature", set_of(secret_key),
          named_key | variant | set_of(message, deterministic)},
    Shape{"sign_update", "", set_of(message), set_of()},
    Shape{"sign_end", "", set_of(), set_of(message)},
    Shape{"stats", "", set_of(), set_of()},
};

const Shape& shape_of(JobOp operation) { return shapes[static_cast<std::size_t>(operation)]; }

// Returns what is wrong with the member, or nothing. The caller reads on, to find the `id`.
std::string read_member(InPlaceJsonScanner& in, JobRequest& request) {
  const std::string_view name = in.member_name();
  const auto twice = [&] {
    in.skip_value();
    return found_wanted("the member " + quote(name) + " twice", "it once");
  };
  if (name == "id") {
    if (!request.id.empty()) {
      return twice();
    }
    const JsonScanner::Value value = in.skip_value();
    if (!value.is_string_or_integer) {
      return found_wanted("another value in \"id\"", "a string or an integer");
    }
    request.id = value.json;
    return {};
  }
  const auto* known = std::ranges::find(member_names, name);
  if (known == member_names.end()) {
    in.skip_value();
    return found_wanted("the unknown member " + quote_unless_secret(name),
                        "only those of a request");
  }
  std::string_view& slot = request.members[static_cast<std::size_t>(known - member_names.begin())];
  if (slot.data() != nullptr) {
    return twice();
  }
  if (name == name_of(deterministic)) {
    slot = in.skip_value().json;
    return slot == "true" || slot == "false"
               ? ""
               : found_wanted("another value in " + quote(name), "true or false");
  }
  if (!in.at_string()) {
    in.skip_value();
    return found_wanted("another value in " + quote(name), "a string");
  }
  slot = in.string();
  return {};
}

JobOp operation_of(const JobRequest& request) {
  const auto* shape = std::ranges::find(shapes, request[op], &Shape::name);
  if (shape == shapes.end()) {
    throw refusal(
        request.has(op) ? "the op " + quote_unless_secret(request[op]) : "no member \"op\"",
        "keygen, sign, verify, encapsulate, decapsulate, encrypt, decrypt or public_key");
  }
  return static_cast<JobOp>(shape - shapes.begin());
}

}  // namespace

std::string_view name_of(JobOp op) { return shape_of(op).name; }

std::string_view name_of(JobMember member) {
  return member_names[static_cast<std::size_t>(member)];
}

std::string_view kind_for(JobOp op) { return shape_of(op).kind; }

JobMember key_member_of(JobOp op) {
  return (shape_of(op).required & set_of(secret_key)) != 0 ? secret_key : public_key;
}

void read_job_request(std::span<char> line, JobRequest& request) {
  InPlaceJsonScanner in(line);
  if (!in.take('{')) {
    throw refusal("other text", "a JSON object on one line");
  }
  std::string first_fault;
  if (!in.take('}')) {
    do {
      std::string fault = read_member(in, request);
      if (first_fault.empty()) {
        first_fault = std::move(fault);
      }
    } while (in.take(','));
    in.expect('}');
  }
  in.expect_end();
  if (!first_fault.empty()) {
    throw FormatError(first_fault);
  }
  request.op = operation_of(request);
}

void check_job_members(const JobRequest& request) {
  const Shape& shape = shape_of(request.op);
  const bool has_key = request.op < JobOp::sign_update;
  const unsigned allowed =
      set_of(op) | (has_key ? set_of(algorithm) : 0) | shape.required | shape.optional;
  const unsigned digested = request.has(digest) ? set_of(message) | variant : 0;
  const unsigned named = request.has(key) ? set_of(secret_key, public_key) : 0;
  for (std::size_t i = 0; i < member_names.size(); ++i) {
    const auto member = static_cast<JobMember>(i);
    const auto is_in = [&](unsigned set) { return (set & set_of(member)) != 0; };
    if (request.has(member) && !is_in(allowed)) {
      throw FormatError(std::string(shape.name) + " takes no " + quote(name_of(member)));
    }
    if (request.has(member) && is_in(named)) {
      throw refusal("both \"key\" and " + quote(name_of(member)), "one form of key");
    }
    if (request.has(member) && is_in(digested)) {
      throw refusal("both \"digest\" and " + quote(name_of(member)), "one of them");
    }
    if (member == JobMember::fingerprint && request.has(member) && !request.has(key)) {
      throw refusal(R"("fingerprint" without "key")", "both or neither");
    }
    if (!request.has(member) && is_in(shape.required & ~named & ~digested)) {
      throw refusal("no member " + quote(name_of(member)),
                    is_in(set_of(secret_key, public_key)) ? "it or \"key\"" : "one");
    }
  }
}

std::string quote_unless_secret(std::string_view word) {
  constexpr std::size_t longest = 31;  // the shortest key, of 32 bytes, is longer in any spelling
  return word.size() <= longest ? quote(word) : "of " + counted(word.size(), "byte");
}

}  // namespace latcrypt::formats
