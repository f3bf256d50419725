// The records of NIST's PQCgenKAT, read and written.
#include "lab/kat/rsp.h"

#include <array>
#include <numeric>

#include "core/batch/registry.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/sha256.h"
#include "formats/error.h"
#include "lab/kat/record_layouts.h"
#include "lab/kat/rsp_layout.h"
#include "lab/kat/signed_message.h"

namespace latcrypt::lab {
namespace {

using checks::DrbgPattern;
using formats::Bytes;

struct GeneratedRecord {
  const Algorithm* set;
  Bytes seed;
  Bytes public_key;
  Bytes secret_key;
  checks::Message message{};
  HexField answer{};  // the signed message or the ciphertext
  Bytes shared_secret{};
  SignedMessage lengths{};

  void operator()(checks::Replay& replay) const {
    checks::NistRecord made =
        checks::make_record(replay, *set, seed, message, DrbgPattern::per_word);
    if (made.keys.public_key != public_key && scheme_of(*set).draws.of_words != 0) {
      made = checks::make_record(replay, *set, seed, message, DrbgPattern::one_shot);
    }
    expect_field("pk", made.keys.public_key, public_key);
    expect_field("sk", made.keys.expanded_key, secret_key);
    if (set->kind == "signature") {
      check_signature(replay, made.signature);
      return;
    }
    expect_field(answer.name, made.encapsulation.ciphertext, answer.bytes);
    if (set->kind == "kem") {
      expect_field("ss", made.encapsulation.shared_secret, shared_secret);
      expect_field("ss", replay.decapsulate(*set, secret_key, answer.bytes), shared_secret);
    } else if (lengths.message_size != message.bytes.size() ||
               lengths.size != answer.bytes.size()) {
      fail_field(lengths.size != answer.bytes.size() ? "clen" : "mlen");
    } else if (replay.decrypt(*set, secret_key, answer.bytes) != message.bytes) {
      fail_field("msg");
    }
  }

  void check_signature(checks::Replay& replay, Bytes made) const {
    const Bytes known = lengths.signature(*set, answer.bytes, message.bytes);
    // A signer that pads starts again if its signature is too long, which ours need not.
    const bool padded = known.size() == layout_of(*set).padded_size && answer.bytes[0] == known[0];
    if (!padded || made.size() <= known.size()) {
      made.resize(padded ? known.size() : made.size());
      expect_field("sm", made, known);
    }
    checks::require(replay.verify(*set, public_key, message, known),
                    "a good signature was refused");
  }
};

std::string hex_field(std::string_view name, ByteView bytes) {
  return std::string(name) + " = " + upper_hex(bytes) + "\n";
}

std::string number_field(std::string_view name, std::size_t value) {
  return std::string(name) + " = " + std::to_string(value) + "\n";
}

std::string text_of_record(const Algorithm& algorithm, const RspRequest& request,
                           const checks::NistRecord& record) {
  const std::string keys =
      hex_field("pk", record.keys.public_key) + hex_field("sk", record.keys.expanded_key);
  const Bytes& ciphertext = record.encapsulation.ciphertext;
  if (algorithm.kind == "kem") {
    return keys + hex_field("ct", ciphertext) + hex_field("ss", record.encapsulation.shared_secret);
  }
  const std::string inputs =
      number_field("mlen", request.message.size()) + hex_field("msg", request.message) + keys;
  if (algorithm.kind == "encryption") {
    return inputs + number_field("clen", ciphertext.size()) + hex_field("c", ciphertext);
  }
  const Bytes sm = layout_of(algorithm).join(record.signature, request.message);
  return inputs + number_field("smlen", sm.size()) + hex_field("sm", sm);
}

}  // namespace

bool is_generated(const Record& record) {
  return record.peek({"seed"}).value_or("").size() == 2 * checks::Drbg::seed_size &&
         !record.has({"xi", "d"});
}

checks::Check read_generated(Record& record, const Algorithm& algorithm, const Given& given) {
  static_cast<void>(layout_of(algorithm));
  record.number({"count"});  // the generator always writes one
  GeneratedRecord read{&algorithm, record.hex({"seed"}).bytes, record.hex({"pk"}).bytes,
                       record.hex({"sk"}).bytes};
  if (algorithm.kind == "kem") {
    read.answer = record.hex({"ct"});
    read.shared_secret = record.hex({"ss"}).bytes;
    return read;
  }
  const bool signs = algorithm.kind == "signature";
  read.message.bytes = record.hex({"msg"}).bytes;
  read.answer = record.hex({signs ? "sm" : "c"});
  read.lengths = {record.number({"mlen"}), record.number({signs ? "smlen" : "clen"})};
  if (algorithm.has_signing_modes && given.interface == Interface::internal) {
    read.message.form = checks::Message::Form::internal;
  } else if (algorithm.has_signing_modes && given.interface == Interface::prehash) {
    read.message.prehash = given.prehash != Prehash::none
                               ? given.prehash
                               : throw formats::refusal("a record that names no hash", "--prehash");
  }
  return read;
}

std::string rsp_heading(const Algorithm& algorithm) {
  return std::string("# ").append(layout_of(algorithm).heading).append("\n\n");
}

std::vector<RspRequest> rsp_requests(const Algorithm& algorithm, std::size_t count) {
  std::array<std::uint8_t, checks::Drbg::seed_size> seed{};
  std::iota(seed.begin(), seed.end(), 0);
  checks::Drbg drbg(seed);
  std::vector<RspRequest> requests;
  for (std::size_t i = 0; i < count; ++i) {
    requests.push_back({drbg.draw(seed.size())});
    if (algorithm.kind == "signature") {
      requests.back().message = drbg.draw(33 * (i + 1));
    } else if (algorithm.kind == "encryption") {
      requests.back().message = drbg.draw(16 + 8 * (i / 25 % 3));
    }
  }
  return requests;
}

std::string rsp_records(Engine& engine, const Algorithm& algorithm,
                        std::span<const RspRequest> requests, std::size_t first,
                        DrbgPattern pattern) {
  std::vector<std::string> texts(requests.size());
  std::vector<checks::Check> makers;
  makers.reserve(requests.size());
  for (std::size_t i = 0; i < requests.size(); ++i) {
    makers.emplace_back([&, i](checks::Replay& replay) {
      const RspRequest& request = requests[i];
      const auto made =
          checks::make_record(replay, algorithm, request.seed, {.bytes = request.message}, pattern);
      texts[i] = number_field("count", first + i) + hex_field("seed", request.seed) +
                 text_of_record(algorithm, request, made) + "\n";
    });
  }
  for (const std::string& fault : checks::run_together(engine, makers)) {
    checks::require(fault.empty(), fault.c_str());
  }
  return std::accumulate(texts.begin(), texts.end(), std::string());
}

bool reproduces_published_digest(Engine& engine, const Algorithm& algorithm) {
  std::string record =
      rsp_records(engine, algorithm, rsp_requests(algorithm, 1), 0, DrbgPattern::per_word);
  record.pop_back();  // the blank line
  return formats::to_hex(formats::sha256(formats::bytes_of(record))) ==
         layout_of(algorithm).first_record_sha256;
}

}  // namespace latcrypt::lab
