// Signing and verifying in a service. All of it throws Failure.
#pragma once

#include <deque>

#include "formats/encoding/json.h"
#include "latcrypt/signatures.h"
#include "workflows/via/service_client.h"

namespace latcrypt::workflows {

// For a signer with a ServiceKey.
class RemoteSigner {
 public:
  // The item fails if the service refuses. Both must last until `finish`.
  struct Answer {
    Verdict* item;
    formats::Bytes* signature;
  };

  RemoteSigner(Runner& runner, const Signer& signer);

  // A message that gets no last piece is dropped.
  void send(Answer answer, ByteView piece, bool first, bool last);
  void finish() { exchange_.finish(); }

  formats::Bytes sign_one(ByteView message);
  void check_signs_manifests();

 private:
  void take(const formats::ReadReply& reply);

  const Algorithm& algorithm_;
  formats::JsonLine key_and_mode_;
  std::deque<Answer> awaited_;  // one for each request, with a signature if that is the last
  Exchange exchange_;
};

// As Engine::verify does, for a table of keys.
void verify_in_service(ServiceClient& service, const VerifyBatch& batch, std::span<Result> results);

}  // namespace latcrypt::workflows
