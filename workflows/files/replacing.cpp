#include "workflows/files/replacing.h"

#include "formats/encoding/pem.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::workflows {

SecretBytes read_head(File& file) {
  SecretBytes head(std::min<std::uint64_t>(file.info().size, formats::limits::small_file));
  head.resize(file.read(head));
  return head;
}

std::optional<formats::SignatureFile> read_lone_signature(File& file) {
  if (file.info().size > formats::limits::small_file) {
    return std::nullopt;
  }
  const SecretBytes bytes = read_head(file);
  try {
    formats::SignatureFile signature = formats::read_signature(bytes);
    // Readers pass over whatever surrounds a signature, but replacing the file would lose it.
    if (signature.wrapped ||
        (signature.encoding == formats::Encoding::pem &&
         !formats::is_one_pem_block(formats::trim(formats::decode_text(bytes))))) {
      return std::nullopt;
    }
    return signature;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace latcrypt::workflows
