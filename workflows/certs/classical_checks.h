// Signatures that are not of a lattice. Those of the busy RSA and ECDSA keys go to the engine, and
// libcrypto decides all that the engine does not find good.
#pragma once

#include <vector>

#include "formats/x509/classical_numbers.h"

namespace latcrypt::workflows::certs {

class ClassicalChecks {
 public:
  // The key could have made the signature. All of it must last until run, which sets the answer.
  struct Check {
    const formats::x509::SubjectKey* key;
    const formats::x509::SignatureAlgorithm* algorithm;
    ByteView message;
    ByteView signature;
    formats::x509::Verification* answer;
  };

  using Decide = void (*)(const Check& check);

  // It keeps to libcrypto on a processor whose lanes are no faster.
  explicit ClassicalChecks(Engine& engine);
  // For tests, with another in libcrypto's place.
  ClassicalChecks(Engine& engine, Decide otherwise) : engine_(engine), otherwise_(otherwise) {}

  void add(const Check& check);
  void run();

 private:
  // One call of the engine. Its buffers serve again.
  struct Call {
    std::vector<const ClassicalKey*> keys;
    std::vector<std::uint32_t> key_index;
    formats::Bytes signatures;
    formats::Bytes hashes;
    std::vector<Check> checks;
  };

  void run(Call& call);

  Engine& engine_;
  Decide otherwise_;
  bool engine_is_faster_ = true;
  formats::x509::MessageEncoder encoder_;
  std::map<ClassicalSet, Call> calls_;
  formats::Bytes blocks_;  // of RSA
  std::vector<Result> results_;
};

}  // namespace latcrypt::workflows::certs
