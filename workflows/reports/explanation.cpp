#include "workflows/reports/explanation.h"

#include "formats/encoding/text.h"

namespace latcrypt::workflows::reports {

std::string explanation(const CertificateVerdict& verdict, const WordsFor& words_for) {
  std::string text;
  if (!verdict.issuer_at_fault.empty()) {
    text.append("issuer ").append(verdict.issuer_at_fault).append(": ");
  }
  if (verdict.underlying) {
    text.append(name_of(*verdict.underlying)).append(": ");
  }
  if (verdict.reason) {
    text.append(words_for(*verdict.reason));
  }
  for (const Reason& remark : verdict.remarks) {
    text.append(text.empty() ? "" : "; ").append(words_for(remark));
  }
  return text;
}

std::string printable_place(const CertificatePlace& place) {
  return formats::printable(place.file) + place.suffix();
}

}  // namespace latcrypt::workflows::reports
