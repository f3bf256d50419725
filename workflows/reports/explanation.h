// The parts of a verdict that several reports show alike.
#pragma once

#include "latcrypt/certs.h"

namespace latcrypt::workflows::reports {

// Its reason, or its remarks, or nothing.
std::string explanation(const CertificateVerdict& verdict, const WordsFor& words_for);

// "dump.pem:31"
std::string printable_place(const CertificatePlace& place);

}  // namespace latcrypt::workflows::reports
