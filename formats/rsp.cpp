// The .rsp files of NIST's PQCgenKAT: a heading, then records of "field = value" lines.
#include <sodium.h>

#include <array>
#include <cctype>
#include <map>
#include <numeric>

#include "formats/base64.h"
#include "formats/error.h"
#include "formats/kat.h"
#include "formats/text.h"

namespace latcrypt::formats {
namespace {

// `sm`, the signed message, of most schemes.
Bytes signature_then_message(ByteView signature, ByteView message) {
  auto sm = copy_of<Bytes>(signature);
  append(sm, message);
  return sm;
}

Bytes signature_before(ByteView sm, std::size_t message_size) {
  return copy_of<Bytes>(sm.first(sm.size() - message_size));
}

// Falcon's is a length of two bytes, the nonce, the message, and then what the length counts: a
// header that is 0x10 less than the signature's, and s2.
constexpr std::size_t falcon_nonce_size = 40;

Bytes join_falcon(ByteView signature, ByteView message) {
  const std::size_t length = signature.size() - falcon_nonce_size;
  Bytes sm;
  sm.reserve(signature.size() + message.size() + 2);
  sm.push_back(static_cast<std::uint8_t>(length >> 8));
  sm.push_back(static_cast<std::uint8_t>(length));
  append(sm, signature.subspan(1, falcon_nonce_size));
  append(sm, message);
  sm.push_back(signature[0] ^ 0x10);
  append(sm, signature.subspan(1 + falcon_nonce_size));
  return sm;
}

Bytes split_falcon(ByteView sm, std::size_t message_size) {
  const std::size_t header = 2 + falcon_nonce_size + message_size;
  if (sm.size() <= header) {
    return {};
  }
  Bytes signature{static_cast<std::uint8_t>(sm[header] ^ 0x10)};
  append(signature, sm.subspan(2, falcon_nonce_size));
  append(signature, sm.subspan(header + 1));
  return signature;
}

struct RspLayout {
  std::string_view heading;
  Bytes (*join)(ByteView signature, ByteView message);
  // Undoes `join`, if `sm` came from it. `sm` is at least as long as the message.
  Bytes (*split)(ByteView sm, std::size_t message_size);
  std::string_view first_record_sha256;  // as liboqs and PQClean publish it
  // The padded variant, whose `sm` is the signature and then the message.
  std::string_view padded_heading{};
  std::size_t padded_size = 0;
};

constexpr std::array<RspLayout, 5> layouts{{
    {"ML-DSA-44", signature_then_message, signature_before,
     "9a196e7fb32fbc93757dc2d8dc1924460eab66303c0c08aeb8b798fb8d8f8cf3"},
    {"ML-DSA-65", signature_then_message, signature_before,
     "7cb96242eac9907a55b5c84c202f0ebd552419c50b2e986dc2e28f07ecebf072"},
    {"ML-DSA-87", signature_then_message, signature_before,
     "4537905d2aabcf302fab2f242baed293459ecda7c230e6a67063b02c7e2840ed"},
    {"Falcon-512", join_falcon, split_falcon,
     "da27fe8a462de7307ddf1f9b00072a457d9c5b14e838c148fbe2662094b9a2ca", "falcon-padded-512", 666},
    {"Falcon-1024", join_falcon, split_falcon,
     "e699d88eb214fef30597385f40814baeb84ac505d5f05f5c257b0726fc4530b8", "falcon-padded-1024",
     1280},
}};

const RspLayout& layout_of(const Algorithm& algorithm) {
  for (const RspLayout& layout : layouts) {
    if (find_algorithm(layout.heading) == &algorithm) {
      return layout;
    }
  }
  throw FormatError(std::string(algorithm.name) + " has no .rsp files");
}

const Algorithm* algorithm_of_heading(std::string_view heading) {
  const auto same_letter = [](unsigned char a, char b) { return std::tolower(a) == b; };
  for (const RspLayout& layout : layouts) {
    if (!heading.empty() && std::ranges::equal(heading, layout.padded_heading, same_letter)) {
      return find_algorithm(layout.heading);
    }
  }
  return find_algorithm(heading);
}

class Record {
 public:
  void add(std::string_view field, std::string_view value) {
    if (!fields_.emplace(field, value).second) {
      throw refusal("the field " + quote(field) + " twice", "it once in a record");
    }
  }

  [[nodiscard]] std::string name() const { return "count " + printable(at("count")); }

  [[nodiscard]] checks::RecordCase known_answer(const Algorithm& algorithm) const {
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
    return {&algorithm, hex("seed"), message, hex("pk"), hex("sk"), signature, !padded};
  }

 private:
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

std::vector<KatEntry> read_rsp(std::string_view text, const Algorithm* algorithm) {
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
  std::vector<KatEntry> entries;
  for (const Record& record : records) {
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
    requests.push_back({&algorithm, drbg.draw(seed.size()), drbg.draw(33 * (i + 1))});
  }
  return requests;
}

std::string rsp_record(Engine& engine, checks::RecordCase record, std::size_t number) {
  checks::complete(engine, record);
  const Bytes sm = layout_of(*record.algorithm).join(record.signature, record.message);
  return number_field("count", number) + hex_field("seed", record.seed) +
         number_field("mlen", record.message.size()) + hex_field("msg", record.message) +
         hex_field("pk", record.public_key) + hex_field("sk", record.expanded_key) +
         number_field("smlen", sm.size()) + hex_field("sm", sm) + "\n";
}

bool reproduces_published_digest(Engine& engine, const Algorithm& algorithm) {
  const std::string record = rsp_record(engine, rsp_requests(algorithm, 1)[0], 0);
  std::array<std::uint8_t, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), bytes_of(record).data(), record.size() - 1);  // no blank line
  return to_hex(digest) == layout_of(algorithm).first_record_sha256;
}

}  // namespace latcrypt::formats
