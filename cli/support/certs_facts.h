// What `batch certs` says of one certificate, in JSON and in CSV alike.
#pragma once

#include "formats/bytes.h"
#include "latcrypt/certs.h"

namespace latcrypt::cli {

// Its reason, or its remarks, or nothing.
std::string explanation(const CertificateVerdict& verdict);

// Neighbours often have one issuer, so the text of the last is kept.
class NameText {
 public:
  const std::string& of(const DistinguishedName& name);

 private:
  formats::Bytes der_;
  std::string text_;
};

class FactWriter {
 public:
  static std::string csv_heading();
  void append_json(const CertificateVerdict& verdict, std::string& out);
  void append_csv(const CertificateVerdict& verdict, std::string& out);

 private:
  // Gives `row` each fact that is known, in the order of the heading.
  template <class Row>
  void describe(const CertificateVerdict& verdict, Row& row);

  NameText subject_;
  NameText issuer_;
  NameText anchor_;
};

}  // namespace latcrypt::cli
