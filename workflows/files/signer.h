// Signing a chunk of files with one call to the engine.
#pragma once

#include "formats/signatures/signature_file.h"
#include "latcrypt/signatures.h"
#include "workflows/files/hashing.h"

namespace latcrypt::workflows {

// What its signatures say of it. Throws if the key may not be used so.
formats::SignedBy checked_signed_by(const Signer& signer);
// The same, and throws if its service would refuse the manifest after all the work.
formats::SignedBy checked_manifest_signer(Runner& runner, const Signer& signer);

// Throws unless the signer can make CMS, and has the key of one of the certificates.
formats::cms::Writer cms_writer_for(const Signer& signer, const Certificates& certificates);

// Of a message in memory.
formats::Bytes sign_message(Runner& runner, const Signer& signer, ByteView message);

class FileSigner {
 public:
  // `cms` is null unless its attributes are to be signed.
  FileSigner(const Signer& signer, const formats::cms::Writer* cms, Runner& runner,
             Progress& progress)
      : signer_(signer),
        cms_(cms),
        runner_(runner),
        hasher_(Purpose::signing, runner.threads(), progress) {}

  // Signs the undecided items. Those stay undecided unless they fail.
  void sign(std::span<Item> items, const Opener& open);
  // Of items[i], until the next call.
  [[nodiscard]] ByteView signature(std::size_t i) const { return by_item_[i]; }
  [[nodiscard]] ByteView attributes(std::size_t i) const { return attributes_[i]; }

 private:
  void sign_here(std::span<Item> items, const Opener& open);
  void sign_in_service(std::span<Item> items, const Opener& open);

  const Signer& signer_;
  const formats::cms::Writer* cms_;
  Runner& runner_;
  FileHasher hasher_;
  formats::Bytes digests_;
  formats::Bytes signatures_;
  std::vector<formats::Bytes> from_service_;
  std::vector<ByteView> by_item_;
  std::vector<formats::Bytes> attributes_;
};

}  // namespace latcrypt::workflows
