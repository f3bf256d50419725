// Verifying a chunk of files with one call to the engine for each algorithm.
#pragma once

#include "formats/signatures/signature_file.h"
#include "latcrypt/signatures.h"
#include "workflows/files/hashing.h"

namespace latcrypt::workflows {

// One way in which a signature could be good.
struct Candidate {
  const VerifyingKey* key;
  Mode mode;
  const formats::cms::SignerInfo* cms = nullptr;  // which has the signature, if it is set
};

// Throws unless it has a key, and all are for signatures.
void check_verifier(const Verifier& verifier);

// These throw an `invalid` Failure about the file `name` rather than return no candidate.
Candidate match(const Verifier& verifier, const formats::SignedBy& signed_by,
                const std::string& name);
std::vector<Candidate> match(const Verifier& verifier, const formats::SignatureFile& file,
                             const std::string& name);

// Of a message in memory.
bool verify_message(Runner& runner, const Candidate& candidate, ByteView message,
                    ByteView signature);

class FileVerifier {
 public:
  FileVerifier(Runner& runner, Progress& progress)
      : runner_(runner), hasher_(Purpose::verifying, runner.threads(), progress) {}

  // The item and the signature must stay in place until `verify`. Add an item's candidates in a
  // row.
  void add(Item& item, const Candidate& candidate, ByteView signature);
  // Decides every item added: it passes if any of its candidates does.
  void verify(const Opener& open);

 private:
  struct Claim {
    Candidate candidate;
    ByteView signature;
    bool other_content = false;  // than CMS has the digest of
    Status status = Status::failed;
  };

  void verify_algorithm(const Algorithm& algorithm);

  Runner& runner_;
  FileHasher hasher_;
  std::vector<HashJob> jobs_;
  std::vector<Claim> claims_;  // one for each job
  formats::Bytes digests_;
  formats::Bytes signatures_;
};

}  // namespace latcrypt::workflows
