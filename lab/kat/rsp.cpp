// The .rsp files of NIST's PQCgenKAT: a heading, then records of "field = value" lines.
#include <sodium.h>

#include <array>
#include <map>
#include <numeric>
#include <set>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "lab/kat/kat.h"
#include "lab/kat/rsp_layout.h"

namespace latcrypt::lab {
namespace {

using formats::Bytes;
using formats::bytes_of;
using formats::copy_of;
using formats::FormatError;
using formats::from_hex;
using formats::printable;
using formats::quote;
using formats::refusal;
using formats::to_hex;
using formats::trim;

class Record {
 public:
  void add(std::string_view field, std::string_view value) {
    if (!fields_.emplace(field, value).second) {
      throw refusal("the field " + quote(field) + " twice", "it once in a record");
    }
  }

  [[nodiscard]] std::string name() const { return "count " + printable(at("count")); }

  [[nodiscard]] checks::RecordCase known_answer(const Algorithm& algorithm) const {
    if (algorithm.kind == "kem") {
      allow_only({"count", "seed", "pk", "sk", "ct", "ss"});
      return {.algorithm = &algorithm,
              .seed = hex("seed"),
              .public_key = hex("pk"),
              .expanded_key = hex("sk"),
              .encapsulation = {hex("ct"), hex("ss")}};
    }
    if (algorithm.kind == "encryption") {
      allow_only({"count", "seed", "mlen", "msg", "pk", "sk", "clen", "c"});
      const Bytes c = hex("c");
      const bool whole =
          at("mlen") == std::to_string(hex("msg").size()) && at("clen") == std::to_string(c.size());
      return {.algorithm = &algorithm,
              .seed = hex("seed"),
              .message = hex("msg"),
              .public_key = hex("pk"),
              .expanded_key = hex("sk"),
              .encapsulation = {whole ? c : Bytes(), {}}};
    }
    allow_only({"count", "seed", "mlen", "msg", "pk", "sk", "smlen", "sm"});
    const RspLayout& layout = layout_of(algorithm);
    const Bytes message = hex("msg");
    const Bytes sm = hex("sm");
    // A padded signature starts with its header, which is too large for the high byte of a length.
    const bool padded = layout.padded_size != 0 &&
                        sm.size() == layout.padded_size + message.size() && sm[0] >= 0x30;
    Bytes signature;
    // A record whose parts disagree gets no signature, and so fails.
    if (at("mlen") == std::to_string(message.size()) && at("smlen") == std::to_string(sm.size()) &&
        sm.size() >= message.size()) {
      signature = (padded ? signature_before : layout.split)(sm, message.size());
    }
    if (!signature.empty() &&
        (padded ? signature_then_message : layout.join)(signature, message) != sm) {
      signature.clear();
    }
    return {&algorithm,
            hex("seed"),
            message,
            hex("pk"),
            hex("sk"),
            signature,
            padded && !signature.empty()};
  }

 private:
  void allow_only(std::initializer_list<std::string_view> known) const {
    for (const auto& [field, value] : fields_) {
      if (std::ranges::find(known, field) == known.end()) {
        throw refusal("the unknown field " + quote(field), "only those of NIST's generator");
      }
    }
  }

  [[nodiscard]] std::string_view at(std::string_view field) const {
    const auto found = fields_.find(field);
    if (found == fields_.end()) {
      throw refusal("no field " + quote(field), "a whole record");
    }
    return found->second;
  }

  [[nodiscard]] Bytes hex(std::string_view field) const {
    const auto bytes = from_hex(at(field));
    if (!bytes) {
      throw refusal("other text in " + quote(field), "pairs of hex digits");
    }
    return copy_of<Bytes>(*bytes);
  }

  std::map<std::string_view, std::string_view> fields_;
};

std::string hex_field(std::string_view name, ByteView bytes) {
  std::string hex = to_hex(bytes);
  for (char& digit : hex) {
    digit = digit >= 'a' ? static_cast<char>(digit - 'a' + 'A') : digit;
  }
  return std::string(name) + " = " + hex + "\n";
}

std::string number_field(std::string_view name, std::size_t value) {
  return std::string(name) + " = " + std::to_string(value) + "\n";
}

}  // namespace

std::vector<KatCase> read_rsp(std::string_view text, const Algorithm* algorithm) {
  std::vector<Record> records;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trim(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    if (const Algorithm* named =
            line.starts_with('#') ? algorithm_of_heading(trim(line.substr(1))) : nullptr) {
      if (algorithm != nullptr && algorithm != named) {
        throw refusal("a heading for " + std::string(named->name), algorithm->name);
      }
      algorithm = named;
    }
    if (line.empty() || line.starts_with('#')) {
      continue;
    }
    const std::size_t equals = line.find('=');
    const std::string_view field = trim(line.substr(0, equals));
    if (equals == std::string_view::npos || (records.empty() && field != "count")) {
      throw refusal("other text on line " + std::to_string(number),
                    "ACVP JSON, or the \"field = value\" lines of an .rsp file");
    }
    (field == "count" ? records.emplace_back() : records.back())
        .add(field, trim(line.substr(equals + 1)));
  }
  if (records.empty()) {
    return {};
  }
  if (algorithm == nullptr) {
    throw refusal("no heading that names a supported algorithm", "one such as \"# ML-DSA-65\"",
                  "-a ALG names the algorithm");
  }
  std::vector<KatCase> entries;
  std::set<std::string> names;
  for (const Record& record : records) {
    if (!names.insert(record.name()).second) {
      throw refusal("two records with " + record.name(), "one");
    }
    try {
      entries.push_back({record.name(), record.known_answer(*algorithm), {}});
    } catch (const FormatError& error) {
      throw FormatError(record.name() + ": " + error.what());
    }
  }
  return entries;
}

std::string rsp_heading(const Algorithm& algorithm) {
  return std::string("# ").append(layout_of(algorithm).heading).append("\n\n");
}

std::vector<checks::RecordCase> rsp_requests(const Algorithm& algorithm, std::size_t count) {
  std::array<std::uint8_t, checks::Drbg::seed_size> seed{};
  std::iota(seed.begin(), seed.end(), 0);
  checks::Drbg drbg(seed);
  std::vector<checks::RecordCase> requests;
  for (std::size_t i = 0; i < count; ++i) {
    requests.push_back({&algorithm, drbg.draw(seed.size())});
    if (algorithm.kind == "signature") {
      requests.back().message = drbg.draw(33 * (i + 1));
    } else if (algorithm.kind == "encryption") {
      requests.back().message = drbg.draw(16 + 8 * (i / 25 % 3));
    }
  }
  return requests;
}

std::string rsp_record(Engine& engine, checks::RecordCase record, std::size_t number,
                       checks::DrbgPattern pattern) {
  checks::complete(engine, record, pattern);
  const std::string start = number_field("count", number) + hex_field("seed", record.seed);
  const std::string keys =
      hex_field("pk", record.public_key) + hex_field("sk", record.expanded_key);
  if (record.algorithm->kind == "kem") {
    return start + keys + hex_field("ct", record.encapsulation.ciphertext) +
           hex_field("ss", record.encapsulation.shared_secret) + "\n";
  }
  const std::string inputs =
      start + number_field("mlen", record.message.size()) + hex_field("msg", record.message) + keys;
  if (record.algorithm->kind == "encryption") {
    const Bytes& c = record.encapsulation.ciphertext;
    return inputs + number_field("clen", c.size()) + hex_field("c", c) + "\n";
  }
  const Bytes sm = layout_of(*record.algorithm).join(record.signature, record.message);
  return inputs + number_field("smlen", sm.size()) + hex_field("sm", sm) + "\n";
}

bool reproduces_published_digest(Engine& engine, const Algorithm& algorithm) {
  const std::string record =
      rsp_record(engine, rsp_requests(algorithm, 1)[0], 0, checks::DrbgPattern::per_word);
  std::array<std::uint8_t, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), bytes_of(record).data(), record.size() - 1);  // no blank line
  return to_hex(digest) == layout_of(algorithm).first_record_sha256;
}

}  // namespace latcrypt::lab
