#include "workflows/via/remote.h"

#include "formats/algorithm_table.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/manifest/common.h"
#include "workflows/io/failure.h"
#include "workflows/keys/kind.h"

namespace latcrypt::workflows {
namespace {

ServiceClient& service_of(Runner& runner) {
  if (runner.service() == nullptr) {
    throw Error("a key of a service needs RunnerOptions::via");
  }
  return *runner.service();
}

void add_mode(formats::JsonLine& request, const Mode& mode) {
  if (!mode.context.empty()) {
    request.base64("context", mode.context);
  }
  if (mode.prehash != Prehash::none) {
    request.string("prehash", formats::prehash_name(mode.prehash));
  }
}

VerifyingKey key_in(const formats::Json& reply) {
  const Algorithm* algorithm = find_algorithm(reply.at("algorithm").string());
  if (algorithm == nullptr) {
    throw formats::foreign("a key of " + formats::quote(reply.at("algorithm").string()),
                           "an algorithm of this version");
  }
  const formats::Json* prehash = reply.find("prehash");
  return VerifyingKey(
      {*algorithm, reply.at("public_key").base64()},
      prehash != nullptr ? formats::prehash_from_name(prehash->string()) : Prehash::none);
}

}  // namespace

RemoteSigner::RemoteSigner(Runner& runner, const Signer& signer)
    : algorithm_(signer.algorithm()),
      exchange_(service_of(runner), [this](std::string_view /*line*/,
                                           const formats::ReadReply& reply) { take(reply); }) {
  // The files name this key, so no other that takes its name meanwhile may sign them.
  const VerifyingKey key = signer.public_half();
  key_and_mode_.string("key", key.name).string("fingerprint", formats::to_hex(key.fingerprint));
  add_mode(key_and_mode_.boolean("deterministic", signer.deterministic), signer.mode);
}

void RemoteSigner::send(Answer answer, ByteView piece, bool first, bool last) {
  awaited_.push_back({answer.item, last ? answer.signature : nullptr});
  formats::JsonLine request = first ? key_and_mode_ : formats::JsonLine();
  request.string("op",
                 first ? (last ? "sign" : "sign_begin") : (last ? "sign_end" : "sign_update"));
  exchange_.ask(request.base64("message", piece).text());
}

void RemoteSigner::take(const formats::ReadReply& reply) {
  const Answer answer = awaited_.front();
  awaited_.pop_front();
  attempt(*answer.item, [&] {
    if (outcome_of(reply) != Outcome::ok) {
      throw refusal_in(reply);
    }
    if (answer.signature != nullptr) {
      answer.signature->clear();
      if (!formats::decode_base64_vartime(reply.signature, *answer.signature) ||
          !formats::signature_size_fits(algorithm_, answer.signature->size())) {
        throw Failure({cause::not_signed});
      }
    }
  });
}

formats::Bytes RemoteSigner::sign_one(ByteView message) {
  Verdict verdict;
  formats::Bytes signature;
  send({&verdict, &signature}, message, true, true);
  finish();
  return verdict.reason ? throw Failure(*verdict.reason) : signature;
}

void RemoteSigner::check_signs_manifests() {
  std::array<Verdict, 2> trials;
  send({trials.data(), nullptr}, {}, true, false);
  send({&trials[1], nullptr}, formats::bytes_of(formats::manifest_prefix), false, false);
  finish();
  if (trials[1].reason) {
    throw Failure(trials[0].reason.value_or(Reason{cause::service_signs_no_manifest}));
  }
}

void verify_in_service(ServiceClient& service, const VerifyBatch& batch,
                       std::span<Result> results) {
  auto result = results.begin();
  Exchange exchange(service, [&](std::string_view /*line*/, const formats::ReadReply& reply) {
    if (outcome_of(reply) == Outcome::error) {
      throw refusal_in(reply, service.path());
    }
    result++->status = outcome_of(reply) == Outcome::ok ? Status::ok : Status::invalid;
  });
  for (std::size_t i = 0; i < results.size(); ++i) {
    const PublicKey& key = batch.keys.table[batch.keys.index.empty() ? 0 : batch.keys.index[i]];
    formats::JsonLine request;
    request.string("op", "verify")
        .string("algorithm", key.algorithm().name)
        .base64("public_key", key.bytes());
    add_mode(request.base64(batch.digests ? "digest" : "message", batch.messages[i]), batch.mode);
    exchange.ask(request.base64("signature", batch.signatures[i]).text());
  }
  exchange.finish();
}

}  // namespace latcrypt::workflows

latcrypt::ServiceKey latcrypt::find_service_key(Runner& runner, const std::string& name) {
  using namespace workflows;
  ServiceClient& service = service_of(runner);
  std::optional<VerifyingKey> key;
  Exchange exchange(service, [&](std::string_view line, const formats::ReadReply& reply) {
    if (outcome_of(reply) != Outcome::ok) {
      throw refusal_in(reply, service.path());
    }
    key = parsing(service.path(), [&] { return key_in(formats::Json::parse(line)); });
  });
  exchange.ask(formats::JsonLine().string("op", "public_key").string("key", name).text());
  exchange.finish();
  key.value().name = name;
  require_signing_key(name, key.value().key.algorithm());
  return {key.value()};
}
