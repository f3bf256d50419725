// A parameter set, under the names of latcrypt-algorithms(1).
#pragma once

#include "formats/reports/fact_list.h"
#include "latcrypt/latcrypt.h"

namespace latcrypt::formats {

// A size that does not apply to its kind is left out.
FactList facts_of(const Algorithm& algorithm);

}  // namespace latcrypt::formats
