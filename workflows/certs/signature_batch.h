// Signatures of any algorithm, checked together where the engine can do that.
#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "formats/x509/certificate.h"
#include "workflows/certs/classical_checks.h"

namespace latcrypt::workflows::certs {

class SignatureBatch {
 public:
  explicit SignatureBatch(Engine& engine) : engine_(engine), classical_(engine) {}

  // `key` could have made the signature. All four must last until run, which sets `answer`.
  void add(const formats::x509::Signed& item, const formats::x509::SignatureAlgorithm& algorithm,
           const formats::x509::SubjectKey& key, formats::x509::Verification& answer);
  void run();

 private:
  // One call of the engine. Its buffers serve again.
  struct Call {
    formats::KeyAlgorithm algorithm;
    const formats::x509::Composite* composite;
    std::vector<PublicKey> keys{};
    std::unordered_map<const PublicKey*, std::uint32_t> rows{};
    std::vector<std::uint32_t> key_index{};
    std::vector<ByteView> messages{};
    std::vector<ByteView> signatures{};
    std::vector<formats::x509::Verification*> answers{};
  };
  // A composite is good if both are. Its own answer is that of the classical half until then.
  struct Halves {
    formats::Bytes message;
    formats::x509::SignatureAlgorithm classical;
    formats::x509::Verification* answer;
    formats::x509::Verification lattice{};
  };

  Engine& engine_;
  ClassicalChecks classical_;
  std::deque<Halves> composites_;
  std::vector<Call> calls_;
  std::vector<Result> results_;
};

}  // namespace latcrypt::workflows::certs
