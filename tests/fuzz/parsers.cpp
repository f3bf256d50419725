#include "tests/fuzz/parsers.h"

#include <stdexcept>

#include "formats/age/reader.h"
#include "formats/age/recipients_file.h"
#include "formats/dump/cut.h"
#include "formats/dump/framing.h"
#include "formats/dump/stores.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/jobs/job_request.h"
#include "formats/keys/key_file.h"
#include "formats/manifest/common.h"
#include "formats/manifest/envelope.h"
#include "formats/manifest/sums.h"
#include "formats/manifest/version1.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/key_check.h"
#include "formats/x509/name.h"
#include "formats/x509/name_constraints.h"
#include "formats/x509/policies.h"
#include "formats/x509/revocation.h"
#include "formats/x509/time.h"
#include "lab/kat/kat.h"
#include "lab/polymul/polymul_line.h"
#include "tests/fuzz/samples.h"
#include "workflows/age/unwrap.h"

namespace latcrypt::fuzz {
namespace {

using namespace formats;
using der::Tag;

void expect(bool holds, const char* property) {
  if (!holds) {
    throw std::logic_error(property);
  }
}

Engine& engine() {
  static Engine shared({Device::cpu, 1});
  return shared;
}

void read_pem(ByteView input) {
  const SecretText text = decode_text(input);
  for (const PemBlock& block : find_pem_blocks(text)) {
    const SecretBytes bytes = block.decode();
    const std::string again = to_pem_vartime("X", bytes);
    expect(equal_vartime(find_pem_blocks(again).at(0).decode_vartime(), bytes), "PEM comes back");
  }
  is_one_pem_block(trim(text));
}

void read_base64(ByteView input) {
  const std::string_view text = text_of(input);
  Bytes fast;
  const auto careful = from_base64(text);
  expect(decode_base64_vartime(text, fast) == careful.has_value(), "the decoders accept alike");
  expect(!careful || (equal_vartime(*careful, fast) && to_base64(fast) == text), "one spelling");
  const auto spaced = [&](CpuTarget target) {
    Bytes out(text.size() + base64_slack);
    const auto size = decode_spaced_base64_vartime(text, out.data(), target);
    return size ? std::optional(copy_of<Bytes>(ByteView(out).first(*size))) : std::nullopt;
  };
  const auto lax = spaced(CpuTarget::portable);
  expect(lax == spaced(best_cpu_target()) && (!careful || lax == fast), "the targets agree");
  if (!from_hex(text) && !lax) {
    throw Error("neither base64 nor hex");
  }
}

void walk_der(ByteView bytes, std::size_t depth) {
  for (der::Reader in(bytes); !in.empty();) {
    const der::Element element = in.any();
    der::Reader alone(element.whole);
    der::Writer out;
    if (element.tag == Tag::oid) {
      out.oid(alone.oid());
    } else if (element.tag == Tag::integer && element.contents.size() <= 9) {
      out.integer(alone.integer());
    } else {
      out.add(element.tag, element.contents);
    }
    expect(equal_vartime(out.take(), element.whole), "an element has one encoding");
    if (element.tag == Tag::utc_time || element.tag == Tag::generalized_time) {
      const x509::Time time = x509::read_time(element);
      expect(x509::parse_time(x509::format_time(time)) == time, "a time comes back");
    } else if (element.tag == Tag::bit_string) {
      accepts([&] { alone.bit_string(); });
    } else if ((static_cast<int>(element.tag) & 0x20) != 0 && depth < limits::nesting) {
      walk_der(element.contents, depth + 1);
    }
  }
}

void read_der(ByteView input) { walk_der(input, 0); }

// An encrypted key is parsed and not opened, which takes as long as its sender likes.
void read_keys(ByteView input) {
  struct Encrypted {};
  accepts([&] { age::read_recipients_file(input); });
  accepts([&] { open_all(input); });
  if (age::read_key_list(input)) {
    return;
  }
  const auto load = [](ByteView file) {
    return read_key(open_container(file), []() -> ByteView { throw Encrypted{}; });
  };
  try {
    const Key key = load(input);
    const SecretText again = write_key(view_of(key), Encoding::der);
    expect(fingerprint(load(bytes_of(again)).public_key) == fingerprint(key.public_key),
           "a key comes back");
  } catch (const Encrypted&) {
    return;
  }
}

void read_signatures(ByteView input) {
  const SignatureFile file = read_signature(input);
  if (file.signed_by) {
    const std::string again = write_signature(*file.signed_by, file.signature, Encoding::json);
    expect(read_signature(bytes_of(again)).signature == file.signature, "a signature comes back");
  }
  for (const char* name : {"ml-dsa-44", "falcon-512", "ntru-mls-401-q18", "glp-256-p23"}) {
    const PublicKey& key = samples::key_for(*find_algorithm(name)).public_key();
    Result result;
    engine().verify(
        key.algorithm(),
        {{.table = {&key, 1}}, Rows::one(bytes_of("never signed")), Rows::one(file.signature)},
        {&result, 1});
    expect(result.status == Status::invalid, "no forgery");
  }
}

void read_x509(ByteView input) {
  const x509::Certificate certificate = x509::read_certificate(input);
  try {
    std::string text;
    x509::comparable_name(certificate.issuer, text);
    text = x509::quote_name(certificate.subject) + certificate.fault;
    const x509::SignatureAlgorithm algorithm = x509::identify_signature(certificate.algorithm);
    text += algorithm.unsupported + x509::signature_defect(algorithm, certificate.signature);
    text += x509::SubjectKey(certificate.key).identifier().name;
    text += x509::summarize_key(certificate.key).algorithm;
    for (der::Reader names(certificate.extensions.alt_names); !names.empty();) {
      text += describe(x509::read_general_name(names));
    }
    expect(!x509::distribution_points(certificate).empty(), "its issuer is a distribution point");
    const x509::PolicyInputs inputs{.require_explicit = true};
    x509::PolicyState policies(inputs);
    policies.pass_issuer(certificate, false);
    text += policies.admits(certificate) ? "" : "no policy";
    if (const auto breach = x509::check_names(certificate, true, certificate.extensions)) {
      text += breach->reason;
    }
    expect(
        is_utf8(text) && std::ranges::all_of(bytes_of(text), [](int byte) { return byte >= ' '; }),
        "messages are printable");
  } catch (const Error&) {
    expect(false, "whatever is read can be used");
  }
}

void read_revocation(ByteView input) {
  if (dump::starts_response(input)) {
    x509::read_ocsp_response(input);
    return;
  }
  const x509::Crl crl = x509::read_crl(input);
  std::size_t count = 0;
  const auto visit = [&](const x509::CrlEntry& entry) {
    count += x509::point_name_of_directory(entry.issuer).empty() ? 0 : 1;
  };
  expect(accepts([&] { x509::each_entry(crl, visit); }) && count == crl.entry_count,
         "whatever is read can be used");
}

// PKCS#7, and every other form of a dump.
void read_dumps(ByteView input) {
  accepts([&] { dump::read_bundle(input); });
  const std::string_view whole = text_of(input);
  const bool has_fields = whole.starts_with('{') || whole.starts_with("n,");
  dump::ReadingAids aids;
  if (has_fields && !dump::is_log_entries(whole)) {
    aids.fields = {"c", "a.c"};
  }
  const auto [layout, start] = dump::detect_layout(whole.substr(0, dump::head_size), aids.fields);
  const dump::Window window = [&](std::uint64_t offset, std::size_t size) {
    return whole.substr(std::min(offset, whole.size()), size);
  };
  dump::Records records;
  for (std::uint64_t begin = start, end = 0; begin < whole.size(); begin = end) {
    end = dump::end_of_piece(layout, window, begin, 300);
    expect(end > begin, "cutting makes progress");
    auto piece = copy_of<std::vector<char>>(bytes_of(window(begin, end - begin)));
    records.add(piece, layout, aids);
  }
  for (std::size_t i = 0; i < records.size(); ++i) {
    accepts([&] { x509::read_certificate(records.der(records[i])); });
  }
}

void read_manifests(ByteView input) {
  std::string_view rest = text_of(input);
  const auto next_line = [&] {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    return line;
  };
  const bool is_manifest = looks_like_manifest(rest);
  std::string records;
  std::string again;
  std::string written;
  while (!is_manifest && !rest.empty()) {
    read_sums_line(next_line(), records);
  }
  for (std::string_view left = records; !left.empty(); written.clear()) {
    append_sums_line(written, take_record(left));
    read_sums_line(written.substr(0, written.size() - 1), again);
  }
  const std::string_view first = next_line();
  if (is_manifest && read_manifest_version(first) == 1) {
    version1::read_header(first);
    for (version1::Line line; !rest.empty();) {
      version1::read_line(next_line(), line);
    }
  } else if (is_manifest) {
    const ManifestHeader header = read_manifest_header(first);
    expect(read_manifest_header(write_manifest_header(header)).comment == header.comment,
           "a header comes back");
    while (!rest.empty()) {
      if (const std::string_view line = next_line(); !read_entry_line(line, header.hash, records)) {
        read_signature_line(line);
      }
    }
    for (std::string_view left = records; !left.empty(); written.clear()) {
      append_entry_line(written, take_record(left));
      read_entry_line(trim(written), header.hash, again);
    }
  }
  expect(again == records, "the entries come back");
}

// And the lines of polymul, whose parser is of the same kind.
void read_jobs(ByteView input) {
  polymul::PolymulLine product;
  if (accepts([&] { product.parse(text_of(input), 3, 97); })) {
    expect(std::ranges::all_of(product.b, [](int x) { return x >= 0 && x < 97; }), "residues");
    return;
  }
  auto line = copy_of<std::vector<char>>(input);
  JobRequest request;
  read_job_request(line, request);
  check_job_members(request);
  expect(is_utf8(request.id) && request.id.find('\n') == std::string_view::npos,
         "an id can be echoed");
}

void read_age(ByteView input) {
  static const std::vector<age::IdentityKey> identities{
      age::X25519Identity(Bytes(32, 7)), samples::key_for(*find_algorithm("mlkem768x25519")),
      samples::key_for(*find_algorithm("ml-kem-512")),
      samples::key_for(*find_algorithm("ees401ep2"))};
  age::Reader reader(age::source_of(input), input.size());
  age::describe_stanzas(reader.header());
  if (age::needs_passphrase(reader.header())) {
    return;
  }
  workflows::Unwrapping search(reader.header());
  workflows::Unwrapping::run(engine(), identities, std::array{&search});
  const auto file_key = search.file_key();
  if (!file_key) {
    throw FormatError("the file is for other keys");
  }
  Bytes sealed(age::sealed_chunk_size);
  Bytes plain(age::sealed_chunk_size);
  sealed.resize(reader.read(sealed));
  const auto opened =
      age::PayloadKey(*file_key, reader.nonce()).open({sealed, 0, true}, plain.data());
  expect(opened.size == 0 || text_of(plain).substr(0, opened.size) == "hello", "no forgery");
}

void read_known_answers(ByteView input) {
  const std::string_view text = text_of(input);
  const std::vector<lab::KatCase> entries = lab::read_known_answers(text, std::nullopt, {});
  // A record of NIST's generator makes a key before it looks at what was read, and large data may
  // take as long as its sender likes.
  if (!entries.empty() && entries[0].check && text.size() < 1000 && text.find("LDT") == text.npos) {
    checks::run_together(engine(), {&entries[0].check, 1});
  }
}

constexpr Parser table[] = {
    {"pem", read_pem, samples::pem},
    {"base64", read_base64, samples::base64},
    {"der", read_der, samples::certificates},
    {"keys", read_keys, samples::keys},
    {"signatures", read_signatures, samples::signatures},
    {"x509", read_x509, samples::certificates},
    {"revocation", read_revocation, samples::revocation_data},
    {"dumps", read_dumps, samples::dumps},
    {"manifests", read_manifests, samples::manifests},
    {"jobs", read_jobs, samples::jobs},
    {"age", read_age, samples::age_files},
    {"kat", read_known_answers, samples::known_answers},
};

}  // namespace

std::span<const Parser> parsers() { return table; }

}  // namespace latcrypt::fuzz
