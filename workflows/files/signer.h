// Signing a chunk of files with one call to the engine.
#pragma once

#include "workflows/files/hashing.h"
#include "cli/support/signing.h"
#include "workflows/keys/load.h"
#include "cli/support/run.h"
#include "formats/signatures/signature_file.h"

namespace latcrypt::workflows {

namespace option {
inline constexpr Option deterministic{"", "--deterministic", "", "sign without fresh randomness"};
}  // namespace option

// The key, and how the user wants it used.
struct Signer {
  Signer(const Arguments& arguments, Inputs& inputs);

  // Of a message in memory.
  formats::Bytes sign(Engine& engine, ByteView message) const;

  SigningKey key;
  Mode mode;
  bool deterministic;
  formats::SignedBy signed_by;
};

class FileSigner {
 public:
  FileSigner(const Signer& signer, Run& run, Progress& progress)
      : signer_(signer), engine_(run.engine), hasher_(Purpose::signing, run.threads, progress) {}

  // Signs the undecided items, other than links. Those stay undecided unless they fail.
  void sign(std::span<Item> items, const Opener& open);
  // Of items[i], until the next call.
  [[nodiscard]] ByteView signature(std::size_t i) const { return by_item_[i]; }

 private:
  const Signer& signer_;
  Engine& engine_;
  FileHasher hasher_;
  formats::Bytes digests_;
  formats::Bytes signatures_;
  std::vector<ByteView> by_item_;
};

}  // namespace latcrypt::workflows
