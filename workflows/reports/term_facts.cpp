#include "workflows/reports/term_facts.h"

#include "formats/encoding/base64.h"
#include "formats/x509/time.h"

namespace latcrypt::workflows::reports {

formats::FactList facts_of(const ManifestTerms& terms, const std::vector<KeyReference>& signers) {
  formats::FactList facts;
  facts.add_untrusted("comment", terms.comment);
  facts.add("time", terms.time ? formats::x509::format_time(*terms.time) : "");
  facts.add_untrusted_list("excludes", terms.exclude);
  if (terms.links != LinkRule::inside) {
    facts.add("links", terms.links == LinkRule::follow ? "followed" : "only their text is signed");
  }
  for (const KeyReference& signer : signers) {
    facts.add("signer", formats::to_hex(signer.fingerprint) + " (" +
                            std::string(signer.algorithm->name) + ")");
  }
  return facts;
}

}  // namespace latcrypt::workflows::reports
