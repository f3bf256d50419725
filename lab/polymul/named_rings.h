// The ring in which each parameter set multiplies.
#pragma once

#include <optional>
#include <string_view>

#include "lab/polymul/problem.h"

namespace latcrypt::polymul {

// How many products Antognazza et al. count for a KEM's operations.
struct KemProducts {
  int encapsulation;
  int decapsulation;
};

struct NamedRing {
  std::string_view name;
  Ring ring;
  std::optional<KemProducts> products{};
};

// For the name that an Algorithm has. Throws Error if the table lacks it.
const NamedRing& ring_of(std::string_view name);

}  // namespace latcrypt::polymul
