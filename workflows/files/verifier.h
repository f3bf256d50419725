// Verifying a chunk of files with one call to the engine for each algorithm.
#pragma once

#include "workflows/files/hashing.h"
#include "cli/support/signing.h"
#include "workflows/keys/load.h"
#include "cli/support/run.h"
#include "formats/signatures/signature_file.h"

namespace latcrypt::workflows {

// One way in which a signature could be good.
struct Candidate {
  const VerifyingKey* key;
  Mode mode;
};

// The keys that the user trusts, and the mode that they ask for.
class Verifier {
 public:
  Verifier(const Arguments& arguments, Inputs& inputs);

  // These throw an `invalid` Failure about the file `name` rather than return no candidate.
  [[nodiscard]] Candidate match(const formats::SignedBy& signed_by, std::string_view name) const;
  [[nodiscard]] std::vector<Candidate> match(const formats::SignatureFile& file,
                                             std::string_view name) const;

 private:
  std::vector<VerifyingKey> keys_;
  Mode mode_;
};

// Of a message in memory.
bool verify_message(Engine& engine, const Candidate& candidate, ByteView message,
                    ByteView signature);

class FileVerifier {
 public:
  FileVerifier(Run& run, Progress& progress)
      : engine_(run.engine), hasher_(Purpose::verifying, run.threads, progress) {}

  // The item and the signature must stay in place until `verify`. Add an item's candidates in a
  // row.
  void add(Item& item, const Candidate& candidate, ByteView signature);
  // Decides every item added: it passes if any of its candidates does.
  void verify(const Opener& open);

 private:
  struct Claim {
    const PublicKey* key;
    ByteView signature;
    Status status = Status::failed;
  };

  void verify_algorithm(const Algorithm& algorithm);

  Engine& engine_;
  FileHasher hasher_;
  std::vector<HashJob> jobs_;
  std::vector<Claim> claims_;  // one for each job
  formats::Bytes digests_;
  formats::Bytes signatures_;
};

}  // namespace latcrypt::workflows
