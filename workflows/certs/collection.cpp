#include "workflows/certs/collection.h"

#include "formats/encoding/pem.h"

namespace latcrypt::workflows::certs {

CollectionCounts write_collection(const Holdings& holdings, OutputFile& file) {
  CollectionCounts counts{0, holdings.statements.crls.size(), holdings.statements.responses.size()};
  file.write(collection_opening);
  for (const Issuer* issuer : holdings.issuers.all()) {
    if (!issuer->anchor) {
      file.write(formats::to_pem_vartime("CERTIFICATE", issuer->der));
      ++counts.certificates;
    }
  }
  for (const auto& [der, crl] : holdings.statements.crls) {
    file.write(formats::to_pem_vartime("X509 CRL", formats::bytes_of(der)));
  }
  for (const auto& [der, response] : holdings.statements.responses) {
    file.write(formats::to_pem_vartime("OCSP RESPONSE", formats::bytes_of(der)));
  }
  file.commit();
  return counts;
}

}  // namespace latcrypt::workflows::certs
